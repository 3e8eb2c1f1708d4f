// Folders to run another program in, so that the user's own is never written.
#pragma once

#include <filesystem>
#include <optional>

#include "app/io/forced_exit.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// A new private folder, which is removed with all that it holds, also at a forced exit. Throws if it cannot be made.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { remove(); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void remove() const;

    std::filesystem::path path_;
    std::optional<Cleanup> cleanup_;
};

// Both paths are whole. It goes by their names alone.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// What a copy of a folder holds: all but `.git`, and what is neither a file, a folder nor a link.
struct FolderListing {
    static constexpr std::uintmax_t most_bytes = 512 << 20;
    static constexpr std::size_t most_entries = 20'000;

    std::filesystem::path root;
    std::vector<std::filesystem::path> entries; // from the root; a folder comes before what it holds
    std::uintmax_t bytes = 0;

    // Refuses a folder that is over a limit.
    static Result<FolderListing> of(const std::filesystem::path& root, const std::filesystem::path& except = {});
    // Keeps the files' times, so that build tools have nothing to redo. A link within the folder leads within the copy.
    [[nodiscard]] Result<void> copy_to(const std::filesystem::path& copy, const std::stop_token& cancel) const;
};

// Writes the file at `name` within a copy, making its folders. A link that leads out of the copy is replaced, never
// written through. Gives the file's whole path.
Result<std::filesystem::path> write_within(const std::filesystem::path& copy, const std::filesystem::path& name,
                                           std::string_view bytes);

} // namespace searchlight
