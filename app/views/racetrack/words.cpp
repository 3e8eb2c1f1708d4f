#include "app/views/racetrack/view.hpp"

#include <fmt/format.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/racetrack/picture.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

std::string solved_caption(const Frame& frame, const ViewModel& model, const Rules& rules) {
    const MeasuredMap& measured = model.shaded()->measured;
    if (frame.solution() == nullptr) return "Counting the cheats…";
    const auto* count = std::get_if<std::int64_t>(&frame.solution()->answer);
    if (count == nullptr) return "The count was stopped before it began.";
    const std::string total = fmt::format("{}{} at least {}.", frame.solution()->exact ? "" : "So far, ",
                                          counted(*count, "cheat saves", "cheats save"), grouped(rules.minimum));
    const auto& best = findings(*frame.solution()).best;
    if (!best) return fmt::format("{} The honest time is {}.", total, grouped(measured.honest));
    return fmt::format("{} The best, {}, saves {}: {}.", total, name(*best), grouped(best->saving),
                       measured.sum(best->from, best->to));
}

void describe_pair(const Frame& frame, const ViewModel& model, Picture& picture) {
    const MeasuredMap& measured = model.shaded()->measured;
    const Focus& focus = *model.focus();
    const bool counts = measured.counts(focus.from, focus.to, Rules::of(frame.task));
    const std::string pair = frame.as_written(name(Cheat{focus.from, focus.to}));
    if (counts) {
        const Cheat cheat = *model.cheat();
        const Colour colour = colour_of(frame, measured, focus);
        text((focus.reason == Focus::Reason::best ? "Best cheat: " : "Cheat ") + pair, colour, Face::strong);
        field("Honest time", grouped(measured.honest));
        field("From S", grouped(measured.before(cheat.from)), cell_colour::before());
        field("Jumped", grouped(cheat.length()), colour);
        field("To E", grouped(measured.after(cheat.to)), cell_colour::after());
        field("Saves", grouped(cheat.saving), colour);
    } else {
        text(pair + " does not count", theme().cut, Face::strong);
        text(frame.as_written(measured.explain(focus.from, focus.to, Rules::of(frame.task))));
    }
    Camera& camera = picture.camera;
    const bool close = camera.is_close() && !camera.is_held();
    const bool zooms = camera.needs_zoom_for(Board::readable_scale());
    if (zooms && button(close ? "Zoom out" : "Zoom in", Look::plain, 0, icon::search)) camera.look(!close);
    if (counts && focus.reason == Focus::Reason::selected && frame.mode == Mode::watch) {
        if (zooms) same_line_if_fits(button_width("Race this", icon::car));
        if (button("Race this", Look::plain, 0, icon::car))
            frame.act([](Session& open) { open.playback.animate_result(); });
    }
}

void describe_cell(const Frame& frame, const ViewModel& model, Cell cell) {
    const MeasuredMap& measured = model.shaded()->measured;
    const Map& map = *measured.map;
    text((map.is_wall(cell) ? "Wall " : "Cell ") + frame.as_written(name(cell)), theme().text, Face::strong);
    if (!measured.in_play(cell)) {
        hint(map.is_wall(cell) ? "A cheat starts and ends on track." : "No route from S to E can pass here.");
        return;
    }
    field("From S, to E", fmt::format("{}, {}", grouped(measured.before(cell)), grouped(measured.after(cell))));
    const SavingsHistogramPtr savings = model.savings();
    const std::uint32_t cheats = savings ? savings->table.heat[map.place(cell)] : 0;
    if (savings) field("Cheats from here", grouped(cheats));
    hint("Click where the cheat should end.");
    if (cheats > 0 && !frame.spoilers.hidden() && button("Best from here")) {
        const CheatFilter& filter = savings->table.filter;
        frame.select({map.place(cell), map.place(measured.best_from(cell, {filter.length, filter.lowest})->to)});
    }
}

} // namespace

Sentence caption_of(const Frame& frame, const ViewModel& model, const std::optional<SavingRange>& brush) {
    if (!frame.solved) return {};
    if (!model.shaded()) return "Flooding the map…";
    const MeasuredMap& measured = model.shaded()->measured;
    const Rules rules = Rules::of(frame.task);
    if (!measured.has_route()) return "S cannot reach E, so there is no honest time and no answer.";
    if (frame.result_progress && model.highlight() != nullptr) {
        return race_caption(*model.highlight(), race_time(*model.highlight(), *frame.result_progress));
    }
    if (const auto& focus = model.focus(); focus && focus->reason != Focus::Reason::best) {
        return std::string(label_of(frame, *focus)) + measured.explain(focus->from, focus->to, rules);
    }
    if (evidence_of(frame) != nullptr && !evidence_of(frame)->counted.empty()) return frame.evidence_caption;
    if (frame.evidence != nullptr && !model.focus()) return "Nothing on the map is missing or extra.";
    const char* prompt = "Click a cell and then another, to see what that cheat saves.";
    if (!brush || !model.savings()) return secret(solved_caption(frame, model, rules), prompt);
    return secret(fmt::format("{} from {} to {}. Click the histogram to see them all again.",
                              counted(model.savings()->table.count, "cheat saves", "cheats save"),
                              grouped(brush->lowest), grouped(brush->highest)),
                  prompt);
}

void selection_panel(const Frame& frame, const ViewModel& model, Picture& picture) {
    const Map& map = frame.input->as<Map>();
    const Place place = frame.selection.place;
    if (model.focus()) {
        describe_pair(frame, model, picture);
    } else if (model.shaded() && place < map.track.size()) {
        describe_cell(frame, model, map.cell(place));
    }
    if (place == nowhere && frame.mode != Mode::edit) hint("Click a cell, then another, to try a cheat.");
}

void layers_panel(const Frame& frame, Layers& layers) {
    {
        const Disabled disabled(!frame.solved || frame.result_progress || frame.mode == Mode::edit);
        {
            const Disabled behind_jumps(layers.all_cheats && !frame.spoilers.hidden());
            const auto tint = segmented("tint", {"From S", "To E", "Heat"}, static_cast<int>(layers.tint));
            if (tint) layers.tint = static_cast<Tint>(*tint);
        }
        bool drawn = layers.all_cheats || !frame.solved;
        if (!frame.spoilers.hidden() && checkbox("All cheats as jumps", drawn)) layers.all_cheats = drawn;
    }
    if (!frame.spoilers.hidden()) checkbox("Best cheat", layers.best);
    checkbox("Distances in cells", layers.numbers);
}

} // namespace searchlight::racetrack
