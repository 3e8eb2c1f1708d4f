// The .searchlight file: a list of bookmarks, or else one picture. docs/formats.md describes it.
#pragma once

#include "app/io/files.hpp"
#include "app/model/moment.hpp"

namespace searchlight {

struct StoredInput {
    std::string puzzle;
    std::string path;                // from the workspace's folder; empty unless the input is someone's own
    std::string hash;                // SHA-256 of the input in the puzzle's own text format
    std::optional<std::string> text; // if it is embedded

    bool operator==(const StoredInput&) const = default;
};

struct Workspace {
    struct Entry {
        std::size_t input = 0; // indexes `inputs`
        Moment moment;
        Annotation annotation;
    };

    std::vector<StoredInput> inputs;
    std::vector<Entry> entries; // at least one
    bool has_bookmarks = false; // if not, its one entry is just a picture
};

std::string to_text(const Workspace& workspace);
bool looks_like_workspace(std::string_view bytes);
// Checks the file's form, of any version. Whether it fits its puzzles is checked on opening.
Result<Workspace> parse_workspace(std::string_view bytes);

} // namespace searchlight
