#include "app/io/paths.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>

namespace searchlight {

namespace fs = std::filesystem;

fs::path path_named(std::string_view name) { return name; }

fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    fs::path tidy = whole.lexically_normal();
    if (tidy == whole || fs::equivalent(tidy.parent_path(), whole.parent_path(), ignored)) return tidy;
    return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

fs::path known_path(const fs::path& path) { return real_path(path); }

fs::path volume_of(const fs::path& path) { return path.root_path(); }

std::string with_paths_alike(std::string text) { return text; }

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

void remove_entry(const fs::path& path, std::error_code& error) { fs::remove(path, error); }

bool make_private_folder(const fs::path& path, std::error_code& error) {
    if (mkdir(path.c_str(), S_IRWXU) == 0) return true;
    if (errno != EEXIST) error = {errno, std::generic_category()};
    return false;
}

fs::file_time_type time_of_change(const fs::path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

void set_time_of_change(const fs::path& file, fs::file_time_type time, std::error_code& error) {
    fs::last_write_time(file, time, error);
}

bool can_read(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

bool can_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool can_execute(const fs::path& path) { return access(path.c_str(), X_OK) == 0; }

bool can_hold_programs(const fs::path& folder) {
    struct statvfs system{};
    return can_write(folder) && statvfs(folder.c_str(), &system) == 0 && (system.f_flag & ST_NOEXEC) == 0;
}

} // namespace searchlight
