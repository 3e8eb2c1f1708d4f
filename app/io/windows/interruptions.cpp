#include "app/io/interruptions.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <thread>

#include "app/io/windows/win32.hpp"

namespace searchlight::interruptions {
namespace {

// Process-wide, because a console's handler is given no data. The events are never closed, since it may run at any
// time.
struct {
    HANDLE news = nullptr;
    HANDLE interruption = nullptr;
    std::atomic<int> presses = 0;
} listener;

BOOL WINAPI on_console_event(DWORD /*kind*/) {
    if (listener.presses++ > 0) return FALSE;
    SetEvent(listener.interruption);
    Sleep(INFINITE); // when the console is closed, the program is killed as soon as this returns
    return TRUE;
}

} // namespace

void listen() {
    listener.news = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    listener.interruption = CreateEventW(nullptr, TRUE, FALSE, end_event_name(GetCurrentProcessId()).c_str());
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void stop_listening() { SetConsoleCtrlHandler(on_console_event, FALSE); }

bool await(Clock::time_point time) {
    const std::array events{listener.news, listener.interruption};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(time - Clock::now()).count();
    const auto milliseconds = static_cast<DWORD>(std::clamp<std::int64_t>(left, 0, INFINITE));
    return WaitForMultipleObjects(events.size(), events.data(), FALSE, milliseconds) != WAIT_TIMEOUT;
}

void wake() { SetEvent(listener.news); }

bool has_come() { return WaitForSingleObject(listener.interruption, 0) == WAIT_OBJECT_0; }

void exit_as_interrupted() { exit_at_once(static_cast<int>(STATUS_CONTROL_C_EXIT), {}); }

void exit_at_once(int status, std::string_view message) {
    if (!message.empty()) {
        // A full pipe, or a console in which text is selected, would hold the write for ever.
        std::thread([status] {
            Sleep(100);
            TerminateProcess(GetCurrentProcess(), status);
        }).detach();
        DWORD written = 0;
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), message.data(), message.size(), &written, nullptr);
    }
    TerminateProcess(GetCurrentProcess(), status);
    std::abort();
}

} // namespace searchlight::interruptions
