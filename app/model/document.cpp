#include "app/model/document.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "solvers/events/plain_grid.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

// Where the file really is, past any symbolic links.
fs::path real_folder(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored), ignored).parent_path();
}

Result<Document> open_input(std::string_view bytes, const Puzzles& puzzles, const Puzzle* named) {
    auto loaded = load(bytes, puzzles, named);
    if (!loaded) return std::unexpected(loaded.error());
    return Document{.loaded = std::move(*loaded), .named = named != nullptr};
}

Result<Document> open_stored_input(const Workspace& workspace, const Source& input, const Puzzles& puzzles) {
    const Puzzle& grid = events::plain_grid();
    const Puzzle* puzzle = workspace.puzzle == grid.info.name ? &grid : find_puzzle(puzzles, workspace.puzzle);
    if (puzzle == nullptr) {
        return refuse(fmt::format("its puzzle, '{}', is unknown to this Searchlight", printable(workspace.puzzle)));
    }
    const std::string where = input.text ? "embedded input" : "input " + printable(input.path.string());
    const auto stamp = FileStamp::of(input.path);
    if (!input.text && !stamp) {
        return refuse(fmt::format("its {} is missing; put the file back, or correct \"path\" in the workspace", where));
    }
    const auto text = input.text ? *input.text : read_file(input.path);
    if (!text) return refuse(fmt::format("its {} cannot be read: {}", where, text.error().cause));

    // Naming the puzzle can change how a text is read; the hash says which way this one was.
    for (const Puzzle* named : {static_cast<const Puzzle*>(nullptr), puzzle}) {
        auto document = open_input(*text, puzzles, named);
        if (!document || document->loaded.puzzle != puzzle) continue;
        if (sha256(document->loaded.input->text()) != workspace.input_hash) continue;
        document->name = input.name;
        document->path = input.path;
        document->stamp = stamp;
        document->moment = workspace.moment;
        return document;
    }
    return refuse(fmt::format(
        "its {} has changed since the workspace was saved; restore the input, or open it by itself", where));
}

Result<Document> open_workspace(std::string_view bytes, const Source& source, const Puzzles& puzzles) {
    const auto workspace = parse_workspace(bytes);
    if (!workspace) return std::unexpected(workspace.error());
    if (workspace->input_text)
        return open_stored_input(*workspace, Source::named(source.name, *workspace->input_text), puzzles);

    // Through a symbolic link, the path may start from where the workspace really is or from where it seems to be.
    // A workspace can hold either kind, and the input's hash tells which.
    std::error_code ignored;
    const fs::path apparent =
        fs::absolute(source.path.parent_path() / workspace->input_path, ignored).lexically_normal();
    const fs::path real = source.path.empty() ? apparent : whole_path(real_folder(source.path) / workspace->input_path);
    auto document = open_stored_input(*workspace, Source::file(apparent), puzzles);
    if (document || real == apparent || !fs::exists(real, ignored)) return document;
    return open_stored_input(*workspace, Source::file(real), puzzles);
}

void apply_options(const OpenOptions& options, Document& document) {
    const Puzzle& puzzle = *document.loaded.puzzle;
    Moment& moment = document.moment;
    moment.part = options.part.value_or(moment.part);
    if (!options.algorithm.empty()) moment.algorithm = options.algorithm;
    // Beside the user's events, an algorithm is one to compare them with.
    const bool has_events = !options.events.command.empty() || !options.events.log.empty();
    if (has_events && !options.algorithm.empty()) moment.compared = options.algorithm;
    document.events = options.events;
    if (moment.algorithm.empty() && puzzle.has_solver()) moment.algorithm = puzzle.info.algorithms[0].name;
    for (Parameters& overrides : moment.overrides) {
        for (const auto& [name, value] : options.overrides) overrides[name] = value;
    }
}

Result<void> check_usage(const Document& document) {
    const Puzzle& puzzle = *document.loaded.puzzle;
    const Moment& moment = document.moment;
    for (const int part : {1, 2}) {
        const Task task = puzzle.task(part, moment.overrides[part - 1]);
        for (const auto& [name, value] : moment.overrides[part - 1]) {
            if (task.parameters.contains(name)) continue;
            return refuse(fmt::format("{} has no parameter '{}'", puzzle.info.name, printable(name)));
        }
        for (const std::string& algorithm : {moment.algorithm, moment.compared}) {
            if (auto valid = puzzle.validate(task, part == moment.part ? algorithm : ""); !valid) return valid;
        }
    }
    return {};
}

void suggest(Document& document) {
    const Puzzle& puzzle = *document.loaded.puzzle;
    for (const int part : {2, 1}) {
        Parameters& overrides = document.moment.overrides[part - 1];
        const auto suggestion = puzzle.suggest(document.loaded.input, puzzle.task(part, overrides));
        if (!suggestion || !overrides.emplace(suggestion->parameter, suggestion->value).second) continue;
        if (part == document.moment.part || document.remark.empty()) document.remark = suggestion->reason;
    }
}

} // namespace

Source Source::file(const fs::path& path) {
    return {path, printable(path.has_filename() ? path.filename().string() : path.string())};
}

std::optional<FileStamp> FileStamp::of(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) return std::nullopt;
    return FileStamp{fs::last_write_time(path, error), size};
}

std::expected<Document, Refusal> open_source(const Source& source, const Puzzles& puzzles, const OpenOptions& options,
                                             const std::stop_token& cancel) {
    const auto refusal = [&](const Diagnostic& diagnostic, bool usage = false) {
        return std::unexpected(Refusal{source.name, diagnostic, usage});
    };
    const auto stamp = FileStamp::of(source.path); // before reading, so that a write in between is noticed
    const auto bytes = source.text ? *source.text : read_file(source.path, {.cancel = cancel});
    if (!bytes) return refusal(bytes.error());

    const bool is_workspace = source.path.extension() == workspace_extension || looks_like_workspace(*bytes);
    auto document =
        is_workspace ? open_workspace(*bytes, source, puzzles) : open_input(*bytes, puzzles, options.puzzle);
    if (!document) return refusal(document.error());
    if (stamp) document->origin = whole_path(source.path);
    if (is_workspace) {
        apply_options({}, *document);
        if (const auto valid = check_usage(*document); !valid) return refusal(valid.error());
    } else {
        document->name = source.name;
        document->path = document->origin;
        document->stamp = stamp;
    }

    apply_options(options, *document);
    if (const auto valid = check_usage(*document); !valid) return refusal(valid.error(), true);
    const auto& [puzzle, input, warnings] = document->loaded;
    Moment& moment = document->moment;
    if (const auto fits = check_setup(*puzzle, *input, moment.overrides); !fits) return refusal(fits.error());
    if (options.suggest && !is_workspace) suggest(*document);
    const Task task = puzzle->task(moment.part, moment.overrides[moment.part - 1]);
    drop_missing_places(moment.selection, moment.breakpoints, puzzle->places(input, task).count);
    return std::move(*document);
}

fs::path path_from_workspace(const fs::path& workspace, const fs::path& input) {
    std::error_code ignored;
    const fs::path folder = real_folder(workspace);
    // The path as the user spelled it is the likelier to work in a copy of the folder.
    const fs::path spelled = input.lexically_proximate(whole_path(workspace).parent_path());
    return fs::equivalent(folder / spelled, input, ignored) ? spelled : fs::proximate(input, folder, ignored);
}

Result<void> check_setup(const Puzzle& puzzle, const Input& input, const Overrides& overrides) {
    for (const int part : {1, 2}) {
        const Task task = puzzle.task(part, overrides[part - 1]);
        if (auto valid = puzzle.validate(task); !valid) return valid;
        if (auto fits = puzzle.check_input(input, task); !fits) return fits;
    }
    return {};
}

void drop_missing_places(Selection& selection, std::vector<Breakpoint>& breakpoints, Place count) {
    const auto missing = [&](Place place) { return place != nowhere && place >= count; };
    const bool half_a_pair = selection.place == nowhere && selection.other != nowhere;
    if (missing(selection.place) || missing(selection.other) || half_a_pair) selection = {};
    std::erase_if(breakpoints, [&](const Breakpoint& breakpoint) {
        return breakpoint.on == Breakpoint::On::place && missing(static_cast<Place>(breakpoint.target));
    });
}

} // namespace searchlight
