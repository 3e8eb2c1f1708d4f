// The program's arguments and standard streams. The C runtime would change their bytes, by code page and line end.
#include "app/io/windows/win32.hpp"
// This needs windows.h before it.
#include <shellapi.h>

#include <iostream>
#include <mutex>
#include <span>

#include "app/io/system.hpp"

namespace searchlight {
namespace {

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode);
}

// Takes UTF-8. While the stream leads nowhere, the text is kept.
class StandardStream final : public std::streambuf {
public:
    StandardStream(std::ostream& owner, DWORD stream)
        : owner_(owner), usual_(owner.rdbuf(this)), stream_(stream), is_console_(is_console(stream)) {}
    ~StandardStream() override {
        sync();
        owner_.rdbuf(usual_);
    }

    [[nodiscard]] const std::string& unwritten() const { return held_; }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        constexpr std::size_t most_held = 1 << 14;
        const std::scoped_lock lock(mutex_);
        held_.append(bytes, count);
        const bool is_due = held_.size() > most_held || (is_console_ && held_.ends_with('\n'));
        return is_due && sync() != 0 ? 0 : count;
    }

    int_type overflow(int_type code) override {
        const char byte = traits_type::to_char_type(code);
        return xsputn(&byte, 1) == 1 ? code : traits_type::eof();
    }

    int sync() override {
        const std::scoped_lock lock(mutex_);
        HANDLE file = GetStdHandle(stream_);
        if (held_.empty() || file == nullptr) return 0;
        const std::string bytes = std::exchange(held_, {});
        const std::wstring wide = is_console_ ? widened(bytes) : L"";
        DWORD written = 0;
        if (is_console_ ? WriteConsoleW(file, wide.data(), wide.size(), &written, nullptr)
                        : WriteFile(file, bytes.data(), bytes.size(), &written, nullptr)) {
            return 0;
        }
        errno = last_errno();
        return -1;
    }

    std::ostream& owner_;
    std::streambuf* usual_;
    DWORD stream_;
    bool is_console_;
    std::recursive_mutex mutex_;
    std::string held_;
};

std::vector<std::string> own_arguments() {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (const wchar_t* word : std::span(words, count).subspan(1)) arguments.push_back(narrowed(word));
    LocalFree(words);
    return arguments;
}

} // namespace

int run_as_main(int /*count*/, char** /*arguments*/, const std::function<int(const std::vector<std::string>&)>& body) {
    // A missing drive or library becomes an error and not a message box, also in the programs that this one starts.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    const StandardStream output(std::cout, STD_OUTPUT_HANDLE);
    const StandardStream errors(std::cerr, STD_ERROR_HANDLE);
    const int status = body(own_arguments());
    if (status != 0 && !errors.unwritten().empty())
        MessageBoxW(nullptr, widened(errors.unwritten()).c_str(), L"Searchlight", MB_OK | MB_ICONERROR);
    return status;
}

void leave_own_console() {
    DWORD process = 0;
    if (GetConsoleProcessList(&process, 1) != 1) return;
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (is_console(stream)) SetStdHandle(stream, nullptr);
    }
    FreeConsole();
}

bool standard_input_is_terminal() { return is_console(STD_INPUT_HANDLE); }

// A console acts as a terminal only once it is told to obey escape sequences.
bool standard_error_is_terminal() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) && SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

} // namespace searchlight
