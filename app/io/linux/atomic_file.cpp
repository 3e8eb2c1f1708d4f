#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>

#include "app/io/files.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666; // less the umask
constexpr int patience = 20;           // milliseconds, after which a wait on a pipe may be given up

// The name that a write to `path` would reach, whether or not it exists. Empty for an open descriptor's name, such
// as /dev/stdout: replacing the file behind one would cut it off from whoever opened it.
fs::path replaceable_name(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    path = fs::absolute(path, error);
    for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
        if (fs::canonical(path.parent_path(), error).native().starts_with("/proc/")) return {};
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

} // namespace

bool is_lack_of_space(int error) { return error == ENOSPC || error == EDQUOT || error == EFBIG; }

Result<AtomicFile> AtomicFile::create(const fs::path& path, const std::stop_token& cancel) {
    if (path.empty()) return refuse("the name of the file to write is empty; give one");
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) return cannot_write(errno);
    // A rename would get round a file's being read-only.
    if (exists && access(path.c_str(), W_OK) != 0) return cannot_write(errno);

    AtomicFile file;
    file.cancel_ = cancel;
    if (!exists || S_ISREG(old.st_mode)) file.target_ = replaceable_name(path);
    if (file.target_.empty()) {
        file.location_ = path;
        if (!file.open_directly()) return cannot_write(errno);
        return file;
    }
    if (!file.open_draft()) return cannot_write(errno);
    if (exists) {
        // Best effort: only root may give a file away, and some file systems have no modes.
        [[maybe_unused]] const int owned = fchown(file.file_.get(), old.st_uid, old.st_gid);
        fchmod(file.file_.get(), old.st_mode & 0777);
    }
    return file;
}

bool AtomicFile::open_directly() {
    std::error_code unknown;
    const bool is_pipe = fs::is_fifo(location_, unknown);
    for (;;) {
        // A pipe that has no reader yet gives ENXIO.
        file_ = Descriptor(open(location_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
        if (file_ || errno != ENXIO || !is_pipe || cancel_.stop_requested()) return static_cast<bool>(file_);
        poll(nullptr, 0, patience);
    }
}

bool AtomicFile::open_draft() {
    // A file with no name leaves nothing behind, even if the program is killed.
    file_ = Descriptor(open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, new_file_mode));
    location_ = fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
    std::error_code error;
    if (file_ && fs::equivalent(location_, fmt::format("/proc/self/fd/{}", file_.get()), error)) return true;
    return make_draft([this](const fs::path& name) {
        location_ = name;
        file_ = Descriptor(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode));
        return static_cast<bool>(file_);
    });
}

Result<void> AtomicFile::write(std::string_view bytes) {
    // Syncing along the way keeps the commit of a large file from outlasting a time limit.
    constexpr std::size_t most_unsynced = 16 << 20;
    if (!target_.empty() && unsynced_ > most_unsynced) {
        if (fdatasync(file_.get()) != 0 && errno != EINVAL) error_ = errno;
        unsynced_ = 0;
    }
    unsynced_ += bytes.size();
    while (error_ == 0 && !bytes.empty()) {
        const auto written = ::write(file_.get(), bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno != EINTR && errno != EAGAIN) {
            error_ = errno;
        } else if (cancel_.stop_requested()) {
            error_ = ECANCELED;
        } else {
            pollfd watched{file_.get(), POLLOUT};
            poll(&watched, 1, patience);
        }
    }
    if (error_ != 0) return cannot_write(error_);
    return {};
}

Result<void> AtomicFile::commit() {
    if (error_ != 0) return cannot_write(error_);
    if (!target_.empty()) {
        if (fsync(file_.get()) != 0 && errno != EINVAL) return cannot_write(errno);
        const auto link = [this](const fs::path& name) {
            return linkat(AT_FDCWD, location_.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
        };
        if (draft_.empty() && !make_draft(link)) return cannot_write(errno);
        if (rename(draft_.c_str(), target_.c_str()) != 0) return cannot_write(errno);
        draft_.clear();
        const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        if (folder) fsync(folder.get());
    }
    file_.close();
    return {};
}

} // namespace searchlight
