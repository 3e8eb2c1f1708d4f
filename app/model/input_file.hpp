// An input and where it came from, and the way between that and what a workspace stores of it.
#pragma once

#include <filesystem>

#include "app/model/stored/workspace.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// A stamp changes when its file does.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    // Only a plain file has a stamp; nothing else can be watched.
    static std::optional<FileStamp> of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

struct MissingInput;

struct InputFile {
    Loaded loaded;
    bool named = false; // its puzzle was named, not detected
    std::string name;
    std::filesystem::path path; // empty if it has no file
    std::optional<FileStamp> stamp;
    // An input is the user's own, and is embedded only if they choose that, unless Searchlight supplied it.
    bool own = true;
    std::shared_ptr<const MissingInput> missing; // if this is set, `loaded` is empty
};

// An input of a workspace that could not be had as it was saved.
struct MissingInput {
    StoredInput stored;
    std::string cause;
    std::optional<InputFile> changed; // another input of the same puzzle, which was found in its place
};

// The name that messages and the title give to a file.
std::string name_of_file(const std::filesystem::path& path);

// Looks for the input in that file alone.
InputFile find_input_in(const std::filesystem::path& file, const StoredInput& stored, const Puzzles& puzzles);
// Looks for the input where the workspace says, and then in the workspace itself, whose path is empty if it has no
// file.
InputFile find_input(const StoredInput& stored, const std::filesystem::path& workspace,
                     const std::string& workspace_name, const Puzzles& puzzles);

StoredInput store_input(const InputFile& input, const std::filesystem::path& workspace, bool embed_own);

} // namespace searchlight
