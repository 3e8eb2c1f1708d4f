// What every file that calls Windows needs.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace searchlight {

struct CloseTheHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseTheHandle>;

// Some functions fail with null, and others with INVALID_HANDLE_VALUE.
inline Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

// Opens a file or a folder that exists, and leaves others free to write, rename or remove it.
inline Handle open_existing(const std::filesystem::path& path, DWORD access) {
    return owned(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// The nearest `errno` to the last error.
inline int last_errno() {
    if (GetLastError() == ERROR_NO_DATA) return EPIPE;
    if (GetLastError() == ERROR_SHARING_VIOLATION) return EBUSY;
    const std::error_condition condition = last_error().default_error_condition();
    return condition.category() == std::generic_category() ? condition.value() : EIO;
}

// Between UTF-8 and UTF-16. What is invalid becomes the replacement character.
std::wstring widened(std::string_view text);
std::string narrowed(std::wstring_view text);

// The whole path of what is open, without links. Empty for a pipe or a console.
std::filesystem::path path_of(HANDLE file);

// The event by which one Searchlight asks another to end, since Windows has no SIGTERM.
inline std::wstring end_event_name(DWORD process_id) {
    return L"Local\\searchlight-end-" + std::to_wstring(process_id);
}

} // namespace searchlight
