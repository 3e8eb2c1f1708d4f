// From a file or a text to something ready to show. It may be slow, so the window does it on a worker.
#pragma once

#include <filesystem>

#include "app/model/input_file.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight {

// A file, or a text with a name for messages and the title. Either may hold an input or a workspace.
struct InputSource {
    std::filesystem::path path;
    std::string name;
    std::optional<std::string> text;
    bool own = true; // as of an InputFile

    static InputSource file(const std::filesystem::path& path) { return {path, name_of_file(path)}; }
    static InputSource named(std::string name, std::string text) { return {{}, std::move(name), std::move(text)}; }
    // An input that Searchlight supplies.
    static InputSource supplied(std::string name, std::string text) {
        return {{}, std::move(name), std::move(text), false};
    }
};

// The user's events: from a program to run, or from a file.
struct EventOptions {
    std::vector<std::string> command; // only ever from the command line
    std::filesystem::path log;
    events::ReadOptions reading;

    [[nodiscard]] bool any() const { return !command.empty() || !log.empty(); }
};

// What the user asked for on top of the source.
struct OpenOptions {
    const Puzzle* puzzle = nullptr;
    std::optional<int> part;
    Parameters overrides;
    std::string algorithm;
    std::optional<std::size_t> bookmark; // of a workspace: the one to show, from 0; or the first that has its input
    bool suggest = true;                 // may change a parameter whose preset would show nothing
    EventOptions events;
};

struct Bookmark {
    InputFile input;
    Moment moment;
    Annotation annotation;
    std::uint64_t id = 0; // given by the BookmarkList, which follows it through moves and undo
};

struct Document : InputFile {
    std::filesystem::path origin; // what was opened: the input or its workspace
    Moment moment;
    std::string remark; // says why a parameter was changed
    EventOptions events;
    // Only a workspace has bookmarks. The document's input and moment are then those of the one that is shown.
    std::vector<Bookmark> bookmarks;
    std::size_t shown_bookmark = 0;
    bool is_workspace = false;
};

Document document_of(const Bookmark& bookmark);

struct Refusal {
    std::string file;
    Diagnostic diagnostic;
    bool usage = false; // the OpenOptions are at fault, not the file
};

// A workspace opens whichever of its inputs are missing, unless `options.bookmark` needs one. If they all are, so is
// the document's own. `cancel` ends a wait on a pipe.
std::expected<Document, Refusal> open_source(const InputSource& source, const Puzzles& puzzles,
                                             const OpenOptions& options = {}, const std::stop_token& cancel = {});

// Gives the text of a workspace to be saved at that path. Without `has_bookmarks`, the one entry is just a picture.
std::string workspace_text(const std::filesystem::path& path, std::span<const Bookmark> entries, bool has_bookmarks,
                           bool embed_own);

// Checks the moment against the input, which is not missing, and drops what points past its last place.
Result<void> fit_to_input(Bookmark& bookmark);

// Refuses an input and parameters that cannot be shown together.
Result<void> check_setup(const Puzzle& puzzle, const Input& input, const Overrides& overrides);

// Drops the selection and breakpoints that point past the last place.
void drop_missing_places(Selection& selection, std::vector<Breakpoint>& breakpoints, Place count);

} // namespace searchlight
