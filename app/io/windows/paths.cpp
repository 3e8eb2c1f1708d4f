#include "app/io/paths.hpp"

#include "app/io/windows/win32.hpp"
// This needs windows.h before it.
#include <sddl.h>

#include <algorithm>
#include <cwctype>
#include <functional>
#include <optional>
#include <vector>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

using FileTicks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
using SystemTime = std::chrono::sys_time<std::chrono::nanoseconds>;
constexpr std::chrono::seconds from_1601_to_1970{11'644'473'600};

// What the folder above it says about the file.
std::optional<WIN32_FIND_DATAW> entry_of(const fs::path& path) {
    if (path.filename().native().find_first_of(L"*?<>\"") != std::wstring::npos) return std::nullopt;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path.c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) return std::nullopt;
    FindClose(search);
    return entry;
}

bool is_allowed(const fs::path& path, DWORD access) {
    return open_existing(path, access) || GetLastError() == ERROR_SHARING_VIOLATION;
}

// The names after the volume, with no empty one for a last separator.
std::vector<fs::path> names_in(const fs::path& whole) {
    const fs::path rest = whole.native().substr(std::min(volume_of(whole).native().size(), whole.native().size()));
    std::vector<fs::path> names;
    std::ranges::copy_if(rest.relative_path(), std::back_inserter(names), std::not_fn(&fs::path::empty));
    return names;
}

} // namespace

fs::path path_named(std::string_view name) { return widened(name); }

// Windows itself cuts ".." before it looks at any link.
fs::path whole_path(const fs::path& path) {
    std::wstring whole(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), 0);
    whole.resize(GetFullPathNameW(path.c_str(), whole.size(), whole.data(), nullptr));
    // The folder itself keeps its separator, as it does on Linux.
    return path.filename() == "." || path.filename() == ".." ? fs::path(whole) / "" : fs::path(whole);
}

fs::path real_path(const fs::path& path) {
    const fs::path whole = whole_path(path);
    if (const Handle file = open_existing(whole, 0)) return path_of(file.get());
    return whole.has_relative_path() ? real_path(whole.parent_path()) / whole.filename() : whole;
}

// Making a link needs a privilege, so a copy has none. But a name may be typed in any case, or in its short form.
fs::path known_path(const fs::path& path) {
    const fs::path whole = whole_path(path);
    std::wstring volume = volume_of(whole);
    if (!volume.empty()) volume[0] = std::towupper(volume[0]);
    fs::path known = volume;
    for (const fs::path& name : names_in(whole)) {
        const auto entry = entry_of(known / name);
        known /= entry ? fs::path(entry->cFileName) : name;
    }
    return known;
}

fs::path volume_of(const fs::path& path) {
    const std::wstring name = fs::path(path).make_preferred();
    if (!name.starts_with(LR"(\\)")) return path.root_path();
    const std::size_t after_server = name.find(L'\\', 2);
    return name.substr(0, after_server == std::wstring::npos ? after_server : name.find(L'\\', after_server + 1));
}

std::string with_paths_alike(std::string text) {
    std::ranges::replace(text, '\\', '/');
    return lower_case(text);
}

bool is_link(const fs::path& path) {
    // A file in the cloud is a reparse point too, but it stands for no other name.
    const auto entry = entry_of(path);
    return entry && (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(entry->dwReserved0);
}

void remove_entry(const fs::path& path, std::error_code& error) {
    error.clear();
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
    const bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (!(is_folder ? RemoveDirectoryW(path.c_str()) : DeleteFileW(path.c_str()))) error = last_error();
}

bool make_private_folder(const fs::path& path, std::error_code& error) {
    // Only the system, the administrators and the owner have access, and nothing is inherited from above.
    constexpr const wchar_t* access = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;OW)";
    SECURITY_ATTRIBUTES security{.nLength = sizeof security};
    const bool made = ConvertStringSecurityDescriptorToSecurityDescriptorW(access, SDDL_REVISION_1,
                                                                           &security.lpSecurityDescriptor, nullptr) &&
                      CreateDirectoryW(path.c_str(), &security);
    if (!made && GetLastError() != ERROR_ALREADY_EXISTS) error = last_error();
    LocalFree(security.lpSecurityDescriptor);
    return made;
}

fs::file_time_type time_of_change(const fs::path& file) {
    FILE_BASIC_INFO times{};
    const Handle opened = open_existing(file, FILE_READ_ATTRIBUTES);
    if (!GetFileInformationByHandleEx(opened.get(), FileBasicInfo, &times, sizeof times)) return {};
    return std::chrono::file_clock::from_sys(SystemTime(FileTicks(times.LastWriteTime.QuadPart) - from_1601_to_1970));
}

void set_time_of_change(const fs::path& file, fs::file_time_type time, std::error_code& error) {
    const auto since_1970 = std::chrono::floor<FileTicks>(std::chrono::file_clock::to_sys(time).time_since_epoch());
    FILE_BASIC_INFO times{}; // what is 0 is left as it is
    times.LastWriteTime.QuadPart = (since_1970 + from_1601_to_1970).count();
    const Handle opened = open_existing(file, FILE_WRITE_ATTRIBUTES);
    if (!opened || !SetFileInformationByHandle(opened.get(), FileBasicInfo, &times, sizeof times)) error = last_error();
}

bool can_read(const fs::path& path) { return is_allowed(path, FILE_READ_DATA); }

bool can_write(const fs::path& path) {
    // On a folder, the mark means something else.
    const DWORD marks = GetFileAttributesW(path.c_str()) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY);
    return marks != FILE_ATTRIBUTE_READONLY && is_allowed(path, FILE_WRITE_DATA);
}

bool can_execute(const fs::path& path) {
    const std::string ending = lower_case(path.extension().string());
    return (ending == ".exe" || ending == ".com") && can_read(path);
}

bool can_hold_programs(const fs::path& folder) { return is_allowed(folder, FILE_ADD_SUBDIRECTORY); }

} // namespace searchlight
