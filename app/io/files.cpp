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

#include "app/io/system.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666; // less the umask
constexpr int poll_milliseconds = 20;  // how soon a wait on a pipe is given up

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

} // namespace

fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    fs::path tidy = whole.lexically_normal();
    if (tidy == whole || fs::equivalent(tidy.parent_path(), whole.parent_path(), ignored)) return tidy;
    return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(one, other, ignored);
}

Result<std::string> read_file(const fs::path& path, const Limits& limits) {
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path == "-" ? standard_input_path() : path, no_size);
    if (!no_size && size > max_input_bytes) return too_big();
    std::string bytes;
    if (!no_size) bytes.reserve(size);
    bool fits = true;
    const auto read = read_in_pieces(path, limits, [&](std::string_view piece) {
        fits = bytes.size() + piece.size() <= max_input_bytes;
        if (fits) bytes += piece;
        return fits;
    });
    if (!read) return std::unexpected(read.error());
    if (!fits) return too_big();
    return bytes;
}

Result<void> read_in_pieces(const fs::path& path, const Limits& limits,
                            const std::function<bool(std::string_view)>& take) {
    // Without O_NONBLOCK, opening a named pipe waits for its writer, however long that takes.
    const Descriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                      : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
    if (!file) return cannot_read(errno);
    std::array<char, 1 << 16> block;
    while (true) {
        if (pollfd watched{file.get(), POLLIN}; poll(&watched, 1, poll_milliseconds) <= 0) {
            if (limits.expired()) return refuse("the input had not ended by the time limit");
            continue;
        }
        const auto got = read(file.get(), block.data(), block.size());
        if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (got < 0) return cannot_read(errno);
        if (got == 0 || !take({block.data(), static_cast<std::size_t>(got)})) return {};
    }
}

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
        if (!file.open_directly(S_ISFIFO(old.st_mode))) return cannot_write(errno);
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

bool AtomicFile::open_directly(bool is_pipe) {
    for (;;) {
        // A pipe that has no reader yet gives ENXIO.
        file_ = Descriptor(open(location_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
        if (file_ || errno != ENXIO || !is_pipe || cancel_.stop_requested()) return static_cast<bool>(file_);
        poll(nullptr, 0, poll_milliseconds);
    }
}

// Has `make` create a file of a new name beside the target. False if that fails, with errno set.
bool AtomicFile::make_draft(const std::function<bool(const fs::path&)>& make) {
    std::random_device random;
    const fs::path name = target_.parent_path() / fmt::format(".searchlight-{:08x}{:08x}.tmp", random(), random());
    int error = 0;
    cleanup_ = std::make_unique<Cleanup>([name] { unlink(name.c_str()); }, [&] { error = make(name) ? 0 : errno; });
    if (error == 0) draft_ = name;
    errno = error;
    return error == 0;
}

bool AtomicFile::open_draft() {
#ifdef O_TMPFILE
    // A file with no name leaves nothing behind, even if the program is killed.
    file_ = Descriptor(open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, new_file_mode));
    location_ = fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
    std::error_code error;
    if (file_ && fs::equivalent(location_, fmt::format("/proc/self/fd/{}", file_.get()), error)) return true;
#endif
    return make_draft([this](const fs::path& name) {
        location_ = name;
        file_ = Descriptor(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode));
        return static_cast<bool>(file_);
    });
}

AtomicFile::~AtomicFile() {
    // A file that was moved from has no cleanup, and no longer owns the draft.
    if (cleanup_ && !draft_.empty()) unlink(draft_.c_str());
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
            poll(&watched, 1, poll_milliseconds);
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

bool AtomicFile::pipe_closed() const { return error_ == EPIPE; }

Result<void> write_atomically(const fs::path& path, std::string_view bytes, const std::stop_token& cancel) {
    auto file = AtomicFile::create(path, cancel);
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
