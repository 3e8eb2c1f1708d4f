#include "app/model/session.hpp"

#include <algorithm>

#include "solvers/engine/shared_results.hpp"

namespace searchlight {
namespace {

constexpr std::size_t undo_bytes = std::size_t{256} << 20;

// Moves the breakpoints of one kind out into `leaving`, and those of `returning` in.
void exchange_breakpoints(Playback& playback, Breakpoint::On on, std::vector<Breakpoint>& leaving,
                          std::vector<Breakpoint>& returning) {
    std::vector<Breakpoint> active;
    for (const Breakpoint& breakpoint : playback.breakpoints())
        (breakpoint.on == on ? leaving : active).push_back(breakpoint);
    std::ranges::move(std::exchange(returning, {}), std::back_inserter(active));
    playback.set_breakpoints(std::move(active));
}

} // namespace

Session::Session(Workers& workers, const Document& document, const SearchBudget& budget, std::uint64_t& last_revision)
    : playback(workers),
      answers(workers),
      algorithm_table(workers),
      tab(document.moment.tab),
      workers_(workers),
      budget_{budget.seconds, budget.memory, std::make_shared<SharedResults>()},
      setup_({document.loaded.input, document.moment.overrides}),
      question_{.puzzle = document.loaded.puzzle},
      part_(document.moment.part),
      algorithm_(document.moment.algorithm),
      compared_(document.moment.compared),
      last_revision_(last_revision) {
    ask();
    selection_ = document.moment.selection;
    playback.set_breakpoints(document.moment.breakpoints);
    playback.set_speed(document.moment.speed);
    if (document.moment.result_progress) playback.set_result_progress(*document.moment.result_progress);
    if (document.moment.step) playback.go_to(*document.moment.step);
}

void Session::update(double now, Clock::time_point deadline) {
    answers.update();
    algorithm_table.update();
    playback.update(now, deadline);
    if (playback.runs()[0]->take_restart()) search_revision_ = ++last_revision_;
}

void Session::stop_work() {
    answers.stop();
    algorithm_table.stop();
    playback.stop_work();
}

bool Session::working() const {
    return answers.working() || playback.indexing() || playback.jumping() || algorithm_table.working();
}

void Session::set_part(int part) {
    part_ = part;
    ask();
}

Result<void> Session::set_algorithm(std::string_view name) {
    if (name == algorithm_ && !stand_in_) return {};
    if (auto valid = puzzle().validate(task(), name); !valid) return valid;
    if (compared_ == name) compared_ = name == algorithm_ ? "" : algorithm_;
    switch_first_run(name, nullptr);
    restart_runs();
    return {};
}

void Session::set_stand_in(MakeRun make) {
    if (!make && !stand_in_) return;
    if (!make || !stand_in_) compared_.clear();
    switch_first_run(std::string(algorithm_), std::move(make));
    restart_runs();
}

void Session::switch_first_run(std::string_view algorithm, MakeRun stand_in) {
    exchange_breakpoints(playback, Breakpoint::On::line, idle_lines_[stand_in_ ? "" : algorithm_],
                         idle_lines_[stand_in ? "" : std::string(algorithm)]);
    algorithm_ = algorithm;
    stand_in_ = std::move(stand_in);
}

Result<void> Session::set_compared(std::string_view name) {
    if (name == compared_) return {};
    if (auto valid = puzzle().validate(task(), name); !valid) return valid;
    compared_ = name;
    restart_at(moment());
    return {};
}

void Session::restart_at(const Moment& moment) {
    compared_ = moment.compared;
    restart_runs();
    selection_ = moment.selection;
    if (moment.step) playback.go_to(*moment.step);
}

Result<void> Session::set_task(const Task& wanted) {
    const int part_before = std::exchange(part_, wanted.part);
    const Parameters before = puzzle().task(part_, overrides()[part_ - 1]).parameters;
    Setup setup = setup_.now();
    for (const ParameterInfo& parameter : puzzle().info.parameters) {
        const Value& value = wanted.parameters.find(parameter.name)->second;
        if (value != before.find(parameter.name)->second) override_parameter(setup.overrides, part_, parameter, value);
    }
    auto changed = setup.overrides == overrides() ? Result<void>() : change(std::move(setup), false);
    if (!changed) part_ = part_before;
    ask();
    return changed;
}

Result<void> Session::set_parameter(std::string_view name, const Value& value, bool merge) {
    const auto& parameters = puzzle().info.parameters;
    const auto parameter = std::ranges::find(parameters, name, &ParameterInfo::name);
    if (parameter == parameters.end()) return refuse("this puzzle has no such parameter");
    if (task().parameters.find(name)->second == value) return {};
    Setup setup = setup_.now();
    override_parameter(setup.overrides, part_, *parameter, value);
    return change(std::move(setup), merge);
}

Result<void> Session::edit(InputPtr input, bool merge) { return change({std::move(input), overrides()}, merge); }

void Session::reset_parameters() {
    if (change({input(), {}}, false)) return;
    // The presets do not fit this input, as when it lacks a place that they name, so the names stay.
    Overrides names = overrides();
    for (Parameters& part : names) {
        std::erase_if(part, [](const auto& entry) { return std::holds_alternative<std::int64_t>(entry.second); });
    }
    std::ignore = change({input(), std::move(names)}, false);
}

Result<void> Session::change(Setup setup, bool merge) {
    if (auto fits = check_setup(puzzle(), *setup.input, setup.overrides); !fits) return fits;
    const std::size_t most_steps = std::clamp<std::size_t>(undo_bytes / (setup.input->bytes() + 1), 8, 10'000);
    setup_.change(std::move(setup), merge, most_steps);
    ask();
    return {};
}

void Session::undo() {
    mode_ == Mode::play ? moves_.undo() : setup_.undo();
    ask();
}

void Session::redo() {
    mode_ == Mode::play ? moves_.redo() : setup_.redo();
    ask();
}

void Session::set_mode(Mode mode) {
    if (mode == mode_) return;
    mode_ = mode;
    selection_ = {};
    // Only Watch has the switch for a comparison, and the other places need the whole picture.
    if (mode != Mode::watch && !std::exchange(compared_, {}).empty()) restart_runs();
    playback.show_solved();
}

void Session::select(const Selection& selection) {
    selection_ = selection;
    std::vector<Breakpoint> none;
    drop_missing_places(selection_, none, places_.count);
}

void Session::ask() {
    const auto question_of = [&](int part) {
        return Question{&puzzle(), setup_.now().input, puzzle().task(part, overrides()[part - 1])};
    };
    answers.ask(question_of(part_), budget_);
    answers.ask(question_of(3 - part_), budget_);
    if (question_of(part_) == question_) return;
    question_ = question_of(part_);
    revision_ = ++last_revision_;
    algorithm_table.clear();
    moves_ = History<std::vector<Place>>();

    // Places are numbered, so when their count changes a number may mean another place.
    const Place count_before = std::exchange(places_, puzzle().places(input(), task())).count;
    if (count_before != places_.count) {
        selection_ = {};
        exchange_breakpoints(playback, Breakpoint::On::place, idle_places_[count_before], idle_places_[places_.count]);
    }
    if (!puzzle().validate(task(), algorithm_)) switch_first_run(puzzle().info.algorithms[0].name, stand_in_);
    if ((compared_ == algorithm_ && !stand_in_) || !puzzle().validate(task(), compared_)) compared_.clear();
    restart_runs();
}

void Session::restart_runs() {
    search_revision_ = ++last_revision_;
    if (selection_.node != no_node) selection_ = {};
    std::vector<std::unique_ptr<AlgorithmRun>> runs;
    if (stand_in_) runs.push_back(stand_in_(question_, budget_));
    for (const std::string& name : {stand_in_ ? "" : algorithm_, compared_}) {
        if (!name.empty()) runs.push_back(std::make_unique<AlgorithmRun>(workers_, question_, name, budget_));
    }
    playback.set_runs(std::move(runs));
}

Moment Session::moment() const {
    std::vector<Breakpoint> breakpoints = playback.breakpoints();
    std::erase_if(breakpoints, [](const Breakpoint& any) {
        return any.on == Breakpoint::On::kind || any.on == Breakpoint::On::source;
    });
    return {.part = part_,
            .overrides = overrides(),
            .algorithm = algorithm_,
            .compared = compared_,
            .step = playback.solved() ? std::nullopt : std::optional(playback.position()),
            .result_progress = playback.result_progress(),
            .selection = selection_,
            .breakpoints = std::move(breakpoints),
            .tab = tab,
            .speed = playback.fitted() ? std::nullopt : std::optional(playback.speed())};
}

} // namespace searchlight
