#include "app/io/windows/win32.hpp"

namespace searchlight {

std::wstring widened(std::string_view text) {
    std::wstring wide(text.size(), 0);
    const int length = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
    return wide;
}

std::string narrowed(std::wstring_view text) {
    std::string bytes(3 * text.size(), 0);
    const int length = static_cast<int>(text.size());
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), length, bytes.data(), 3 * length, nullptr, nullptr));
    return bytes;
}

std::filesystem::path path_of(HANDLE file) {
    if (GetFileType(file) != FILE_TYPE_DISK) return {};
    std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), 0);
    name.resize(GetFinalPathNameByHandleW(file, name.data(), name.size(), 0));
    // The prefix turns off the parsing of a name, and most programs cannot use it.
    constexpr std::wstring_view share = LR"(\\?\UNC\)";
    constexpr std::wstring_view drive = LR"(\\?\)";
    if (name.starts_with(share)) return LR"(\\)" + name.substr(share.size());
    return name.starts_with(drive) ? name.substr(drive.size()) : name;
}

} // namespace searchlight
