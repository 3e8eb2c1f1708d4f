#include "app/io/system.hpp"

#include <io.h>

#include <cwchar>
#include <utility>

#include "app/io/paths.hpp"
#include "app/io/windows/win32.hpp"

namespace searchlight {
namespace {

std::filesystem::path folder_named_by(const char* variable) {
    const std::filesystem::path folder = variables()[variable];
    return folder.has_root_directory() ? folder : "";
}

} // namespace

const Conventions conventions{.between_folders = ';',
                              .backslash_escapes = false,
                              .has_pseudo_terminals = false, // a pseudo-console redraws what is printed
                              .has_bubblewrap = false,
                              .has_execute_bit = false,
                              .python = "py",
                              .shell = "cmd /c \"...\"",
                              .end_of_input = "Ctrl+Z and Enter",
                              .temporary_variable = "TEMP"};

std::filesystem::path standard_input_path() { return path_of(GetStdHandle(STD_INPUT_HANDLE)); }

std::filesystem::path own_program() {
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

std::int64_t own_process_id() { return GetCurrentProcessId(); }

bool is_running(std::int64_t process_id) {
    const Handle process(std::in_range<DWORD>(process_id) ? OpenProcess(SYNCHRONIZE, FALSE, process_id) : nullptr);
    return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

std::size_t machine_memory() {
    MEMORYSTATUSEX memory{.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

std::map<std::string, std::string> variables() {
    std::map<std::string, std::string> all;
    wchar_t* block = GetEnvironmentStringsW();
    for (const wchar_t* entry = block; *entry != 0; entry += std::wcslen(entry) + 1) {
        const std::wstring_view text = entry;
        // The entries that begin with the sign are no variables, but the current folder of each drive.
        const std::size_t sign = text.find('=');
        if (sign == 0 || sign == std::wstring_view::npos) continue;
        std::wstring name(text.substr(0, sign));
        all.emplace(narrowed(CharUpperW(name.data())), narrowed(text.substr(sign + 1)));
    }
    FreeEnvironmentStringsW(block);
    return all;
}

std::filesystem::path home_folder() { return folder_named_by("USERPROFILE"); }

std::filesystem::path config_folder() { return folder_named_by("APPDATA"); }

std::filesystem::path cache_folder() { return folder_named_by("LOCALAPPDATA"); }

// The last is for a user whose name has a space in it, and so is not safe in a script.
std::vector<std::filesystem::path> temporary_places() {
    return {folder_named_by("TEMP"), folder_named_by("TMP"), folder_named_by("PROGRAMDATA")};
}

Descriptor lock_folder(const std::filesystem::path& folder) {
    // A folder cannot be locked, so the lock is a file that is shared with nobody, and is gone once it is closed.
    constexpr int most_tries = 500;
    for (int tries = 0; tries < most_tries; ++tries, Sleep(10)) {
        HANDLE lock = CreateFileW((folder / ".lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (lock != INVALID_HANDLE_VALUE) return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(lock), 0));
        if (!can_write(folder)) break;
    }
    return Descriptor();
}

} // namespace searchlight
