#include <fmt/format.h>

#include <ostream>

#include "app/cli/drawing.hpp"
#include "app/cli/progress.hpp"
#include "app/io/interrupt.hpp"
#include "app/platform/offscreen.hpp"
#include "app/shell/film.hpp"
#include "app/views/registry.hpp"
#include "solvers/core/encoding.hpp"
#include "solvers/core/words.hpp"

namespace searchlight::cli {
namespace {

constexpr int smallest_side = 16;
constexpr int largest_side = 8192;

void read_size(const Call& call, shell::FilmPlan& plan) {
    const auto size = call.text("size");
    if (!size) return;
    const std::size_t cross = size->find_first_of("xX");
    const auto side = [](std::string_view text) {
        const std::int64_t pixels = parse_number(text).value_or(0);
        return pixels >= smallest_side && pixels <= largest_side ? static_cast<int>(pixels) : 0;
    };
    plan.width = side(size->substr(0, cross));
    plan.height = cross == std::string::npos ? 0 : side(size->substr(cross + 1));
    if (plan.width == 0 || plan.height == 0) {
        bad_usage(fmt::format("--size is '{}'; write it as 1280x720, each side from {} to {}", printable(*size),
                              smallest_side, largest_side));
    }
}

shell::FilmPlan read_plan(const Call& call) {
    shell::FilmPlan plan{.output = *call.text("output")};
    const auto format = picture_format(plan.output);
    if (!format) bad_usage("the name after -o must end in .png, .gif or .mp4");
    read_size(call, plan);
    plan.light = call.choice("theme", {"dark", "light"}) == "light";
    plan.bare = call.has("bare");
    plan.result = call.has("result");
    plan.from = call.number("from", 0, never).value_or(plan.from);
    plan.to = call.number("to", 0, never).value_or(plan.to);
    plan.seconds = call.seconds("seconds", 3600).value_or(plan.seconds);
    const bool ranged = call.has("from") || call.has("to");
    if (format == PictureFormat::png && (ranged || plan.result || call.has("seconds"))) {
        bad_usage("--from, --to, --seconds and --result are for a .gif or an .mp4; a .png takes --step");
    }
    if (format != PictureFormat::png && call.has("step"))
        bad_usage("--step is for a .png; an animation takes --from and --to");
    if (plan.result && ranged) bad_usage("--from and --to are steps of the search, so they do not go with --result");
    if (plan.from > plan.to) bad_usage("--from is after --to");
    return plan;
}

Opening open(const Call& call, const Request& request) {
    Wishes wishes = wishes_of(request);
    wishes.suggest = false;
    auto opening = open_source(source_of(request), call.puzzles, wishes);
    if (!opening && opening.error().usage) bad_usage(opening.error().diagnostic.cause);
    if (!opening) request.fail(opening.error().diagnostic);
    for (const auto& warning : opening->loaded.warnings) call.streams.err << warning.message(request.name()) + '\n';
    if (call.has("step")) opening->bookmark.step = call.text("step") == "end" ? never : call.number("step", 0, never);
    return std::move(*opening);
}

// The limit that cut short what the picture shows, if any.
Stop stop_of(const Session& session) {
    for (const auto& lane : session.playback.lanes()) {
        if (lane->index() != nullptr && lane->index()->stop != Stop::none) return lane->index()->stop;
    }
    const Solution* solution = session.answers.of(session.task().part);
    return solution != nullptr ? solution->stop : Stop::none;
}

Exit run(const Call& call) {
    const Request request(call);
    const shell::FilmPlan plan = read_plan(call);
    request.protect_input(plan.output.string());
    const Opening opening = open(call, request);

    // Stops on a signal, and at a time limit that the user gave; searches get half of it, to leave time to draw.
    const Interrupt interrupt;
    std::stop_source stop;
    const std::stop_callback on_signal(interrupt.token(), [&] { stop.request_stop(); });
    const auto context = platform::Offscreen::create();
    if (!context) throw Failure(Exit::failed, "searchlight: " + context.error().cause);
    Workers workers;
    Model model(workers, call.puzzles);
    model.time_limit = request.time_limit ? *request.time_limit / 2 : default_time_limit;
    model.settings.no_spoilers = call.has("no-spoilers");
    model.adopt(opening);
    Session& session = *model.session();
    session.answers.drop(3 - session.task().part);
    shell::Scene scene(model, make_view);

    Result<void> made;
    {
        Progress progress(call.streams, "Searching");
        scene.settle(stop.get_token());
        if (model.notice() && model.notice()->problem)
            throw Failure(Exit::failed, "searchlight: " + model.notice()->text);
        const std::int64_t first = call.has("step") ? *opening.bookmark.step : plan.from;
        if (first != never && first > session.playback.total() && stop_of(session) == Stop::none &&
            !stop.stop_requested()) {
            bad_usage(fmt::format("there is no step {}: this search has {}", grouped(first),
                                  grouped(session.playback.total())));
        }
        made = shell::make_film(scene, plan, stop.get_token(), [&, told = -1](float share) mutable {
            if (request.time_limit && share < 1 && request.limits.expired()) stop.request_stop();
            const int percent = static_cast<int>(share * 100);
            if (std::exchange(told, percent) == percent) return;
            progress.show(fmt::format("Drawing, {}%", percent));
            if (call.has("progress")) call.streams.out << percent << '\n' << std::flush;
        });
    }
    if (!made && stop.stop_requested() && !interrupt.token().stop_requested()) {
        call.note("nothing was written");
        return request.conclude(Stop::time);
    }
    require(made, plan.output.string());
    if (stop_of(session) == Stop::none) return Exit::done;
    call.note(
        fmt::format("the search stopped at its {} limit, so the picture shows a bound", stop_name(stop_of(session))));
    return Exit::limit;
}

} // namespace

Command render_command() {
    return {"render",
            "Draw an input or a workspace as a picture or an animation, with no display",
            TakesFile::required,
            {{"output", "OUT", "A .png, .gif or .mp4", true, 'o'},
             {"step", "N|end", "The step that a PNG shows; by default the solved picture"},
             {"size", "WxH", "In pixels; by default as suits the puzzle and the format"},
             {"from", "N", "The animation's first step"},
             {"to", "N", "Its last step"},
             {"seconds", "S", "Its length; 15 by default"},
             {"result", "", "Animate the result: the cheat race, the vault walk or the agents' tour"},
             {"bare", "", "The picture alone, without title, legend, caption and counters"},
             {"theme", "dark|light", "Dark by default"},
             {"no-spoilers", "", "Hide the answer and the best routes"},
             {"progress", "", "Print each percentage reached on standard output"}},
            run};
}

} // namespace searchlight::cli
