#include "app/views/racetrack/words.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/racetrack/race.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

std::string solved_caption(const Stage& stage, const Facts& facts, const Rules& rules) {
    const Course& course = facts.atlas()->course;
    if (!stage.spoilers) return "Click a cell and then another, to see what that cheat saves.";
    if (stage.solution == nullptr) return "Counting the cheats…";
    const auto* count = std::get_if<std::int64_t>(&stage.solution->answer);
    if (count == nullptr) return "The count was stopped before it began.";
    const std::string total = fmt::format("{}{} at least {}.", stage.solution->exact ? "" : "So far, ",
                                          counted(*count, "cheat saves", "cheats save"), grouped(rules.minimum));
    const auto& best = findings(*stage.solution).best;
    if (!best) return fmt::format("{} The honest time is {}.", total, grouped(course.honest));
    return fmt::format("{} The best, {}, saves {}: {}.", total, name(*best), grouped(best->saving),
                       course.sum(best->from, best->to));
}

void describe_pair(const Stage& stage, const Facts& facts, Picture& picture) {
    const Course& course = facts.atlas()->course;
    const Focus& focus = *facts.focus();
    const Verdict verdict = course.verdict(focus.from, focus.to, Rules::of(stage.session.task()));
    const std::string pair = name(Cheat{focus.from, focus.to});
    if (verdict.counts()) {
        const Cheat cheat = *facts.cheat();
        text((focus.reason == Focus::Reason::best ? "Best cheat: " : "Cheat ") + pair, theme().found, Face::strong);
        field("Honest time", grouped(course.honest));
        field("With the cheat", fmt::format("{} + {} + {}", grouped(course.before(cheat.from)), grouped(cheat.length()),
                                            grouped(course.after(cheat.to))));
        field("Saves", grouped(cheat.saving), theme().found);
    } else {
        text(pair + " does not count", theme().cut, Face::strong);
        text(verdict.sentence);
    }
    if (button("Zoom in", Look::plain, 0, icon::search)) picture.zoom_to(focus);
    if (verdict.counts() && focus.reason == Focus::Reason::selected && stage.session.mode() == Mode::watch) {
        same_line_if_fits(button_width("Race this", icon::car));
        if (button("Race this", Look::plain, 0, icon::car)) stage.act([](Session& open) { open.playback.play_tour(); });
    }
}

void describe_cell(const Stage& stage, const Facts& facts, Cell cell) {
    const Course& course = facts.atlas()->course;
    const Map& map = *course.map;
    text((map.is_wall(cell) ? "Wall " : "Cell ") + name(cell), theme().text, Face::strong);
    if (!course.in_play(cell)) {
        hint(map.is_wall(cell) ? "A cheat starts and ends on track." : "No route from S to E can pass here.");
        return;
    }
    field("From S, to E", fmt::format("{}, {}", grouped(course.before(cell)), grouped(course.after(cell))));
    const Tally* tally = facts.from_selected();
    if (tally != nullptr) field("Cheats from here", grouped(tally->count));
    hint("Click where the cheat should end.");
    if (tally != nullptr && tally->best && stage.spoilers && button("Best from here")) {
        stage.select({map.place(cell), map.place(tally->best->to)});
    }
}

} // namespace

std::string caption_of(const Stage& stage, const Facts& facts, const std::optional<SavingRange>& brush) {
    if (!stage.solved) return {};
    if (!facts.atlas()) return "Flooding the map…";
    const Course& course = facts.atlas()->course;
    const Rules rules = Rules::of(stage.session.task());
    if (!course.has_route()) return "S cannot reach E, so there is no honest time and no answer.";
    if (stage.tour && facts.highlight() != nullptr) {
        return race_caption(*facts.highlight(), race_time(*facts.highlight(), *stage.tour));
    }
    if (const auto& focus = facts.focus(); focus && focus->reason != Focus::Reason::best) {
        return std::string(focus->label()) + course.verdict(focus->from, focus->to, rules).sentence;
    }
    if (stage.exhibit != nullptr && !facts.focus()) return "Nothing on the map is missing or extra.";
    if (brush && facts.census() && stage.spoilers) {
        return fmt::format("{} from {} to {}. Click the histogram to see them all again.",
                           counted(facts.census()->survey.count, "cheat saves", "cheats save"), grouped(brush->lowest),
                           grouped(brush->highest));
    }
    return solved_caption(stage, facts, rules);
}

void selection_panel(const Stage& stage, const Facts& facts, Picture& picture) {
    const Map& map = stage.session.input()->as<Map>();
    const Place place = stage.session.selection().place;
    if (facts.focus()) {
        describe_pair(stage, facts, picture);
    } else if (facts.atlas() && place < map.track.size()) {
        describe_cell(stage, facts, map.cell(place));
    }
    if (place == nowhere && stage.session.mode() != Mode::edit) hint("Click a cell, then another, to try a cheat.");
}

void layers_panel(const Stage& stage, Layers& layers) {
    {
        const Disabled disabled(!stage.solved || stage.tour || stage.session.mode() == Mode::edit);
        const auto tint = segmented("tint", {"From S", "To E", "Heat"}, static_cast<int>(layers.tint));
        if (tint) layers.tint = static_cast<Tint>(*tint);
    }
    if (stage.spoilers) checkbox("Best cheat", layers.best);
    checkbox("Distances in cells", layers.numbers);
    checkbox("Close-up", layers.close_up);
}

} // namespace searchlight::racetrack
