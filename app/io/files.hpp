// Reading inputs, and writing so that a failure loses nothing. A refusal gives the cause without the file's name,
// which Diagnostic::message adds.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "app/io/descriptor.hpp"
#include "app/io/forced_exit.hpp"
#include "app/io/paths.hpp"
#include "solvers/engine/limits.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

inline constexpr std::string_view workspace_extension = ".searchlight";

// The refusals for an `errno`.
std::unexpected<Diagnostic> cannot_read(int error);
std::unexpected<Diagnostic> cannot_write(int error);
bool is_lack_of_space(int error);

// False if either does not exist.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

// Reads a file or a pipe, up to the limit on inputs. "-" is standard input. It gives up on a silent pipe once `limits`
// expire.
Result<std::string> read_file(const std::filesystem::path& path, const Limits& limits = {});

// Reads a file or a pipe of any size, until `take` returns false.
Result<void> read_in_pieces(const std::filesystem::path& path, const Limits& limits,
                            const std::function<bool(std::string_view)>& take);

// A file that appears whole at `commit`, or not at all. Until then an old one stays as it is, and of two writers the
// later commit wins. It follows symbolic links and keeps the old file's mode. What cannot be replaced (a pipe, a
// device, /dev/stdout) is written directly, and `cancel` ends a wait for its reader.
class AtomicFile {
public:
    static Result<AtomicFile> create(const std::filesystem::path& path, const std::stop_token& cancel = {});
    AtomicFile(AtomicFile&& other) noexcept = default;
    AtomicFile& operator=(AtomicFile&&) = delete;
    ~AtomicFile();

    // Writes are not buffered. After one has failed, `commit` fails too.
    Result<void> write(std::string_view bytes);
    Result<void> commit();

    // Where another program can write the contents instead.
    [[nodiscard]] const std::filesystem::path& location() const { return location_; }
    // Whether a write failed because a pipe's reader had left.
    [[nodiscard]] bool pipe_closed() const;

private:
    AtomicFile() = default;
    bool open_draft();
    bool open_directly();
    bool make_draft(const std::function<bool(const std::filesystem::path&)>& make);

    Descriptor file_;
    std::filesystem::path target_; // empty when written directly
    std::filesystem::path draft_;  // the name to remove unless committed; empty while the file has none
    std::filesystem::path location_;
    std::unique_ptr<Cleanup> cleanup_;
    std::stop_token cancel_;
    std::size_t unsynced_ = 0; // bytes
    int error_ = 0;
};

Result<void> write_atomically(const std::filesystem::path& path, std::string_view bytes,
                              const std::stop_token& cancel = {});

// Gives the digest in lower-case hex.
std::string sha256(std::string_view bytes);

} // namespace searchlight
