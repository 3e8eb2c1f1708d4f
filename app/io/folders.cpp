#include "app/io/folders.hpp"

#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace searchlight {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::string name = fs::canonical(parent) / "searchlight-XXXXXX";
    cleanup_.emplace([this] { remove(); },
                     [&] {
                         if (mkdtemp(name.data()) == nullptr)
                             throw std::system_error(errno, std::generic_category(), "cannot make " + name);
                         path_ = name;
                     });
}

void TemporaryFolder::remove() const {
    // The folder is renamed first, so that a thread that is still copying can add nothing to it.
    const fs::path doomed = path_.string() + "-removed";
    std::error_code error;
    fs::rename(path_, doomed, error);
    for (int tries = 0; tries < 5 && (tries == 0 || error); ++tries) remove_tree(doomed, error);
}

void remove_tree(const fs::path& path, std::error_code& error) {
    if (fs::is_directory(fs::symlink_status(path, error))) {
        fs::permissions(path, fs::perms::owner_all, error);
        for (fs::directory_iterator entry(path, error); !error && entry != fs::end(entry); entry.increment(error))
            remove_tree(entry->path(), error);
    }
    fs::remove(path, error);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

bool can_read(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

bool can_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool can_execute(const fs::path& path) { return access(path.c_str(), X_OK) == 0; }

bool can_hold_programs(const fs::path& folder) {
    struct statvfs system{};
    return can_write(folder) && statvfs(folder.c_str(), &system) == 0 && (system.f_flag & ST_NOEXEC) == 0;
}

} // namespace searchlight
