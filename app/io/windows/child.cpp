#include "app/io/child.hpp"

#include <array>

#include "app/io/forced_exit.hpp"
#include "app/io/system.hpp"
#include "app/io/windows/command_line.hpp"
#include "app/io/windows/job.hpp"
#include "app/io/windows/pipe.hpp"

namespace searchlight {
namespace {

// Starts the program, suspended, with the three streams and no other handle of ours. Its console is never shown.
bool create_process(const CommandLine& line, const std::array<Handle, 3>& streams, const Isolation* isolation,
                    PROCESS_INFORMATION& started) {
    std::wstring environment;
    for (const auto& [name, value] : isolation != nullptr ? isolation->variables : variables())
        environment += widened(name + '=' + value) + L'\0';

    std::array inherited{streams[0].get(), streams[1].get(), streams[2].get()};
    for (HANDLE stream : inherited) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = inherited[0],
                                           .hStdOutput = inherited[1],
                                           .hStdError = inherited[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    constexpr DWORD flags =
        CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    return InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) &&
           UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                     sizeof inherited, nullptr, nullptr) &&
           CreateProcessW(line.program.c_str(), widened(line.text).data(), nullptr, nullptr, TRUE, flags,
                          environment.data(), isolation != nullptr ? isolation->folder.c_str() : nullptr,
                          &startup.StartupInfo, &started);
}

class CreatedChild final : public Child {
public:
    ~CreatedChild() override { end(); }

    std::error_code launch(const CommandLine& line, bool has_input_pipe, const Isolation* isolation) {
        std::array<Handle, 3> theirs;
        theirs[0] = has_input_pipe ? input_.open(Pipe::Flow::to_program)
                                   : open_existing(isolation != nullptr ? isolation->input : "NUL", GENERIC_READ);
        if (!theirs[0]) return last_error();
        for (int stream = 0; stream < 2; ++stream) {
            if (!(theirs[stream + 1] = outputs_[stream].open(Pipe::Flow::from_program))) return last_error();
        }
        std::error_code error;
        const auto create = [&] {
            PROCESS_INFORMATION started{};
            const bool is_held = create_process(line, theirs, isolation, started) &&
                                 (isolation == nullptr || job_.hold(started.hProcess));
            if (!is_held) error = last_error();
            process_.reset(started.hProcess);
            if (const Handle thread(started.hThread); is_held) ResumeThread(thread.get());
        };
        cleanup_.emplace([this] { ask_to_end(); }, create);
        return error;
    }

    std::string_view read(int stream) override { return outputs_[stream].read(); }
    std::optional<std::size_t> write(std::string_view bytes) override { return input_.write(bytes); }
    void close_input() override { input_.close(); }

    void await_activity() override {
        std::vector<HANDLE> events{process_.get(), input_.event(), outputs_[0].event(), outputs_[1].event()};
        std::erase(events, nullptr);
        WaitForMultipleObjects(events.size(), events.data(), FALSE, 10);
    }

    std::optional<int> status() override {
        if (DWORD code = 0; !status_ && WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0) {
            GetExitCodeProcess(process_.get(), &code);
            status_ = static_cast<int>(code);
            job_.kill_all();
        }
        return status_;
    }

    // Only another Searchlight can be asked. Any other program is killed.
    void ask_to_end() override {
        const Handle request(OpenEventW(EVENT_MODIFY_STATE, FALSE, end_event_name(id()).c_str()));
        if (!request || !SetEvent(request.get())) end();
    }

    [[nodiscard]] std::size_t memory() const override { return job_.memory(); }
    [[nodiscard]] int id() const override { return static_cast<int>(GetProcessId(process_.get())); }

private:
    void end() const {
        job_.kill_all();
        if (process_ && TerminateProcess(process_.get(), EXIT_FAILURE)) WaitForSingleObject(process_.get(), INFINITE);
    }

    Handle process_;
    JobObject job_; // it holds nothing unless the program is isolated
    std::optional<int> status_;
    Pipe input_;
    std::array<Pipe, 2> outputs_;
    std::optional<Cleanup> cleanup_;
};

} // namespace

const char* crash_name(int status) {
    constexpr DWORD system_errors = 0xC; // the first hex digit of the codes with which the system ends a program
    switch (static_cast<DWORD>(status)) {
        case STATUS_ACCESS_VIOLATION:
            return "Access violation";
        case STATUS_STACK_OVERFLOW:
            return "Stack overflow";
        case STATUS_INTEGER_DIVIDE_BY_ZERO:
            return "Division by zero";
        case STATUS_STACK_BUFFER_OVERRUN:
            return "Aborted";
        case STATUS_DLL_NOT_FOUND:
            return "A DLL is missing";
        default:
            return static_cast<DWORD>(status) >> 28 == system_errors ? "Unhandled exception" : nullptr;
    }
}

Result<std::unique_ptr<Child>> Child::start(const std::vector<std::string>& arguments, bool has_input_pipe,
                                            const Isolation* isolation) {
    const auto line = command_line_for(arguments, isolation != nullptr ? isolation->folder : "");
    if (!line) return std::unexpected(line.error());
    auto child = std::make_unique<CreatedChild>();
    if (const std::error_code error = child->launch(*line, has_input_pipe, isolation)) return refuse(error.message());
    return child;
}

} // namespace searchlight
