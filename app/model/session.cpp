#include "app/model/session.hpp"
#include "solvers/engine/shared_results.hpp"

#include <algorithm>

#include "app/io/files.hpp"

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

std::shared_ptr<const events::LiveLog> empty_log() {
    auto log = std::make_shared<events::LiveLog>();
    log->end({events::Ending::Kind::not_started});
    return log;
}

} // namespace

Session::Session(Workers& workers, const Document& document, const SearchBudget& budget, std::uint64_t& last_revision,
                 std::shared_ptr<const events::LiveLog> log)
    : playback(workers),
      prediction(workers, playback),
      answers(workers),
      diagnoser(workers),
      algorithm_table(workers),
      tab(document.moment.tab),
      workers_(workers),
      budget_{budget.seconds, budget.memory, std::make_shared<SharedResults>()},
      setup_({document.loaded.input, document.moment.overrides}),
      question_{.puzzle = document.loaded.puzzle},
      part_(document.moment.part),
      algorithm_(document.moment.algorithm),
      compared_(document.moment.compared),
      log_(std::move(log)),
      shows_log_(log_ || !puzzle().has_solver()),
      read_options_(document.events.reading),
      last_revision_(last_revision) {
    if (!log_) log_ = empty_log();
    ask();
    selection_ = document.moment.selection;
    playback.set_breakpoints(document.moment.breakpoints);
    playback.set_speed(document.moment.speed);
    if (document.moment.result_progress && !shows_log_) playback.set_result_progress(*document.moment.result_progress);
    if (document.moment.step) playback.go_to(*document.moment.step);
    if (document.moment.step && document.moment.compared_step && !compared_.empty())
        playback.hold_compared(*document.moment.compared_step);
}

void Session::update(double now, Clock::time_point deadline) {
    answers.update();
    diagnoser.update();
    algorithm_table.update();
    playback.update(now, deadline);
    if (playback.runs()[0]->take_restart()) search_revision_ = ++last_revision_;
    if (prediction.on() && (mode_ != Mode::watch || shows_log_)) prediction.set_on(false);
    prediction.update(search_revision_);
}

void Session::stop_work() {
    answers.stop();
    diagnoser.stop();
    algorithm_table.stop();
    playback.stop_work();
}

bool Session::working() const {
    return answers.working() || diagnoser.diagnosing() || diagnoser.checking() || playback.indexing() ||
           playback.jumping() || algorithm_table.working();
}

void Session::set_part(int part) {
    part_ = part;
    ask();
}

Result<void> Session::set_algorithm(std::string_view name) {
    if (name == algorithm_ && !shows_log_) return {};
    if (auto valid = puzzle().validate(task(), name); !valid) return valid;
    if (compared_ == name) compared_ = name == algorithm_ ? "" : algorithm_;
    switch_first_run(name, false);
    restart_runs();
    return {};
}

void Session::switch_first_run(std::string_view algorithm, bool log) {
    exchange_breakpoints(playback, Breakpoint::On::line, idle_lines_[shows_log_ ? "" : algorithm_],
                         idle_lines_[log ? "" : std::string(algorithm)]);
    algorithm_ = algorithm;
    shows_log_ = log;
}

Result<void> Session::set_compared(std::string_view name) {
    if (name == compared_) return {};
    if (auto valid = puzzle().validate(task(), name); !valid) return valid;
    compared_ = name;
    restart_runs_in_place();
    return {};
}

void Session::set_log(std::shared_ptr<const events::LiveLog> log) {
    workers_.discard(std::exchange(log_, std::move(log)));
    traced_input_.reset();
    shows_log_ ? restart_runs() : set_shows_log(true);
}

Result<void> Session::follow_trace() {
    const events::CheckedLog* log = playback.first_run()->log();
    if (log == nullptr || !log->text.origin || mode_ != Mode::watch || traced_input_ == input()) return {};
    const bool is_new = std::exchange(traced_input_, input()) == nullptr;
    const auto traced = log->text.origin->task_on(question_, sha256(input()->text()));
    if (!traced) {
        set_log(empty_log());
        return std::unexpected(traced.error());
    }
    if (!is_new || *traced == task()) return {};
    part_ = traced->part;
    const Parameters before = puzzle().task(part_, overrides()[part_ - 1]).parameters;
    Setup setup = setup_.now();
    for (const ParameterInfo& parameter : puzzle().info.parameters) {
        const Value& value = traced->parameters.find(parameter.name)->second;
        if (value != before.find(parameter.name)->second) put_parameter(setup, parameter, value);
    }
    auto changed = setup.overrides == overrides() ? Result<void>() : change(std::move(setup), false);
    ask();
    return changed;
}

void Session::set_shows_log(bool shown) {
    if (shown == shows_log_ || !puzzle().has_solver()) return;
    switch_first_run(std::string(algorithm_), shown);
    compared_.clear();
    restart_runs();
}

void Session::set_read_options(const events::ReadOptions& options) {
    const events::ReadOptions before = std::exchange(read_options_, options);
    if (before != options) before.order == options.order ? restart_runs_in_place() : restart_runs();
}

// For a change that leaves the first run's steps as they were.
void Session::restart_runs_in_place() {
    const Moment before = moment();
    restart_runs();
    selection_ = before.selection;
    if (before.step) playback.go_to(*before.step);
}

Result<void> Session::set_parameter(std::string_view name, const Value& value, bool merge) {
    const auto& parameters = puzzle().info.parameters;
    const auto parameter = std::ranges::find(parameters, name, &ParameterInfo::name);
    if (parameter == parameters.end()) return refuse("this puzzle has no such parameter");
    if (task().parameters.find(name)->second == value) return {};
    Setup setup = setup_.now();
    put_parameter(setup, *parameter, value);
    return change(std::move(setup), merge);
}

// What tells the parts apart stays with its part; otherwise both would show the same answer.
void Session::put_parameter(Setup& setup, const ParameterInfo& parameter, const Value& value) const {
    const bool shared = parameter.presets[0] == parameter.presets[1];
    for (const int part : {1, 2}) {
        if (shared || part == part_) setup.overrides[part - 1][std::string(parameter.name)] = value;
    }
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
    playback.show_solved();
}

void Session::begin(const Annotation& annotation) {
    using enum Annotation::Then;
    if (shows_log_) return;
    if (annotation.then == play_on) playback.play_on_to(annotation.last_step);
    if (annotation.then == animate_result) playback.animate_result();
    if (annotation.then == predict) prediction.set_on(true);
}

void Session::select(const Selection& selection) {
    if (const Place guess = selection.other != nowhere ? selection.other : selection.place;
        prediction.stage() == Prediction::Stage::asking && guess < places_.count)
        return prediction.answer(guess);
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
    diagnoser.set_question(question_, budget_);
    algorithm_table.clear();
    moves_ = History<std::vector<Place>>();

    // Places are numbered, so when their count changes a number may mean another place.
    const Place count_before = std::exchange(places_, puzzle().places(input(), task())).count;
    if (count_before != places_.count) {
        selection_ = {};
        exchange_breakpoints(playback, Breakpoint::On::place, idle_places_[count_before], idle_places_[places_.count]);
    }
    if (!puzzle().validate(task(), algorithm_)) switch_first_run(puzzle().info.algorithms[0].name, shows_log_);
    if ((compared_ == algorithm_ && !shows_log_) || !puzzle().validate(task(), compared_)) compared_.clear();
    restart_runs();
}

void Session::restart_runs() {
    search_revision_ = ++last_revision_;
    if (selection_.node != no_node) selection_ = {};
    std::vector<std::unique_ptr<AlgorithmRun>> runs;
    if (shows_log_) runs.push_back(std::make_unique<AlgorithmRun>(workers_, question_, log_, read_options_, budget_));
    for (const std::string& name : {shows_log_ ? "" : algorithm_, compared_}) {
        if (!name.empty()) runs.push_back(std::make_unique<AlgorithmRun>(workers_, question_, name, budget_));
    }
    playback.set_runs(std::move(runs));
}

Moment Session::moment() const {
    std::vector<Breakpoint> breakpoints = playback.breakpoints();
    std::erase_if(breakpoints, [](const Breakpoint& any) { return any.on == Breakpoint::On::kind; });
    return {.part = part_,
            .overrides = overrides(),
            .algorithm = algorithm_,
            .compared = compared_,
            .step = playback.solved() ? std::nullopt : std::optional(playback.position()),
            .compared_step = playback.solved() ? std::nullopt : playback.compared_step(),
            .result_progress = playback.result_progress(),
            .selection = selection_,
            .breakpoints = std::move(breakpoints),
            .tab = tab,
            .speed = playback.fitted() ? std::nullopt : std::optional(playback.speed())};
}

Moment Session::stored_moment() const {
    Moment stored = moment();
    if (!shows_log_) return stored;
    stored.compared.clear();
    stored.step = stored.compared_step = std::nullopt;
    stored.selection.node = no_node;
    return stored;
}

} // namespace searchlight
