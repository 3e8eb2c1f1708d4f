// Copies of some of the user's files, for a program to run in. A copy lays them out under its base by their whole
// paths, so that a path with `..` leads where it did.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <stop_token>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

class CopyPlan {
public:
    static constexpr std::uintmax_t most_bytes = 1 << 30;
    static constexpr std::size_t most_entries = 50'000;

    // Nothing in `except` is copied, and no `.git`.
    explicit CopyPlan(std::filesystem::path except) : except_(std::move(except)) {}

    // Adds a file or a folder by its whole path, and all that its links lead to. Folders that are marked as caches are
    // left out if it does not fit with them. Refuses, and changes nothing, if it is still over a limit.
    Result<void> add(const std::filesystem::path& path);

    // Makes the copy at `base` the same as the real files, whatever has happened to it. It keeps their times, so that
    // build tools have nothing to redo, and points the whole paths in text files into the copy.
    [[nodiscard]] Result<void> refresh(const std::filesystem::path& base, const std::stop_token& cancel) const;
    // Windows' shell needs backslashes in a path, while in source code only a slash is sure to stay what it is.
    enum class Reader { shell, any };
    // The text, with each whole path to something that is copied leading into the copy.
    [[nodiscard]] std::string pointed_into(const std::filesystem::path& base, std::string_view text,
                                           Reader reader = Reader::shell) const;
    // The text, with each path in the copy leading to the real file.
    [[nodiscard]] std::string pointed_out(const std::filesystem::path& base, std::string text) const;
    [[nodiscard]] std::uintmax_t bytes() const { return bytes_; }

    // A drive is a folder of the copy, with its letter for a name.
    static std::filesystem::path in_copy(const std::filesystem::path& base, const std::filesystem::path& whole);
    // Replaces a file of a copy. It never writes through a link that a program has made there.
    static Result<void> replace(const std::filesystem::path& base, const std::filesystem::path& whole,
                                const std::filesystem::path& source);

private:
    struct Entry {
        std::filesystem::file_type type = std::filesystem::file_type::directory;
        std::filesystem::file_time_type time;
        std::filesystem::path target; // of a link, if that is copied too
    };

    std::filesystem::path add_way_to(const std::filesystem::path& path);
    void add_spelling(const std::filesystem::path& spelled, const std::filesystem::path& real);
    [[nodiscard]] std::set<std::filesystem::path> volumes() const;
    void add_tree(const std::filesystem::path& path);
    void add_contents(const std::filesystem::path& path);
    [[nodiscard]] bool fits() const { return bytes_ <= most_bytes && entries_.size() <= most_entries; }
    void remove_changes(const std::filesystem::path& base, const std::filesystem::path& folder) const;
    void copy_file(const std::filesystem::path& base, const std::filesystem::path& file, std::error_code& error) const;

    std::filesystem::path except_;
    bool with_caches_ = true;
    std::map<std::filesystem::path, Entry> entries_; // a folder comes before what it holds
    std::set<std::filesystem::path> listed_;         // the paths whose contents have all been added
    std::map<std::string, std::filesystem::path> spellings_;
    std::uintmax_t bytes_ = 0;
};

} // namespace searchlight
