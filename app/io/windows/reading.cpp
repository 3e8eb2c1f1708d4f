#include <array>
#include <atomic>
#include <condition_variable>
#include <thread>

#include "app/io/files.hpp"
#include "app/io/windows/win32.hpp"

namespace searchlight {
namespace {

// A read of a pipe or a console has no time limit, so another thread has to cancel it.
std::jthread cancel_reads_at(const Limits& limits) {
    return std::jthread([&limits, reader = owned(OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId()))](
                            const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any alarm;
        while (!alarm.wait_for(lock, stop, std::chrono::milliseconds(20), [&] { return stop.stop_requested(); })) {
            if (limits.expired()) CancelSynchronousIo(reader.get());
        }
    });
}

} // namespace

Result<void> read_in_pieces(const std::filesystem::path& path, const Limits& limits,
                            const std::function<bool(std::string_view)>& take) {
    const Handle opened = path == "-" ? nullptr : open_existing(path, GENERIC_READ);
    if (path != "-" && !opened) return cannot_read(GetLastError() == ERROR_INVALID_NAME ? ENOENT : last_errno());
    HANDLE file = opened ? opened.get() : GetStdHandle(STD_INPUT_HANDLE);
    const bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK;
    if (std::error_code ignored; is_on_disk && std::filesystem::is_directory(path, ignored)) return cannot_read(EISDIR);
    const std::jthread canceller = is_on_disk ? std::jthread() : cancel_reads_at(limits);
    std::array<char, 1 << 16> block;
    while (true) {
        DWORD got = 0;
        if (!ReadFile(file, block.data(), block.size(), &got, nullptr)) {
            if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) return {};
            if (GetLastError() == ERROR_OPERATION_ABORTED) return refuse("the input had not ended by the time limit");
            return cannot_read(last_errno());
        }
        // A pipe that is still open gives no bytes when its writer writes none.
        if (got == 0 ? !PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr) : !take({block.data(), got}))
            return {};
    }
}

} // namespace searchlight
