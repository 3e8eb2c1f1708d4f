#include "app/io/windows/job.hpp"
// This needs windows.h before it.
#include <psapi.h>

#include <array>
#include <span>
#include <vector>

#include "app/io/system.hpp"

namespace searchlight {
namespace {

std::vector<Handle> processes_in(HANDLE job) {
    struct {
        DWORD assigned;
        DWORD listed;
        std::array<ULONG_PTR, 1024> ids;
    } list{}; // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room
    QueryInformationJobObject(job, JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
    std::vector<Handle> processes;
    for (const ULONG_PTR id : std::span(list.ids).first(list.listed)) {
        if (Handle process{OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id)})
            processes.push_back(std::move(process));
    }
    return processes;
}

} // namespace

bool JobObject::hold(HANDLE process) {
    job_.reset(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // A crash must not wait for someone to close a message box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | JOB_OBJECT_LIMIT_JOB_MEMORY;
    // The caller stops a program sooner, and can say why. This is for one that grows between two looks.
    limits.JobMemoryLimit = machine_memory() / 4 * 3;
    return job_ && SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
           AssignProcessToJobObject(job_.get(), process);
}

void JobObject::kill_all() const {
    if (!job_) return;
    constexpr DWORD longest_wait = 2000; // milliseconds
    const std::vector<Handle> processes = processes_in(job_.get());
    TerminateJobObject(job_.get(), EXIT_FAILURE);
    for (const Handle& process : processes) WaitForSingleObject(process.get(), longest_wait);
}

std::size_t JobObject::memory() const {
    if (!job_) return 0;
    std::size_t bytes = 0;
    for (const Handle& process : processes_in(job_.get())) {
        PROCESS_MEMORY_COUNTERS counters{};
        if (GetProcessMemoryInfo(process.get(), &counters, sizeof counters)) bytes += counters.PagefileUsage;
    }
    return bytes;
}

} // namespace searchlight
