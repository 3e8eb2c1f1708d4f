#pragma once

#include <filesystem>
#include <optional>

#include "app/io/forced_exit.hpp"
#include "app/io/paths.hpp"

namespace searchlight {

// A new private folder, which is removed with all that it holds, also at a forced exit. Throws if it cannot be made.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { remove(); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void remove() const;

    std::filesystem::path path_;
    std::optional<Cleanup> cleanup_;
};

// Removes a file or a folder, even one that has been made read-only. It follows no link.
void remove_tree(const std::filesystem::path& path, std::error_code& error);

// Both paths must be absolute. Only their names are compared, so no link is followed.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace searchlight
