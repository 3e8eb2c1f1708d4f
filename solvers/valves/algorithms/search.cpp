#include "solvers/valves/algorithms/search.hpp"

#include "solvers/valves/algorithms/distances.hpp"
#include "solvers/valves/algorithms/sentences.hpp"

namespace searchlight::valves {
namespace {

// In the order of Kind.
std::vector<KindInfo> kinds() {
    using enum TreeAction;
    return {
        {.name = "pivot", .item = true},
        {.name = "shorten", .role = Role::frontier, .value = "ways"},
        {.name = "flood", .item = true},
        {.name = "reach", .role = Role::frontier, .value = "distance"},
        {.name = "keep", .role = Role::done, .item = true, .value = "rate"},
        {.name = "drop", .role = Role::cut, .value = "rate"},
        {.name = "begin", .item = true, .tree = open},
        {.name = "open", .item = true, .tree = open, .value = "pressure", .extra = "left"},
        {.name = "hand-over",
         .role = Role::frontier,
         .item = true,
         .tree = open,
         .value = "pressure",
         .extra = "agent"},
        {.name = "cut", .role = Role::cut, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "mirror", .role = Role::cut, .tree = leaf, .value = "bound", .extra = "pressure"},
        {.name = "back", .role = Role::done, .tree = close, .value = "pressure", .extra = "nodes"},
        {.name = "record", .role = Role::found, .find = true, .value = "pressure", .extra = "gain"},
        {.name = "store", .role = Role::frontier, .value = "pressure", .extra = "before"},
        {.name = "sort", .item = true, .value = "sets"},
        {.name = "pick", .item = true, .value = "pressure", .extra = "set"},
        {.name = "overlap", .role = Role::cut, .value = "pressure", .extra = "set"},
        {.name = "enough", .role = Role::done, .value = "bound", .extra = "set"},
        {.name = "done", .role = Role::done, .value = "pressure"},
    };
}

} // namespace

CaveSearch::CaveSearch(CavePtr cave, const Rules& rules, const std::vector<CodeLine>& lines, bool combines)
    : cave_(std::move(cave)),
      rules_(rules),
      script_{.phases = {"distances", "collapse", "search"},
              .kinds = kinds(),
              .code = survey_code(*cave_),
              .item = "route",
              .best = "pressure"} {
    if (combines) script_.phases.emplace_back("combine");
    script_.code.insert(script_.code.end(), lines.begin(), lines.end());
}

bool CaveSearch::discovers(const Step& step, const Selection& selection) const {
    if (selection.node != no_node) return step.node == selection.node;
    // A flowing valve is found when it is first opened, and any other when it is dropped.
    return step.place == selection.place && (kind_of(step) == Kind::open || kind_of(step) == Kind::drop);
}

Progress CaveSearch::initial() const {
    return {.survey = first_survey(*cave_, rules_.start), .best = idle_plan(rules_), .settled = idle_plan(rules_)};
}

std::string CaveSearch::describe(const Progress& progress, const Step& step) const {
    return kind_of(step) == Kind::done ? conclusion(progress) : narrate(*cave_, rules_, progress, step);
}

Inspection CaveSearch::show(const Progress& progress) const { return inspect_progress(*cave_, rules_, progress); }

Solution CaveSearch::result(const Progress& progress) const { return solution_of(cave_, rules_, progress.best); }

std::optional<Frame> CaveSearch::opening(const Progress& progress, int valve) {
    Frame frame = progress.stack.back();
    frame.left -= progress.network->cost(frame.at, valve);
    if (has(frame.open, valve) || frame.left <= 0) return std::nullopt;
    const std::int64_t gain = progress.network->rates[valve] * frame.left;
    frame.open |= only(valve);
    frame.pressure += gain;
    frame.share += gain;
    frame.at = valve;
    frame.next = 0;
    return frame;
}

Frame CaveSearch::handing_over(const Progress& progress) const {
    const Frame& top = progress.stack.back();
    return {.open = top.open,
            .pressure = top.pressure,
            .ceiling = top.share,
            .agent = top.agent + 1,
            .at = progress.network->start(),
            .left = rules_.minutes};
}

Step CaveSearch::survey(Progress& progress) const { return survey_step(*cave_, rules_, progress); }

Step CaveSearch::begin(Progress& progress) const {
    progress.phase = Phase::search;
    progress.stack.push_back({.node = progress.nodes++, .at = progress.network->start(), .left = rules_.minutes});
    return stamped(progress, Kind::begin, {.place = rules_.start, .node = 0});
}

Step CaveSearch::enter(Progress& progress, Frame frame) {
    const Network& network = *progress.network;
    const Frame& top = progress.stack.back();
    const bool hands_over = frame.agent != top.agent;
    frame.node = progress.nodes++;
    const Step step{.place = network.places[frame.at],
                    .other = network.places[top.at],
                    .node = frame.node,
                    .parent = top.node,
                    .value = frame.pressure,
                    .extra = hands_over ? frame.agent : frame.left};
    progress.stack.push_back(frame);
    return stamped(progress, hands_over ? Kind::hand_over : Kind::open, step);
}

Step CaveSearch::cut(Progress& progress, Kind why, const Frame& frame, std::int64_t bound) {
    const Network& network = *progress.network;
    const Frame& top = progress.stack.back();
    ++progress.cuts;
    return stamped(progress, why,
                   {.place = frame.agent == top.agent ? network.places[frame.at] : nowhere,
                    .other = network.places[top.at],
                    .node = progress.nodes++,
                    .parent = top.node,
                    .value = bound,
                    .extra = frame.pressure});
}

Step CaveSearch::back(Progress& progress) {
    const Frame frame = progress.stack.back();
    progress.stack.pop_back();
    return stamped(progress, Kind::back,
                   {.place = progress.network->places[frame.at],
                    .node = frame.node,
                    .value = frame.pressure,
                    .extra = progress.nodes - frame.node});
}

Step CaveSearch::record(Progress& progress) const {
    const std::int64_t before = progress.best.pressure;
    progress.best = trying(progress, rules_);
    Step step{.value = progress.best.pressure, .extra = progress.best.pressure - before};
    if (!progress.stack.empty()) {
        step.place = progress.network->places[progress.stack.back().at];
        step.node = progress.stack.back().node;
    }
    return stamped(progress, Kind::record, step);
}

Step CaveSearch::finish(Progress& progress) {
    progress.done = true;
    return stamped(progress, Kind::done, {.value = progress.best.pressure});
}

} // namespace searchlight::valves
