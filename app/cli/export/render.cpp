#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "app/cli/drawing.hpp"
#include "app/cli/progress.hpp"
#include "app/model/app_model.hpp"
#include "app/platform/offscreen.hpp"
#include "app/shell/export/animation.hpp"
#include "app/views/registry.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

#include "solvers/text/text.hpp"

namespace searchlight::cli {
namespace {

constexpr int smallest_side = 16;
constexpr int largest_side = 8192;

bool has_events(const Call& call) { return call.has("events") || !call.program.empty(); }
std::string log_name(const Call& call) { return call.text("events").value_or("<output>"); }

void read_size(const Call& call, shell::ExportOptions& options) {
    const auto size = call.text("size");
    if (!size) return;
    const std::size_t cross = size->find_first_of("xX");
    const auto side = [](std::string_view text) {
        const std::int64_t pixels = parse_number(text).value_or(0);
        return pixels >= smallest_side && pixels <= largest_side ? static_cast<int>(pixels) : 0;
    };
    options.width = side(size->substr(0, cross));
    options.height = cross == std::string::npos ? 0 : side(size->substr(cross + 1));
    if (options.width == 0 || options.height == 0) {
        bad_usage(fmt::format("--size is '{}'; write it as 1280x720, each side from {} to {}", printable(*size),
                              smallest_side, largest_side));
    }
}

shell::ExportOptions read_options(const Call& call) {
    shell::ExportOptions options{.output = *call.text("output")};
    const auto format = picture_format(options.output);
    if (!format) bad_usage("the name after -o must end in .png, .gif or .mp4");
    read_size(call, options);
    options.light = call.choice("theme", {"dark", "light"}) == "light";
    options.bare = call.has("bare");
    options.result = call.has("result");
    if (call.has("title")) options.title = printable(*call.text("title"));
    options.from = call.number("from", 0, never).value_or(options.from);
    options.to = call.number("to", 0, never).value_or(options.to);
    options.seconds = call.seconds("seconds", 3600).value_or(options.seconds);
    if (format == PictureFormat::png) {
        call.forbid({"from", "to", "seconds", "result"}, "for a .png, which takes --step");
    } else {
        call.forbid({"step"}, "for an animation, which takes --from and --to");
    }
    if (options.result) call.forbid({"from", "to", "events"}, "with --result, which shows no steps");
    if (options.bare) call.forbid({"title"}, "with --bare");
    if (options.result && !call.program.empty()) bad_usage("--result shows no steps, so it needs no program");
    if (!has_events(call)) call.forbid({"order", "fields", "colour"}, "without --events");
    if (options.from > options.to) bad_usage("--from is after --to");
    return options;
}

Document open(const Call& call, const Request& request) {
    OpenOptions open_options = open_options_of(call, request);
    open_options.suggest = false;
    const auto number = call.number("stop", 1, never);
    open_options.bookmark = static_cast<std::size_t>(number.value_or(1) - 1);
    auto document = open_source(source_of(request), call.puzzles, open_options);
    if (!document && document.error().usage) bad_usage(document.error().diagnostic.cause);
    if (!document) request.fail(document.error().diagnostic);
    if (const auto count = std::ssize(document->bookmarks); number > count) {
        bad_usage(fmt::format("there is no bookmark {}: {} has {}", grouped(*number), request.name(),
                              count == 0 ? "none" : grouped(count)));
    }
    for (const auto& warning : document->loaded.warnings) call.streams.err << warning.message(request.name()) + '\n';
    request.protect_input(*call.text("output"), document->path);
    for (const Bookmark& bookmark : document->bookmarks)
        request.protect_input(*call.text("output"), bookmark.input.path);
    if (const auto log = call.text("events")) request.protect_input(*call.text("output"), *log);
    for (const auto& named : Program{call.program, std::filesystem::current_path()}.named_paths())
        request.protect_input(*call.text("output"), named);
    const Moment& moment = document->moment;
    request.forbid_unread_parameters(*document->loaded.puzzle,
                                     {has_events(call) ? "" : moment.algorithm, moment.compared});
    if (call.has("step")) {
        document->moment.step = call.text("step") == "end" ? never : call.number("step", 0, never);
        document->moment.result_progress.reset();
    }
    return std::move(*document);
}

// A bookmark brings its words, and for an animation what it plays. The command's own options come first.
void follow_bookmark(const Call& call, const Annotation& annotation, const Moment& moment,
                     shell::ExportOptions& options) {
    if (!options.title && !annotation.title.empty()) options.title = annotation.title;
    options.note = annotation.note;
    if (picture_format(options.output) == PictureFormat::png) return;
    if (call.has("from") || call.has("to") || call.has("result") || has_events(call)) return;
    options.result = annotation.then == Annotation::Then::animate_result;
    options.from = options.result ? 0 : moment.step.value_or(0);
    if (annotation.then == Annotation::Then::play_on) options.to = std::max(annotation.last_step, options.from);
}

// A poster has one subject, so a comparison, a bookmark with its note and a choice of views are lessons.
shell::Style read_style(const Call& call, const Document& document, bool is_animation) {
    const bool compared = !document.moment.compared.empty() || (has_events(call) && call.has("algorithm"));
    if (!call.has("style"))
        return is_animation && !compared && document.bookmarks.empty() && !call.has("views") ? shell::Style::poster
                                                                                             : shell::Style::lesson;
    if (call.choice("style", {"poster", "lesson"}) == "lesson") return shell::Style::lesson;
    if (compared) bad_usage("a poster shows one search; draw a comparison with --style lesson");
    call.forbid({"views"}, "with --style poster, which has one subject");
    return shell::Style::poster;
}

// The search that makes the best poster, unless the command or a workspace has said which search it means.
void choose_poster_part(const Call& call, Document& document) {
    const auto is_given = [&](const char* option) { return call.has(option); };
    if (std::ranges::any_of(std::array{"part", "algorithm", "from", "to", "step", "result"}, is_given) ||
        has_events(call) || document.is_workspace)
        return;
    if (document.moment.overrides != Overrides()) return; // under other rules, that search may never end
    document.moment.part = make_view(*document.loaded.puzzle)->traits.poster_part;
}

std::vector<std::string> read_views(const Call& call, const ui::View& view) {
    const auto given = call.text("views");
    if (!given) return {};
    std::vector<std::string_view> known;
    known.reserve(view.traits.export_views.size());
    for (const ui::ExportView& offered : view.traits.export_views) known.push_back(offered.name);
    if (known.empty()) call.forbid({"views"}, "for this picture, which is one piece");
    std::vector<std::string> views;
    for (const std::string_view word : split(*given, ',')) views.emplace_back(trim(word));
    if (views.empty() || !std::ranges::all_of(views, [&](auto& name) { return std::ranges::count(known, name) > 0; }))
        bad_usage(fmt::format("--views is '{}'; this puzzle has {}", printable(*given), fmt::join(known, ",")));
    return views;
}

// The limit of a search that stands at its last step, if any.
Stop stop_reached(const Playback& playback) {
    for (const auto& run : playback.runs()) {
        if (run->index()->stop != Stop::none && run->run()->position() == run->total()) return run->index()->stop;
    }
    return Stop::none;
}

// In a comparison, the steps count on through those that the second algorithm has left when the first ends.
void require_step(const Playback& playback, std::int64_t step) {
    const bool complete =
        std::ranges::all_of(playback.runs(), [](const auto& run) { return run->index()->complete(); });
    const std::int64_t last = complete ? playback.total() : never;
    if (step != never && step > last)
        bad_usage(fmt::format("there is no step {}: this search has {}", grouped(step), grouped(last)));
}

// Reports a limit that cut the picture short. One that only left the total at "at least N steps" is not reported.
Exit report_limits(const Call& call, const Session& session, bool drew_steps) {
    const Playback& playback = session.playback;
    const Stop answer_stop = playback.solved() ? session.answers.of(session.task().part)->stop : Stop::none;
    if (answer_stop != Stop::none) {
        call.note(
            fmt::format("the search stopped at its {} limit, so the picture shows a bound", stop_name(answer_stop)));
        return Exit::limit;
    }
    const Stop step_stop = drew_steps ? stop_reached(playback) : Stop::none;
    if (step_stop == Stop::none) return Exit::done;
    call.note(fmt::format("the search stopped at its {} limit after {}, so no later step is drawn",
                          stop_name(step_stop), counted(playback.total(), "step")));
    return Exit::limit;
}

// The session has by now refused the trace, or taken on its part and parameters and with that forgotten its step.
void settle_on_trace(const Call& call, const Request& request, const Document& document, shell::Scene& scene) {
    if (const auto& alert = scene.model.alert()) require(std::unexpected(alert->refusal.diagnostic), log_name(call));
    Session& session = *scene.model.session();
    require_task_of_trace(request, session.task());
    if (document.moment.step) session.playback.go_to(*document.moment.step);
    if (const auto settled = scene.settle(); !settled) throw std::runtime_error(settled.error().cause);
}

Exit run_render(const Call& call) {
    const Request request(call);
    request.forbid_options_without_file();
    if (!request.file && !has_events(call)) bad_usage("give your input as FILE, or else events with --events");
    // Drawing has a time limit only if the user gave one. Searches then get half of it, to leave time to draw.
    const bool timed = call.has("time-limit");
    if (timed) request.enforce_time_limit();
    shell::ExportOptions options = read_options(call);
    Document document = open(call, request);
    options.style = read_style(call, document, picture_format(options.output) != PictureFormat::png);
    if (options.style == shell::Style::poster) choose_poster_part(call, document);
    const std::vector<Bookmark> bookmarks = std::exchange(document.bookmarks, {});
    const Annotation annotation = bookmarks.empty() ? Annotation() : bookmarks[document.shown_bookmark].annotation;
    if (!bookmarks.empty()) follow_bookmark(call, annotation, document.moment, options);
    const bool still = picture_format(options.output) == PictureFormat::png;

    const auto context = platform::Offscreen::create();
    if (!context) throw std::runtime_error(context.error().cause);
    Workers workers;
    AppModel model(workers, call.puzzles);
    model.budget = request.budget;
    if (timed) model.budget.seconds /= 2;
    model.settings.no_spoilers = call.has("no-spoilers");
    model.adopt(document);
    Session& session = *model.session();
    session.answers.drop(3 - session.task().part);
    Prediction& prediction = model.lesson.prediction;
    prediction.set_on(still && annotation.then == Annotation::Then::predict && !has_events(call));
    shell::Scene scene(model, make_view, shell::use_for(options.style));
    scene.refresh();
    options.views = read_views(call, scene.view());
    {
        const ProgressBar progress(call.streams, "Searching");
        if (const auto settled = scene.settle(); !settled) throw std::runtime_error(settled.error().cause);
        if (model.feed.log()->text().origin || model.alert()) settle_on_trace(call, request, document, scene);
    }
    if (prediction.stage() == Prediction::Stage::asking)
        options.note = trim(fmt::format("{} {}", annotation.note, prediction.choice().question));
    const events::CheckedLog* log = session.playback.log();
    const Exit ending = log != nullptr ? report_log(call, *log, printable(log_name(call))) : Exit::done;
    {
        ProgressBar progress(call.streams, "Drawing");
        require_step(session.playback, call.has("step") ? *document.moment.step : options.from);
        const auto report = [&, reported = -1](float share) mutable {
            const int percent = static_cast<int>(share * 100);
            if (std::exchange(reported, percent) == percent) return;
            progress.show(fmt::format("Drawing, {}%", percent));
            if (call.has("progress")) call.streams.out << percent << '\n' << std::flush;
        };
        require(shell::render_animation(scene, options, report), options.output.string());
    }
    if (model.notice()) call.note(model.notice()->text);
    if (ending != Exit::done) return ending;
    return report_limits(call, session, still ? document.moment.step.has_value() : !options.result);
}

} // namespace

Command render_command() {
    Command command{
        "render",
        "Draw an input or a workspace as a picture or an animation, with no display",
        TakesFile::optional,
        {{"output", "OUT", "A .png, .gif or .mp4", true, 'o'},
         {"step", "N|end", "The step that a PNG shows; by default the solved picture"},
         {"stop", "N", "The bookmark of a workspace to draw, from 1, with its title and note"},
         {"style", "poster|lesson",
          "For a feed, or with legend and caption; an animation of an input is a poster by default"},
         {"title", "TEXT", "By default the puzzle's name, or its year, day and part"},
         {"views", "A,B", "Which to include: map,close-up; rooms,hash,tree; or cave,matrix,tree,schedule"},
         {"size", "WxH", "In pixels; by default as suits the puzzle and the format"},
         {"from", "N", "The animation's first step"},
         {"to", "N", "Its last step"},
         {"seconds", "S", "Its length; 15 by default"},
         {"result", "", "Animate the result: the cheat race, the vault walk or the agents' plan"},
         {"bare", "", "The picture alone, without title, legend, caption and counters"},
         {"theme", "dark|light", "Dark by default"},
         {"no-spoilers", "", "Hide the answer and the best routes"},
         {"progress", "", "Print each percentage reached on standard output; 100 once the file is written"}},
        run_render,
        true};
    std::ranges::move(event_options(), std::back_inserter(command.options));
    return command;
}

} // namespace searchlight::cli
