// From a file or a text to something ready to show. It may be slow, so the window does it on a worker.
#pragma once

#include <filesystem>

#include "app/model/workspace.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight {

// A file, or a text with a name for messages and the title. Either may hold an input or a workspace.
struct Source {
    std::filesystem::path path;
    std::string name;
    std::optional<std::string> text;

    static Source file(const std::filesystem::path& path);
    static Source named(std::string name, std::string text) { return {{}, std::move(name), std::move(text)}; }
};

// The user's events: from a program to run, or from a file.
struct EventOptions {
    std::vector<std::string> command; // only ever from the command line
    std::filesystem::path log;
    events::ReadOptions reading;
};

// What the user asked for on top of the source.
struct OpenOptions {
    const Puzzle* puzzle = nullptr;
    std::optional<int> part;
    Parameters overrides;
    std::string algorithm;
    std::size_t bookmark = 0;            // of a workspace: the one to show, from 0
    bool accepts_changed_inputs = false; // of a workspace
    bool suggest = true;                 // may change a parameter whose preset would show nothing
    EventOptions events;
};

// Changes when the file does.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    // None for what is not a plain file, which cannot be watched.
    static std::optional<FileStamp> of(const std::filesystem::path& path);
    bool operator==(const FileStamp&) const = default;
};

// An input, and where it came from.
struct InputFile {
    Loaded loaded;
    bool named = false; // its puzzle was named, not detected
    std::string name;
    std::filesystem::path path; // empty if it has no file
    std::optional<FileStamp> stamp;
};

struct Bookmark {
    InputFile input;
    Moment moment;
    Annotation annotation;
};

struct Document : InputFile {
    std::filesystem::path origin; // what was opened: the input or its workspace
    Moment moment;
    std::string remark; // says why a parameter was changed
    EventOptions events;
    // Of a workspace; the input and the moment are those of one of them.
    std::vector<Bookmark> bookmarks;
    std::size_t shown_bookmark = 0;
};

Document document_of(const Bookmark& bookmark);

// Ends the refusal of a workspace that would open with `accepts_changed_inputs`.
inline constexpr std::string_view changed_input_remedy = "; restore the input, or open it by itself";

struct Refusal {
    std::string file;
    Diagnostic diagnostic;
    bool usage = false; // the OpenOptions are at fault, not the file
};

// `cancel` ends a wait on a pipe.
std::expected<Document, Refusal> open_source(const Source& source, const Puzzles& puzzles,
                                             const OpenOptions& options = {}, const std::stop_token& cancel = {});

// The way back: the text of a workspace at that path. Without `has_bookmarks`, the one entry is just a picture.
std::string workspace_text(const std::filesystem::path& path, std::span<const Bookmark> entries, bool has_bookmarks,
                           bool embed);

// Why an input and its parameters cannot be shown.
Result<void> check_setup(const Puzzle& puzzle, const Input& input, const Overrides& overrides);

// Drops the selection and breakpoints that point past the last place.
void drop_missing_places(Selection& selection, std::vector<Breakpoint>& breakpoints, Place count);

} // namespace searchlight
