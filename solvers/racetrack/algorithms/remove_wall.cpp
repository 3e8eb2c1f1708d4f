// Remove a wall: each wall with track on two opposite sides is opened, and the race is flooded again. This counts
// walls, not pairs of cells. The two agree on an official map, but in general one wall can serve several cheats,
// and a cheat can turn a corner inside a wall.
#include <fmt/format.h>

#include "solvers/racetrack/algorithms/search.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

class RemoveWall final : public RacetrackSearch {
public:
    RemoveWall(std::shared_ptr<const MeasuredMap> measured, const Rules& rules)
        : RacetrackSearch(
              std::move(measured), rules, "wall",
              {"Open each wall", "Each thin wall is opened in turn, and a new flood times the race through it."},
              {{"for wall with track on two sides:", {}},
               {"  open the wall", {kind::open}},
               {"  time = flood from S to E", {kind::spread}},
               {"  if honest - time < minimum:", {}},
               {"    continue", {kind::too_little}},
               {"  count += 1", {kind::cheat}}}) {
        if (!measured_->has_route()) return;
        for (int y = 0; y < map().height; ++y) {
            for (int x = 0; x < map().width; ++x) {
                if (is_thin_wall({x, y})) walls_.emplace_back(x, y);
            }
        }
    }

    // A cheat is found with the verdict on the wall that it passes, and a wall when it is opened.
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override {
        if (selection.other == nowhere) return RacetrackSearch::discovers(step, selection);
        if (step.kind != kind::cheat && step.kind != kind::too_little) return false;
        const Cell wall = map().cell(step.place);
        return manhattan(wall, map().cell(selection.place)) == 1 && manhattan(wall, map().cell(selection.other)) == 1;
    }

private:
    [[nodiscard]] SearchState initial() const override { return {.opens_walls = true}; }

    [[nodiscard]] Steps run(SearchState& state) const override {
        const auto report = [&state](Flood::Action action) -> std::optional<Step> {
            if (action != Flood::Action::expanded) return std::nullopt;
            state.note_queue();
            return scan_step(state, kind::spread, state.flood.current.place, state.flood.current.distance);
        };
        co_yield flood_from_both_ends(state);
        for (; state.outer < walls_.size(); ++state.outer) {
            if (!state.inside) {
                co_yield checkpoint;
                state.from = walls_[state.outer];
                state.inside = true;
                state.flood.begin(map().count(), map().place(map().start));
                co_yield scan_step(state, kind::open, map().place(state.from), 0);
            }
            co_yield flood_track(state.flood, report, map().place(state.from), map().place(map().end));
            co_yield judge_wall(state);
            state.inside = false;
        }
        state.flood = {};
        co_yield finish(state);
    }

    [[nodiscard]] bool is_thin_wall(Cell cell) const {
        const auto between = [&](Cell move) { return map().is_track(cell + move) && map().is_track(cell - move); };
        return map().is_wall(cell) && (between({1, 0}) || between({0, 1}));
    }

    Step judge_wall(SearchState& state) const {
        const int saving = measured_->honest - state.flood.current.distance;
        const bool counts = saving >= rules_.minimum;
        ++state.tried;
        if (counts) state.tally.add(best_through(state.from));
        Step step = scan_step(state, counts ? kind::cheat : kind::too_little, map().place(state.from), saving);
        step.extra = rules_.length;
        return step;
    }

    [[nodiscard]] Cheat best_through(Cell wall) const {
        Tally through;
        for (const Cell in : directions) {
            for (const Cell out : directions) {
                if (!measured_->in_play(wall + in) || !measured_->in_play(wall + out)) continue;
                through.consider(measured_->cheat(wall + in, wall + out));
            }
        }
        return *through.best;
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        if (step.phase != phase::scan || !measured_->has_route()) return RacetrackSearch::describe(state, step);
        const std::string wall = name(state.from);
        switch (step.kind) {
            case kind::open:
                return fmt::format("Open the wall at {} and flood from S again.", wall);
            case kind::spread:
                return fmt::format("With {} open, {} is {} from S.", wall, name(map().cell(step.place)),
                                   counted(step.value, "move"));
            case kind::result:
                return fmt::format("Done: {} at least {}, of {} tried.",
                                   counted(step.value, "wall saves", "walls save"), grouped(rules_.minimum),
                                   grouped(state.tried));
            default:
                return fmt::format("Opening {} {}: {} honest - {} through it. {}", wall, describe_saving(step.value),
                                   grouped(measured_->honest), grouped(measured_->honest - step.value),
                                   step.kind == kind::cheat
                                       ? "It counts."
                                       : fmt::format("The minimum saving is {}.", grouped(rules_.minimum)));
        }
    }

    std::vector<Cell> walls_;
};

} // namespace

std::shared_ptr<const Search> remove_wall(const InputPtr& input, const Task& task, const Limits& limits) {
    return make_search<RemoveWall>(input, task, limits);
}

} // namespace searchlight::racetrack
