#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "app/model/document.hpp"
#include "app/model/stored/settings.hpp"
#include "app/tester/fault.hpp"
#include "solvers/engine/review.hpp"
#include "solvers/engine/run.hpp"
#include "solvers/events/log_search.hpp"
#include "solvers/events/reader.hpp"
#include "solvers/events/states/any_search.hpp"
#include "solvers/events/states/branch.hpp"
#include "solvers/events/states/state_links.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/recording/search.hpp"
#include "solvers/registry.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::fuzz {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

Limits brief_limits() { return Limits{.memory = 64 << 20, .threads = 1}.within(0.02); }

// Choices follow from the bytes, so that a seed is just a file as a user would have it.
Random choices_for(std::string_view bytes) { return Random(std::hash<std::string_view>{}(bytes)); }

void check_message(const Diagnostic& diagnostic) {
    require(!diagnostic.cause.empty(), "a message gives a cause");
    require(printable(diagnostic.cause) == diagnostic.cause, "a cause is safe to show");
    require(printable(diagnostic.excerpt) == diagnostic.excerpt, "an excerpt is safe to show");
    require(diagnostic.line >= 0 && diagnostic.column >= 0, "a position is not negative");
    require(diagnostic.caret >= 0 && diagnostic.caret <= std::ssize(diagnostic.excerpt), "a caret is in its excerpt");
}

void clean_up(std::string_view bytes) {
    const std::string shown = printable(bytes);
    require(printable(shown) == shown, "printable text stays as it is");
    if (const auto number = parse_number(bytes)) require(parse_number(grouped(*number)) == number, "numbers read back");
    parse_answer(bytes);

    const auto text = read_text(bytes);
    if (!text) return check_message(text.error());
    require(!text->lines.empty(), "an empty text is refused");
    int number = 0;
    for (const Line& line : text->lines) {
        require(!line.text.empty() && trim(line.text) == line.text, "lines are trimmed and not blank");
        require(std::exchange(number, line.number) < line.number, "line numbers rise");
        const Line inner = unwrap(line);
        require(line.text.contains(inner.text), "unwrapping only takes away");
        check_message(inner.at(inner.text.size(), "at the end"));
        check_message(line.at(0, quoted_character(line.text, 0)));
    }
}

Task small_task(const Puzzle& puzzle, Random& random) {
    Parameters overrides;
    for (const auto& parameter : puzzle.info.parameters) {
        if (parameter.is_text()) continue;
        const int span = random.between(1, 12);
        overrides.emplace(parameter.name, std::min(parameter.lowest + random.below(span), parameter.highest));
    }
    return puzzle.task(random.between(1, 2), overrides);
}

// The fast solver, and the start of one algorithm. If both end, they agree.
void solve_briefly(const Puzzle& puzzle, const InputPtr& input, Random random) {
    constexpr int most_steps = 2000;
    const Task task = small_task(puzzle, random);
    const auto& algorithm = puzzle.info.algorithms[random.below(puzzle.info.algorithms.size())];
    if (!puzzle.validate(task, algorithm.name)) return;
    if (const auto fits = puzzle.check_input(*input, task); !fits) return check_message(fits.error());
    const Solution fast = puzzle.solve(input, {&task, 1}, brief_limits()).at(0);
    Run run(puzzle.search(input, task, algorithm.name));
    while (run.advance()) {
        if (run.position() == most_steps) return;
        if (random.chance(2)) require(!run.sentence().full.empty(), "a step has a sentence");
    }
    require(!fast.exact || !algorithm.exact || run.search().outcome(run.state()).answer == fast.answer,
            "the stepped and the fast answers agree");
}

void parse(const Puzzle& puzzle, std::string_view bytes) {
    Random random = choices_for(bytes);
    const auto loaded = load(bytes, {&puzzle}, random.chance(50) ? &puzzle : nullptr);
    if (!loaded) return check_message(loaded.error());
    std::ranges::for_each(loaded->warnings, check_message);
    const std::string written = loaded->input->text();
    const auto again = load(written, {&puzzle}, &puzzle);
    require(again && again->input->text() == written, "an input's own text parses back to it");
    solve_briefly(puzzle, loaded->input, random);
}

// Pasted work, typed answers and typed breakpoints, against each puzzle's example.
void check_work(std::string_view bytes) {
    const auto work = read_text(bytes);
    if (!work) return;
    Random random = choices_for(bytes);
    for (const Puzzle* puzzle : all_puzzles()) {
        const InputPtr input = load(puzzle->info.example, {puzzle}, puzzle).value().input;
        Task task = puzzle->task(random.chance(80) ? 1 : 2);
        if (const auto suggestion = puzzle->suggest(input, task))
            task.parameters[suggestion->parameter] = suggestion->value;
        if (random.chance(5))
            std::ignore = diagnose({puzzle, input, task}, std::array{parse_answer(bytes)}, brief_limits());
        const auto search = puzzle->search(input, task, puzzle->info.algorithms[0].name);
        if (const auto condition = parse_condition(bytes, search->info()); !condition) check_message(condition.error());
        auto review = review_work({puzzle, input, task}, *work, std::nullopt, brief_limits());
        if (review && !review->readings.names.empty()) {
            const int reading = random.below(static_cast<int>(review->readings.names.size()));
            review = review_work({puzzle, input, task}, *work, reading, brief_limits());
        }
        if (review) {
            require(!review->findings.empty(), "a review has a verdict");
        } else {
            check_message(review.error());
        }
    }
}

void step_through(const std::shared_ptr<const events::CheckedLog>& log) {
    std::ranges::for_each(log->warnings, check_message);
    const Place places = log->claims->places.count;
    Run run(std::make_shared<const events::LogSearch>(log));
    while (run.advance()) {
        const std::string sentence = run.sentence().full;
        require(!sentence.empty() && printable(sentence) == sentence, "an event's sentence is safe to show");
        for (const auto& [name, value] : run.search().inspect(run.state()).fields)
            require(printable(name + value.full) == name + value.full, "an event's fields are safe to show");
        const Marks marks = run.marks();
        for (const PlaceMark& mark : marks.places) require(mark.place < places, "a mark is on the map");
        for (const PathMark& path : marks.paths) {
            for (const auto& waypoint : path.waypoints) require(waypoint.place < places, "a path is on the map");
        }
    }
    require(std::cmp_greater_equal(run.position(), log->events.size()), "each event is a step");
}

// A log that comes in two pieces, and its claims, against each puzzle's example.
void read_events(std::string_view bytes) {
    Random random = choices_for(bytes);
    events::LiveLog writer;
    const std::size_t cut = random.below(static_cast<int>(bytes.size()) + 1);
    writer.append(bytes.substr(0, cut));
    const events::LogText first_piece = writer.text();
    writer.append(bytes.substr(cut));
    writer.end({});
    for (const Puzzle* puzzle : all_puzzles()) {
        const InputPtr input = load(puzzle->info.example, {}, puzzle).value().input;
        Task task = puzzle->task(random.chance(95) ? 1 : 2);
        if (task.parameters.contains("min-saving")) task.parameters["min-saving"] = 2;
        events::Reader reader({puzzle, input, task}, puzzle->claims(input, task, {}), {});
        std::ignore = reader.read(first_piece, {});
        step_through(reader.read(writer.text(), brief_limits()));
    }
}

// Runs on a few small inputs, which have yet to print anything. They are slow to make, so they are made once.
const std::vector<Trial>& blank_trials(const TestSetup& setup) {
    constexpr std::size_t count = 4;
    static std::map<const Puzzle*, std::vector<Trial>> made;
    std::vector<Trial>& trials = made[setup.puzzle];
    for (std::uint64_t seed = 1; trials.size() < count; ++seed) {
        const InputPtr input = setup.puzzle->testing->sample({setup.tasks[0], seed}, 0.1);
        if (!input) continue;
        const std::vector<Solution> right = setup.puzzle->solve(input, setup.tasks, {});
        Trial& trial = trials.emplace_back();
        trial.testing = setup.puzzle->testing;
        trial.input = input;
        for (const int i : {0, 1}) trial.right[i] = {input, setup.tasks[i], right[i].answer};
    }
    return trials;
}

// Takes off the front all before the separator, and the separator.
std::string take_until(char separator, std::string_view& bytes) {
    std::string taken(bytes.substr(0, bytes.find(separator)));
    bytes.remove_prefix(std::min(taken.size() + 1, bytes.size()));
    return taken;
}

void check_lines(std::string_view text) {
    while (!text.empty()) {
        const std::string line = take_until('\n', text);
        require(printable(line) == line, "what a program printed is safe to show");
    }
}

// A form feed ends what one run printed, and a vertical tab starts its standard error.
std::vector<TrialPtr> trials_that_print(std::string_view bytes, const TestSetup& setup, const ValueFinder& finder,
                                        Random& random) {
    std::vector<TrialPtr> trials;
    for (const Trial& blank : blank_trials(setup)) {
        const std::string printed = take_until('\f', bytes);
        std::string_view rest = printed;
        const auto trial = std::make_shared<Trial>(blank);
        trial->run.output = take_until('\v', rest);
        trial->run.errors = rest;
        trial->run.status = random.chance(10) ? 1 : 0;
        if (random.chance(5)) trial->run.end = ProgramRun::End::over_time;
        trial->values = finder.find(trial->run, *trial->input, trial->right);
        for (const PrintedValue& value : trial->values) check_lines(value.line + to_text(value.value));
        trial->run.output = last_lines(trial->run.output);
        trial->run.errors = last_lines(trial->run.errors);
        check_lines(trial->run.output + trial->run.errors);
        trials.push_back(trial);
        if (bytes.empty()) break;
    }
    return trials;
}

// What a tested program prints, from finding its answers to naming a mistake. A first line may give its --match.
void read_output(std::string_view bytes) {
    constexpr std::string_view match_mark = "--match ";
    Random random = choices_for(bytes);
    const std::string match = bytes.starts_with(match_mark) ? take_until('\n', bytes).substr(match_mark.size()) : "";
    for (const Puzzle* puzzle : all_puzzles()) {
        if (puzzle->testing == nullptr) continue;
        const TestSetup setup{
            .puzzle = puzzle, .tasks = {puzzle->task(1), puzzle->task(2)}, .part = random.below(3), .match = match};
        const auto finder = ValueFinder::create(*puzzle->testing, match);
        if (!finder) return check_message(finder.error());
        const std::vector<TrialPtr> trials = trials_that_print(bytes, setup, *finder, random);
        const auto reader = AnswerReader::learn(trials, trials.back().get(), setup, brief_limits());
        require(setup.part == 0 || !reader.knows(3 - setup.part), "only the part that was asked for is judged");
        require(!reader.question || !reader.question->choices.empty(), "a question has choices");
        check_lines(quoted_output(trials[0]->run));
        for (const Fault& fault : faults_of(trials.back(), reader, setup)) {
            require(!describe(fault).empty(), "a fault has its words");
            std::ignore = name_mistakes(fault, trials, reader, *puzzle->testing, brief_limits());
            if (fault.kind != FailureKind::wrong) continue;
            std::ignore = puzzle->testing->workings(fault.trial->observed(fault.part, fault.got), brief_limits());
        }
    }
}

// A log of states, with no puzzle to judge it. Before a form feed it may have an input, and then the roles of its
// fields.
void read_states(std::string_view bytes) {
    const std::string input = bytes.contains('\f') ? take_until('\f', bytes) : "";
    const auto roles = events::FieldRoles::parse(bytes.contains('\f') ? take_until('\f', bytes) : "");
    if (roles) require(events::FieldRoles::parse(roles->text()) == *roles, "the roles of fields read back");
    if (!roles) check_message(roles.error());
    const auto loaded = events::load_beside_events(input, all_puzzles());
    if (!loaded) return check_message(loaded.error());
    const Question question{loaded->puzzle, loaded->input, loaded->puzzle->task(1)};
    const auto claims = question.puzzle->check_input(*question.input, question.task)
                            ? question.puzzle->claims(question.input, question.task, brief_limits())
                            : nullptr;
    if (!claims) return;
    events::LiveLog writer;
    writer.append(bytes);
    writer.end({});
    const auto log = events::Reader(question, claims, {.fields = roles ? std::optional(*roles) : std::nullopt})
                         .read(writer.text(), {});
    step_through(log);
    if (!log->graph || log->graph->arrivals.empty()) return;

    const events::StateGraph& graph = *log->graph;
    const events::StateLinks links(*log);
    for (events::StateNumber state = 0; state < graph.states.size(); ++state) {
        const Node first = links.first_arrival(state);
        require(first != no_node && (graph.arrivals[first].parent == no_node ||
                                     graph.arrivals[graph.arrivals[first].parent].state < state),
                "a state first comes from an earlier one");
        require(state == 0 || links.first_arrival(state - 1) < first, "states are numbered as they come");
        check_lines(events::describe_arrival(graph, links.cheapest_arrival(state, never)));
    }
    events::LiveLog branch;
    events::write_branch(*log, choices_for(bytes).below(static_cast<Node>(graph.arrivals.size())), branch);
    step_through(events::Reader(question, claims, {.states = log->states}).read(branch.text(), {}));
}

// A recording, with all that is asked of one: its crash, its endless loop, each puzzle's inquiry, and its steps.
void read_recording(std::string_view bytes) {
    constexpr int most_steps = 300;
    auto read = recording::Recording::read(std::array{std::string(bytes)});
    if (!read) return check_message(read.error());
    const auto recording = std::make_shared<const recording::Recording>(std::move(*read));
    Random random = choices_for(bytes);
    for (const Puzzle* puzzle : all_puzzles()) {
        const InputPtr input = load(puzzle->info.example, {}, puzzle).value().input;
        Task task = puzzle->task(random.between(1, 2));
        if (task.parameters.contains("min-saving")) task.parameters["min-saving"] = 2;
        recording::Inquiry inquiry(*recording, {input, task, random.below(3000)});
        if (puzzle->testing->inquire != nullptr) puzzle->testing->inquire(inquiry, brief_limits());
        inquiry.accuse_of_crash();
        inquiry.accuse_of_no_end();
        for (const recording::Suspect& suspect : inquiry.suspects())
            check_lines(suspect.why + values_at(*recording, suspect.tick));
        Run run(std::make_shared<const recording::RecordedSearch>(recording, puzzle->places(input, task),
                                                                  inquiry.suspects()));
        while (run.position() < most_steps && run.advance()) {
            check_lines(run.sentence().full);
            std::ignore = run.marks();
        }
    }
}

// With its bookmarks.
void read_workspace(std::string_view bytes) {
    const auto workspace = parse_workspace(bytes);
    if (!workspace) return check_message(workspace.error());
    const std::string written = to_text(*workspace);
    const auto again = parse_workspace(written);
    require(again && to_text(*again) == written, "a workspace reads back as it was written");
    // Opening it would read whichever files it names.
    if (!std::ranges::all_of(workspace->inputs, [](const StoredInput& input) { return input.text.has_value(); }))
        return;
    const auto document = open_source(InputSource::named("workspace", written), all_puzzles());
    if (!document) check_message(document.error().diagnostic);
}

void read_settings(std::string_view bytes) {
    const Settings settings = parse_settings(bytes);
    require(settings.zoom >= Settings::least_zoom && settings.zoom <= Settings::most_zoom, "the zoom is in range");
    for (const double size :
         {settings.window_width, settings.window_height, settings.column_width, settings.tabs_share}) {
        require(size > 0 && size < 1e5, "a size can be drawn");
    }
    require(settings.recent.size() <= Settings::most_recent, "the recent files are few");
}

} // namespace

const std::map<std::string, Target>& targets() {
    static const auto all = [] {
        std::map<std::string, Target> named{{"text", clean_up},
                                            {"work", check_work},
                                            {"events", read_events},
                                            {"workspace", read_workspace},
                                            {"settings", read_settings},
                                            {"output", read_output},
                                            {"recording", read_recording},
                                            {"states", read_states}};
        for (const Puzzle* puzzle : all_puzzles()) {
            named.emplace(puzzle->info.name, [puzzle](std::string_view bytes) { parse(*puzzle, bytes); });
        }
        return named;
    }();
    return all;
}

} // namespace searchlight::fuzz

// libFuzzer's entry point. One program holds every target, and FUZZ_TARGET names the one to run.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("FUZZ_TARGET");
    static const auto& target = searchlight::fuzz::targets().at(name != nullptr ? name : "text");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
