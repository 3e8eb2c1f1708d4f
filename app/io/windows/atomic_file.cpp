#include <fcntl.h>
#include <io.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "app/io/windows/win32.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

// Sets errno if it fails.
Descriptor open_to_write(const fs::path& path, DWORD how) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, how, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file != INVALID_HANDLE_VALUE) return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), 0));
    errno = last_errno();
    return Descriptor();
}

HANDLE handle_of(const Descriptor& file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file.get())); }

} // namespace

bool is_lack_of_space(int error) { return error == ENOSPC; }

Result<AtomicFile> AtomicFile::create(const fs::path& path, const std::stop_token& /*cancel*/) {
    if (path.empty()) return refuse("the name of the file to write is empty; give one");
    AtomicFile file;
    // Pipes and devices such as NUL have whole paths of this form.
    if (whole_path(path).native().starts_with(LR"(\\.\)")) {
        file.location_ = path;
        if (!file.open_directly()) return cannot_write(errno);
        return file;
    }
    if (path.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos)
        return refuse("a file's name cannot hold any of < > : \" | ? *; choose another name");
    file.target_ = real_path(path);
    std::error_code ignored;
    if (!path.has_filename() || fs::is_directory(file.target_, ignored)) return cannot_write(EISDIR);
    // A rename would get round a file's being read-only.
    if (fs::exists(file.target_, ignored) && !can_write(file.target_)) return cannot_write(EACCES);
    if (!file.open_draft()) return cannot_write(errno);
    return file;
}

bool AtomicFile::open_directly() { return static_cast<bool>(file_ = open_to_write(location_, OPEN_EXISTING)); }

bool AtomicFile::open_draft() {
    return make_draft([this](const fs::path& name) {
        location_ = name;
        return static_cast<bool>(file_ = open_to_write(name, CREATE_NEW));
    });
}

Result<void> AtomicFile::write(std::string_view bytes) {
    while (error_ == 0 && !bytes.empty()) {
        DWORD written = 0;
        if (!WriteFile(handle_of(file_), bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 24), &written, nullptr))
            error_ = last_errno();
        bytes.remove_prefix(written);
    }
    if (error_ != 0) return cannot_write(error_);
    return {};
}

Result<void> AtomicFile::commit() {
    if (error_ != 0) return cannot_write(error_);
    if (!target_.empty() && !FlushFileBuffers(handle_of(file_))) return cannot_write(last_errno());
    file_.close();
    if (target_.empty()) return {};
    // Only the first keeps who may read the old file, and only the second works where there is none.
    if (!ReplaceFileW(target_.c_str(), draft_.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr) &&
        !MoveFileExW(draft_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return cannot_write(last_errno());
    }
    draft_.clear();
    return {};
}

} // namespace searchlight
