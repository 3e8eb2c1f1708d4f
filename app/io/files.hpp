// Reading inputs, and writing so that a failure loses nothing. A refusal gives the cause without the file's name,
// which Diagnostic::message adds.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "app/io/descriptor.hpp"
#include "solvers/core/diagnostic.hpp"
#include "solvers/core/limits.hpp"

namespace searchlight {

// A file or a pipe, up to the limit on inputs. "-" is standard input. It gives up on a silent pipe once `limits`
// expire.
Result<std::string> read_file(const std::filesystem::path& path, const Limits& limits = {});

// A file that appears whole at `commit`, or not at all. Until then an old one stays as it is, and of two writers the
// later commit wins. It follows symbolic links and keeps the old file's mode. What cannot be replaced (a pipe, a
// device, /dev/stdout) is written directly.
class AtomicFile {
public:
    static Result<AtomicFile> create(const std::filesystem::path& path);
    AtomicFile(AtomicFile&& other) noexcept;
    AtomicFile& operator=(AtomicFile&&) = delete;
    ~AtomicFile();

    // Unbuffered. After a failure, `commit` fails too.
    Result<void> write(std::string_view bytes);
    Result<void> commit();

    // Where another program can write the contents instead.
    [[nodiscard]] const std::filesystem::path& location() const { return location_; }
    // Whether a write failed because a pipe's reader had left.
    [[nodiscard]] bool pipe_closed() const;

private:
    AtomicFile() = default;
    bool open_draft();

    Descriptor file_;
    std::filesystem::path target_; // empty when written directly
    std::filesystem::path draft_;  // the name to remove unless committed; empty while the file has none
    std::filesystem::path location_;
    int error_ = 0;
};

Result<void> write_atomically(const std::filesystem::path& path, std::string_view bytes);

// In lower-case hex.
std::string sha256(std::string_view bytes);

} // namespace searchlight
