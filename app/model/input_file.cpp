#include "app/model/input_file.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

// Gives the folder in which the file really is, past any symbolic links.
fs::path real_folder(const fs::path& file) { return real_path(file).parent_path(); }

fs::path path_from_workspace(const fs::path& workspace, const fs::path& input) {
    std::error_code ignored;
    const fs::path folder = real_folder(workspace);
    // The path as the user spelled it is the likelier to work in a copy of the folder.
    const fs::path spelled = input.lexically_proximate(whole_path(workspace).parent_path());
    return fs::equivalent(folder / spelled, input, ignored) ? spelled : fs::proximate(input, folder, ignored);
}

InputFile as_missing(InputFile input, MissingInput missing) {
    input.missing = std::make_shared<const MissingInput>(std::move(missing));
    return input;
}

// Loads the text into `input`, if it is the stored one. `where` names the text in a cause.
InputFile load_stored(InputFile input, std::string_view text, const std::string& where, const StoredInput& stored,
                      const Puzzles& puzzles) {
    const Puzzle* puzzle = find_puzzle(puzzles, stored.puzzle);
    if (puzzle == nullptr) {
        return as_missing(
            input, {stored, fmt::format("the puzzle '{}' is unknown to this Searchlight", printable(stored.puzzle))});
    }
    MissingInput missing{stored, fmt::format("{} is not an input of the puzzle {}", where, puzzle->info.title)};
    // Naming the puzzle can change how a text is read; the hash says which way this one was.
    for (const Puzzle* named : {static_cast<const Puzzle*>(nullptr), puzzle}) {
        auto loaded = load(text, puzzles, named);
        if (!loaded || loaded->puzzle != puzzle) continue;
        InputFile found = input;
        found.loaded = std::move(*loaded);
        found.named = named != nullptr;
        if (sha256(found.loaded.input->text()) == stored.hash) return found;
        missing.cause = where + " differs from the input that the workspace was saved with";
        if (!missing.changed) missing.changed = std::move(found);
    }
    return as_missing(std::move(input), std::move(missing));
}

// Through a symbolic link, the path may start from where the workspace really is or from where it seems to be.
// A workspace can hold either kind, and the input's hash tells which.
InputFile follow_path(const StoredInput& stored, const fs::path& workspace, const Puzzles& puzzles) {
    std::error_code ignored;
    const fs::path apparent =
        fs::absolute(workspace.parent_path() / path_named(stored.path), ignored).lexically_normal();
    const fs::path real = workspace.empty() ? apparent : whole_path(real_folder(workspace) / path_named(stored.path));
    InputFile input = find_input_in(apparent, stored, puzzles);
    if (!input.missing || real == apparent || !fs::exists(real, ignored)) return input;
    return find_input_in(real, stored, puzzles);
}

} // namespace

std::optional<FileStamp> FileStamp::of(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) return std::nullopt;
    return FileStamp{time_of_change(path), size};
}

std::string name_of_file(const fs::path& path) {
    return printable(path.has_filename() ? path.filename().string() : path.string());
}

InputFile find_input_in(const fs::path& file, const StoredInput& stored, const Puzzles& puzzles) {
    const InputFile input{.name = name_of_file(file), .path = file, .stamp = FileStamp::of(file)};
    const std::string where = "the file " + printable(file.string());
    if (!input.stamp) return as_missing(input, {stored, where + " is missing"});
    const auto text = read_file(file);
    if (!text) return as_missing(input, {stored, fmt::format("{} cannot be read: {}", where, text.error().cause)});
    return load_stored(input, *text, where, stored, puzzles);
}

InputFile find_input(const StoredInput& stored, const fs::path& workspace, const std::string& workspace_name,
                     const Puzzles& puzzles) {
    if (!stored.text) return follow_path(stored, workspace, puzzles);
    const bool own = !stored.path.empty();
    // The file is preferred to the embedded text, so that the next save need not embed the input again.
    if (own && !workspace.empty()) {
        if (InputFile input = follow_path(stored, workspace, puzzles); !input.missing) return input;
    }
    return load_stored({.name = own ? name_of_file(path_named(stored.path)) : workspace_name, .own = own}, *stored.text,
                       "the embedded text", stored, puzzles);
}

StoredInput store_input(const InputFile& input, const fs::path& workspace, bool embed_own) {
    StoredInput stored;
    if (input.missing) {
        stored = input.missing->stored;
    } else {
        stored = {.puzzle = std::string(input.loaded.puzzle->info.name), .text = input.loaded.input->text()};
        stored.hash = sha256(*stored.text);
    }
    if (!input.own) return stored;
    if (!embed_own) stored.text.reset();
    // Having a path is what marks an input as someone's own, so one with no file gives its name.
    stored.path = input.path.empty() ? input.name : path_from_workspace(workspace, input.path).generic_string();
    return stored;
}

} // namespace searchlight
