#include "app/io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <random>

#include "solvers/core/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666; // less the umask

std::unexpected<Diagnostic> cannot_read(int error) {
    if (error == ENOENT) return refuse("there is no such file; check its name and folder");
    if (error == EISDIR) return refuse("this is a folder; choose the input file inside it");
    return refuse("cannot read the file: " + error_text(error));
}

std::unexpected<Diagnostic> too_big() {
    return refuse(fmt::format("the file is larger than the limit of {} MiB; check that it is the puzzle's input",
                              max_input_bytes >> 20));
}

std::unexpected<Diagnostic> cannot_write(int error) {
    const char* remedy = "choose another place";
    if (error == ENOENT) remedy = "check that its folder exists";
    if (error == EISDIR) remedy = "give the name of a file";
    if (error == ENOSPC || error == EDQUOT || error == EFBIG) remedy = "free some space, or choose another place";
    return refuse(fmt::format("cannot write the file: {}; {}", error_text(error), remedy));
}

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

fs::path draft_beside(const fs::path& target) {
    std::random_device random;
    return target.parent_path() / fmt::format(".searchlight-{:08x}{:08x}.tmp", random(), random());
}

} // namespace

Result<std::string> read_file(const fs::path& path, const Limits& limits) {
    // Without O_NONBLOCK, opening a named pipe waits for its writer, however long that takes.
    const Descriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                      : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0) return cannot_read(errno);
    std::string bytes;
    if (S_ISREG(status.st_mode)) {
        if (static_cast<std::size_t>(status.st_size) > max_input_bytes) return too_big();
        bytes.reserve(status.st_size);
    }
    std::array<char, 1 << 16> block;
    while (true) {
        constexpr int milliseconds = 20;
        if (pollfd watched{file.get(), POLLIN}; poll(&watched, 1, milliseconds) <= 0) {
            if (limits.expired()) return refuse("the input had not ended by the time limit");
            continue;
        }
        const auto got = read(file.get(), block.data(), block.size());
        if (got == 0) return bytes;
        if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (got < 0) return cannot_read(errno);
        if (bytes.size() + got > max_input_bytes) return too_big();
        bytes.append(block.data(), got);
    }
}

Result<AtomicFile> AtomicFile::create(const fs::path& path) {
    if (path.empty()) return refuse("the name of the file to write is empty; give one");
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) return cannot_write(errno);
    // A rename would get round a file's being read-only.
    if (exists && access(path.c_str(), W_OK) != 0) return cannot_write(errno);

    AtomicFile file;
    if (!exists || S_ISREG(old.st_mode)) file.target_ = replaceable_name(path);
    if (file.target_.empty()) {
        file.location_ = path;
        file.file_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
        if (!file.file_) return cannot_write(errno);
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

bool AtomicFile::open_draft() {
#ifdef O_TMPFILE
    // A file with no name leaves nothing behind, even if the program is killed.
    file_ = Descriptor(open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, new_file_mode));
    location_ = fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
    std::error_code error;
    if (file_ && fs::equivalent(location_, fmt::format("/proc/self/fd/{}", file_.get()), error)) return true;
#endif
    location_ = draft_beside(target_);
    file_ = Descriptor(open(location_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode));
    if (file_) draft_ = location_;
    return static_cast<bool>(file_);
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : file_(std::move(other.file_)),
      target_(std::move(other.target_)),
      draft_(std::exchange(other.draft_, {})),
      location_(std::move(other.location_)),
      error_(other.error_) {}

AtomicFile::~AtomicFile() {
    if (!draft_.empty()) unlink(draft_.c_str());
}

Result<void> AtomicFile::write(std::string_view bytes) {
    while (error_ == 0 && !bytes.empty()) {
        const auto written = ::write(file_.get(), bytes.data(), bytes.size());
        if (written >= 0) bytes.remove_prefix(written);
        if (written < 0 && errno != EINTR) error_ = errno;
    }
    if (error_ != 0) return cannot_write(error_);
    return {};
}

Result<void> AtomicFile::commit() {
    if (error_ != 0) return cannot_write(error_);
    if (!target_.empty()) {
        if (fsync(file_.get()) != 0 && errno != EINVAL) return cannot_write(errno);
        if (draft_.empty()) {
            const auto name = draft_beside(target_);
            if (linkat(AT_FDCWD, location_.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
                return cannot_write(errno);
            }
            draft_ = name;
        }
        if (rename(draft_.c_str(), target_.c_str()) != 0) return cannot_write(errno);
        draft_.clear();
        const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        if (folder) fsync(folder.get());
    }
    file_.close();
    return {};
}

bool AtomicFile::pipe_closed() const { return error_ == EPIPE; }

Result<void> write_atomically(const fs::path& path, std::string_view bytes) {
    auto file = AtomicFile::create(path);
    if (!file) return std::unexpected(file.error());
    if (auto written = file->write(bytes); !written) return written;
    return file->commit();
}

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

} // namespace searchlight
