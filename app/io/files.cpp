#include "app/io/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <cerrno>
#include <random>

#include "app/io/system.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

std::unexpected<Diagnostic> too_big() {
    return refuse(fmt::format("the file is larger than the limit of {} MiB; check that it is the puzzle's input",
                              max_input_bytes >> 20));
}

void remove_draft(const fs::path& draft) {
    std::error_code ignored;
    remove_entry(draft, ignored);
}

} // namespace

std::unexpected<Diagnostic> cannot_read(int error) {
    if (error == ENOENT) return refuse("there is no such file; check its name and folder");
    if (error == EISDIR) return refuse("this is a folder; choose the input file inside it");
    return refuse("cannot read the file: " + error_text(error));
}

std::unexpected<Diagnostic> cannot_write(int error) {
    const char* remedy = "choose another place";
    if (error == ENOENT) remedy = "check that its folder exists";
    if (error == EISDIR) remedy = "give the name of a file";
    if (is_lack_of_space(error)) remedy = "free some space, or choose another place";
    return refuse(fmt::format("cannot write the file: {}; {}", error_text(error), remedy));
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

// Has `make` create a file of a new name beside the target. False if that fails, with errno set.
bool AtomicFile::make_draft(const std::function<bool(const fs::path&)>& make) {
    std::random_device random;
    const fs::path name = target_.parent_path() / fmt::format(".searchlight-{:08x}{:08x}.tmp", random(), random());
    int error = 0;
    cleanup_ = std::make_unique<Cleanup>([name] { remove_draft(name); }, [&] { error = make(name) ? 0 : errno; });
    if (error == 0) draft_ = name;
    errno = error;
    return error == 0;
}

AtomicFile::~AtomicFile() {
    file_.close();
    // A file that was moved from has no cleanup, and no longer owns the draft.
    if (cleanup_ && !draft_.empty()) remove_draft(draft_);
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
