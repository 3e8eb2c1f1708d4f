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

fs::path path_from_workspace(const fs::path& workspace, const fs::path& input) {
    std::error_code ignored;
    const fs::path folder = real_folder(workspace);
    // The path as the user spelled it is the likelier to work in a copy of the folder.
    const fs::path spelled = input.lexically_proximate(whole_path(workspace).parent_path());
    return fs::equivalent(folder / spelled, input, ignored) ? spelled : fs::proximate(input, folder, ignored);
}

Result<Document> open_input(std::string_view bytes, const Puzzles& puzzles, const Puzzle* named) {
    auto loaded = load(bytes, puzzles, named);
    if (!loaded) return std::unexpected(loaded.error());
    return Document{{.loaded = std::move(*loaded), .named = named != nullptr}};
}

Result<InputFile> open_stored_input(const StoredInput& stored, const Source& input, const Puzzles& puzzles,
                                    bool accepts_changed) {
    const Puzzle& grid = events::plain_grid();
    const Puzzle* puzzle = stored.puzzle == grid.info.name ? &grid : find_puzzle(puzzles, stored.puzzle);
    if (puzzle == nullptr) {
        return refuse(fmt::format("its puzzle, '{}', is unknown to this Searchlight", printable(stored.puzzle)));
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
        auto file = open_input(*text, puzzles, named);
        if (!file || file->loaded.puzzle != puzzle) continue;
        if (!accepts_changed && sha256(file->loaded.input->text()) != stored.hash) continue;
        file->name = input.name;
        file->path = input.path;
        file->stamp = stamp;
        return InputFile(*file);
    }
    return refuse(fmt::format("its {} has changed since the workspace was saved{}", where, changed_input_remedy));
}

Result<InputFile> find_stored_input(const StoredInput& stored, const Source& source, const Puzzles& puzzles,
                                    bool accepts_changed) {
    const auto open = [&](const Source& input) { return open_stored_input(stored, input, puzzles, accepts_changed); };
    if (stored.text) return open(Source::named(source.name, *stored.text));

    // Through a symbolic link, the path may start from where the workspace really is or from where it seems to be.
    // A workspace can hold either kind, and the input's hash tells which.
    std::error_code ignored;
    const fs::path apparent = fs::absolute(source.path.parent_path() / stored.path, ignored).lexically_normal();
    const fs::path real = source.path.empty() ? apparent : whole_path(real_folder(source.path) / stored.path);
    auto file = open(Source::file(apparent));
    if (file || real == apparent || !fs::exists(real, ignored)) return file;
    return open(Source::file(real));
}

void default_algorithm(const Puzzle& puzzle, Moment& moment) {
    if (moment.algorithm.empty() && puzzle.has_solver()) moment.algorithm = puzzle.info.algorithms[0].name;
}

void apply_options(const OpenOptions& options, Document& document) {
    Moment& moment = document.moment;
    moment.part = options.part.value_or(moment.part);
    if (!options.algorithm.empty()) moment.algorithm = options.algorithm;
    // Beside the user's events, an algorithm is one to compare them with.
    const bool has_events = !options.events.command.empty() || !options.events.log.empty();
    if (has_events && !options.algorithm.empty()) moment.compared = options.algorithm;
    document.events = options.events;
    default_algorithm(*document.loaded.puzzle, moment);
    for (Parameters& overrides : moment.overrides) {
        for (const auto& [name, value] : options.overrides) overrides[name] = value;
    }
}

Result<void> check_usage(const Puzzle& puzzle, const Moment& moment) {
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

// Checks the moment against the input, and drops what points past its last place.
Result<void> fit_to_input(const Loaded& loaded, Moment& moment) {
    const auto& [puzzle, input, warnings] = loaded;
    if (auto fits = check_setup(*puzzle, *input, moment.overrides); !fits) return fits;
    const Task task = puzzle->task(moment.part, moment.overrides[moment.part - 1]);
    drop_missing_places(moment.selection, moment.breakpoints, puzzle->places(input, task).count);
    return {};
}

Result<Document> open_workspace(std::string_view bytes, const Source& source, const Puzzles& puzzles,
                                const OpenOptions& options) {
    const auto workspace = parse_workspace(bytes);
    if (!workspace) return std::unexpected(workspace.error());
    std::map<std::size_t, Result<InputFile>> inputs;
    std::vector<Bookmark> entries;
    for (auto [number, moment, annotation] : workspace->entries) {
        if (!inputs.contains(number))
            inputs[number] =
                find_stored_input(workspace->inputs[number], source, puzzles, options.accepts_changed_inputs);
        const Result<InputFile>& input = inputs[number];
        if (input) default_algorithm(*input->loaded.puzzle, moment);
        auto valid = input ? check_usage(*input->loaded.puzzle, moment) : std::unexpected(input.error());
        if (valid) valid = fit_to_input(input->loaded, moment);
        if (!valid && workspace->has_bookmarks)
            valid.error().cause.insert(0, fmt::format("bookmark {}: ", entries.size() + 1));
        if (!valid) return std::unexpected(valid.error());
        entries.push_back({*input, std::move(moment), std::move(annotation)});
    }
    const std::size_t shown = std::min(options.bookmark, entries.size() - 1);
    Document document = document_of(entries[shown]);
    if (workspace->has_bookmarks) document.bookmarks = std::move(entries);
    document.shown_bookmark = shown;
    return document;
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
        is_workspace ? open_workspace(*bytes, source, puzzles, options) : open_input(*bytes, puzzles, options.puzzle);
    if (!document) return refusal(document.error());
    if (stamp) document->origin = whole_path(source.path);
    if (!is_workspace) {
        document->name = source.name;
        document->path = document->origin;
        document->stamp = stamp;
    }

    apply_options(options, *document);
    if (const auto valid = check_usage(*document->loaded.puzzle, document->moment); !valid)
        return refusal(valid.error(), true);
    if (const auto fits = fit_to_input(document->loaded, document->moment); !fits) return refusal(fits.error());
    if (options.suggest && !is_workspace) suggest(*document);
    return std::move(*document);
}

Document document_of(const Bookmark& bookmark) { return {bookmark.input, {}, bookmark.moment}; }

std::string workspace_text(const fs::path& path, std::span<const Bookmark> entries, bool has_bookmarks, bool embed) {
    Workspace workspace{.has_bookmarks = has_bookmarks};
    const auto store = [&](const InputFile& input) -> std::size_t {
        std::string text = input.loaded.input->text();
        StoredInput stored{.puzzle = std::string(input.loaded.puzzle->info.name), .hash = sha256(text)};
        if (embed) stored.text = std::move(text);
        if (!input.path.empty()) stored.path = path_from_workspace(path, input.path).string();
        const auto found = std::ranges::find(workspace.inputs, stored);
        if (found != workspace.inputs.end()) return found - workspace.inputs.begin();
        workspace.inputs.push_back(std::move(stored));
        return workspace.inputs.size() - 1;
    };
    // Many bookmarks share an input, which may be slow to write out and hash.
    std::map<std::pair<InputPtr, fs::path>, std::size_t> numbers;
    for (const auto& [input, moment, annotation] : entries) {
        const auto [entry, is_new] = numbers.try_emplace({input.loaded.input, input.path});
        if (is_new) entry->second = store(input);
        workspace.entries.push_back({entry->second, moment, annotation});
    }
    return to_text(workspace);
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
