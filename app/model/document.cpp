#include "app/model/document.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "solvers/events/states/any_search.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

Result<Document> open_input(std::string_view bytes, const Puzzles& puzzles, const OpenOptions& options) {
    auto loaded = options.puzzle == nullptr && options.events.any() ? events::load_beside_events(bytes, puzzles)
                                                                    : load(bytes, puzzles, options.puzzle);
    if (!loaded) return std::unexpected(loaded.error());
    const bool named = options.puzzle != nullptr || loaded->puzzle->resemblance == nullptr;
    return Document{{.loaded = std::move(*loaded), .named = named}};
}

void default_algorithm(const Puzzle& puzzle, Moment& moment) {
    if (moment.algorithm.empty()) moment.algorithm = puzzle.info.algorithms[0].name;
}

void apply_options(const OpenOptions& options, Document& document) {
    Moment& moment = document.moment;
    moment.part = options.part.value_or(moment.part);
    if (!options.algorithm.empty()) moment.algorithm = options.algorithm;
    // Beside the user's events, an algorithm is one to compare them with.
    if (options.events.any() && !options.algorithm.empty()) moment.compared = options.algorithm;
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

Result<void> fit_moment(const Loaded& loaded, Moment& moment) {
    const auto& [puzzle, input, warnings] = loaded;
    if (auto fits = check_setup(*puzzle, *input, moment.overrides); !fits) return fits;
    const Task task = puzzle->task(moment.part, moment.overrides[moment.part - 1]);
    drop_missing_places(moment.selection, moment.breakpoints, puzzle->places(input, task).count);
    return {};
}

Result<Document> open_workspace(std::string_view bytes, const InputSource& source, const Puzzles& puzzles,
                                const OpenOptions& options) {
    const auto workspace = parse_workspace(bytes);
    if (!workspace) return std::unexpected(workspace.error());
    const auto refuse_entry = [&](std::size_t index, const std::string& cause) {
        return refuse(workspace->has_bookmarks ? fmt::format("bookmark {}: {}", index + 1, cause) : cause);
    };
    std::map<std::size_t, InputFile> inputs;
    std::vector<Bookmark> entries;
    for (const auto& [number, moment, annotation] : workspace->entries) {
        if (!inputs.contains(number))
            inputs[number] = find_input(workspace->inputs[number], source.path, source.name, puzzles);
        Bookmark& entry = entries.emplace_back(Bookmark{inputs[number], moment, annotation});
        if (entry.input.missing) continue;
        if (const auto fits = fit_to_input(entry); !fits) return refuse_entry(entries.size() - 1, fits.error().cause);
    }
    const std::size_t first_with_input =
        std::ranges::find_if(entries, [](const Bookmark& any) { return !any.input.missing; }) - entries.begin();
    const std::size_t shown = std::min(options.bookmark.value_or(first_with_input), entries.size() - 1);
    if (const auto& missing = entries[shown].input.missing; missing && options.bookmark)
        return refuse_entry(shown, missing->cause + "; open the workspace in the window to point to its input");
    Document document = document_of(entries[shown]);
    if (workspace->has_bookmarks) document.bookmarks = std::move(entries);
    document.shown_bookmark = shown;
    document.is_workspace = true;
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

std::expected<Document, Refusal> open_source(const InputSource& source, const Puzzles& puzzles,
                                             const OpenOptions& options, const std::stop_token& cancel) {
    const auto refusal = [&](const Diagnostic& diagnostic, bool usage = false) {
        return std::unexpected(Refusal{source.name, diagnostic, usage});
    };
    const auto stamp = FileStamp::of(source.path); // before reading, so that a write in between is noticed
    const auto bytes = source.text ? *source.text : read_file(source.path, {.cancel = cancel});
    if (!bytes) return refusal(bytes.error());

    const bool is_workspace = source.path.extension() == workspace_extension || looks_like_workspace(*bytes);
    if (is_workspace && options.puzzle != nullptr)
        return refusal({.cause = "--puzzle would do nothing for a workspace, which names its own puzzles"}, true);
    auto document =
        is_workspace ? open_workspace(*bytes, source, puzzles, options) : open_input(*bytes, puzzles, options);
    if (!document) return refusal(document.error());
    if (stamp) document->origin = whole_path(source.path);
    if (document->missing) return std::move(*document);
    if (!is_workspace) {
        document->own = source.own;
        document->name = source.name;
        document->path = document->origin;
        document->stamp = stamp;
    }

    apply_options(options, *document);
    if (const auto valid = check_usage(*document->loaded.puzzle, document->moment); !valid)
        return refusal(valid.error(), true);
    if (const auto fits = fit_moment(document->loaded, document->moment); !fits) return refusal(fits.error());
    if (options.suggest && !is_workspace) suggest(*document);
    return std::move(*document);
}

Document document_of(const Bookmark& bookmark) { return {bookmark.input, {}, bookmark.moment}; }

std::string workspace_text(const fs::path& path, std::span<const Bookmark> entries, bool has_bookmarks,
                           bool embed_own) {
    Workspace workspace{.has_bookmarks = has_bookmarks};
    const auto store = [&](const InputFile& input) -> std::size_t {
        StoredInput stored = store_input(input, path, embed_own);
        const auto found = std::ranges::find(workspace.inputs, stored);
        if (found != workspace.inputs.end()) return found - workspace.inputs.begin();
        workspace.inputs.push_back(std::move(stored));
        return workspace.inputs.size() - 1;
    };
    // Many bookmarks share an input, which may be slow to write out and hash.
    std::map<std::tuple<InputPtr, const MissingInput*, fs::path>, std::size_t> numbers;
    for (const auto& [input, moment, annotation, id] : entries) {
        const auto [entry, is_new] = numbers.try_emplace({input.loaded.input, input.missing.get(), input.path});
        if (is_new) entry->second = store(input);
        workspace.entries.push_back({entry->second, moment, annotation});
    }
    return to_text(workspace);
}

Result<void> fit_to_input(Bookmark& bookmark) {
    const Loaded& loaded = bookmark.input.loaded;
    default_algorithm(*loaded.puzzle, bookmark.moment);
    if (auto valid = check_usage(*loaded.puzzle, bookmark.moment); !valid) return valid;
    return fit_moment(loaded, bookmark.moment);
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
