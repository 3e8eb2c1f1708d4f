#include "tests/support/contract.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "solvers/engine/timeline.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

// A problem that the algorithm under test accepts.
struct Trial {
    InputPtr input;
    Task task;
    std::shared_ptr<const Search> search;
    std::string description;
};

std::optional<Trial> trial_of(const Subject& subject, const Problem& problem) {
    const Puzzle& puzzle = *subject.puzzle;
    Trial trial{.input = parsed(puzzle, problem.text), .task = puzzle.task(problem.part, problem.overrides)};
    if (!puzzle.validate(trial.task, subject.algorithm.name)) return std::nullopt;
    if (!puzzle.check_input(*trial.input, trial.task)) return std::nullopt;
    trial.search = puzzle.search(trial.input, trial.task, subject.algorithm.name);
    trial.description = fmt::format("--part {}", problem.part);
    for (const auto& [name, value] : trial.task.parameters) {
        std::visit([&, &key = name](const auto& held) { trial.description += fmt::format(" --{} {}", key, held); },
                   value);
    }
    trial.description += '\n' + problem.text;
    return trial;
}

// Checks `count` random problems, and stops at the first that fails.
void for_small_problems(const Subject& subject, int count, const std::function<void(const Trial&)>& check) {
    Random random(2024);
    for (int drawn = 0; count > 0 && !testing::Test::HasFailure(); ++drawn) {
        ASSERT_LT(drawn, 20'000) << "the algorithm accepts too few of the small problems";
        const auto trial = trial_of(subject, subject.reference.small_problem(random));
        if (!trial) continue;
        SCOPED_TRACE(trial->description);
        check(*trial);
        --count;
    }
}

Answer fast_answer(const Subject& subject, const Trial& trial) {
    const Solution solution = subject.puzzle->solve(trial.input, {&trial.task, 1}, {}).at(0);
    EXPECT_TRUE(solution.exact);
    EXPECT_EQ(solution.stop, Stop::none);
    return solution.answer;
}

bool is_exact(const Subject& subject, const Trial& trial) {
    return Question{subject.puzzle, trial.input, trial.task}.is_answered_exactly_by(subject.algorithm);
}

Answer stepped_answer(const Trial& trial) {
    Run run(trial.search);
    EXPECT_EQ(run_to_end(run, {}), Stop::none);
    EXPECT_GT(run.position(), 0) << "the last step states the result, so there is one";
    return trial.search->outcome(run.state()).answer;
}

// A run played through.
struct Recording {
    std::vector<Step> steps;
    std::vector<Keyframe> keyframes; // the start, then the first checkpoint before each step that has one
    std::unique_ptr<State> end;
};

Recording record(const std::shared_ptr<const Search>& search) {
    Recording recording{.keyframes = {{0, search->start()}}};
    Run run(search);
    while (run.advance([&](Keyframe keyframe) { recording.keyframes.push_back(std::move(keyframe)); })) {
        recording.steps.push_back(run.step());
    }
    recording.end = run.state().clone();
    return recording;
}

// Replays from a keyframe through the next few, or to the end. Equal States there make the rest equal by induction.
void expect_same_from(const Trial& trial, const Recording& played, std::size_t first, std::size_t keyframes) {
    Run run(trial.search, played.keyframes[first]);
    SCOPED_TRACE(fmt::format("restored after step {}", run.position()));
    std::size_t next = first;
    const auto compare = [&](const Keyframe& keyframe) {
        while (next < played.keyframes.size() && played.keyframes[next].position < keyframe.position) ++next;
        // Several checkpoints may stand between two steps, and only the first was recorded.
        if (keyframe.position == played.keyframes[first].position) return;
        ASSERT_LT(next, played.keyframes.size());
        ASSERT_EQ(played.keyframes[next].position, keyframe.position);
        ASSERT_TRUE(keyframe.state->equals(*played.keyframes[next].state)) << "after step " << keyframe.position;
    };
    while (run.advance(compare)) {
        ASSERT_LE(run.position(), std::ssize(played.steps));
        ASSERT_TRUE(run.step() == played.steps[run.position() - 1]) << "step " << run.position() << " differs";
        if (next - first > keyframes || testing::Test::HasFailure()) return;
    }
    ASSERT_EQ(run.position(), std::ssize(played.steps));
    ASSERT_TRUE(run.state().equals(*played.end)) << "the final State differs";
}

void expect_consistent(const SearchInfo& info) {
    EXPECT_FALSE(info.phases.empty() || info.item.empty() || info.best.empty());
    for (const PhaseInfo& phase : info.phases) EXPECT_FALSE(phase.title.empty() || phase.purpose.empty());
    EXPECT_NE(kinds_with(info, &KindInfo::work), 0U);
    EXPECT_LE(info.kinds.size(), max_kinds);
    std::set<std::string_view> names;
    for (const auto& kind : info.kinds) {
        EXPECT_TRUE(!kind.name.empty() && names.insert(kind.name).second) << "kind '" << kind.name << "'";
        EXPECT_FALSE(kind.value.contains(' ') || kind.extra.contains(' ')) << kind.name;
        EXPECT_TRUE(kind.value.empty() || kind.value != kind.extra) << kind.name;
    }
    std::set<int> lit;
    for (const auto& line : info.code) {
        EXPECT_LE(line.text.size(), 36U) << line.text;
        for (const int kind : line.kinds) {
            EXPECT_LT(kind, std::ssize(info.kinds)) << line.text;
            EXPECT_TRUE(lit.insert(kind).second) << "a kind lights two lines: " << line.text;
        }
    }
}

// The views index by every place of a mark.
bool fits(const Marks& marks, Place count) {
    const auto path_fits = [&](const PathMark& path) {
        return !path.waypoints.empty() && std::ranges::is_sorted(path.waypoints, {}, &PathMark::Waypoint::time) &&
               std::ranges::max(path.waypoints, {}, &PathMark::Waypoint::place).place < count;
    };
    return (marks.numbers.values.empty() || marks.numbers.values.size() >= count) &&
           std::ranges::all_of(marks.places, [&](const PlaceMark& mark) { return mark.place < count; }) &&
           std::ranges::all_of(marks.pairs,
                               [&](const PairMark& mark) { return std::max(mark.from, mark.to) < count; }) &&
           std::ranges::all_of(marks.paths, path_fits);
}

} // namespace

std::vector<Subject> subjects(const Puzzle& puzzle, const Reference& reference) {
    std::vector<Subject> all;
    all.reserve(puzzle.info.algorithms.size());
    for (const auto& algorithm : puzzle.info.algorithms) all.push_back({&puzzle, algorithm, reference});
    return all;
}

std::string subject_name(const testing::TestParamInfo<Subject>& info) {
    std::string name(info.param.algorithm.name);
    std::ranges::replace(name, '-', '_');
    return name;
}

// Not every test program has a puzzle.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Contract);

TEST_P(Contract, GivesThePublishedAnswers) {
    int accepted = 0;
    for (const auto& [problem, answer] : GetParam().reference.published) {
        const auto trial = trial_of(GetParam(), problem);
        if (!trial) continue;
        SCOPED_TRACE(trial->description);
        ++accepted;
        EXPECT_EQ(fast_answer(GetParam(), *trial), answer);
        const Answer stepped = stepped_answer(*trial);
        EXPECT_TRUE(stepped == answer || !is_exact(GetParam(), *trial)) << "stepped: " << to_text(stepped);
    }
    EXPECT_GT(accepted, 0);
}

TEST_P(Contract, AgreesWithBruteForce) {
    for_small_problems(GetParam(), 100, [](const Trial& trial) {
        const Answer right = GetParam().reference.brute_force(*trial.input, trial.task);
        EXPECT_EQ(fast_answer(GetParam(), trial), right);
        EXPECT_EQ(GetParam().puzzle->solve(trial.input, {&trial.task, 1}, {})[0].aim, trial.search->info().aim);
        const Answer stepped = stepped_answer(trial);
        EXPECT_TRUE(stepped == right || !is_exact(GetParam(), trial))
            << "stepped: " << to_text(stepped) << ", right: " << to_text(right);
    });
}

TEST_P(Contract, CarriesOnIdenticallyFromEveryCheckpoint) {
    std::size_t restores = 0;
    for_small_problems(GetParam(), 20, [&](const Trial& trial) {
        const Recording played = record(trial.search);
        const std::size_t count = played.keyframes.size();
        for (std::size_t first = 0; first < count && !HasFailure(); ++first) {
            const bool to_the_end = first % (count / 8 + 1) == 0;
            expect_same_from(trial, played, first, to_the_end ? count : 3);
        }
        restores += count - 1;
    });
    EXPECT_GT(restores, 0U) << "no checkpoints";
}

TEST_P(Contract, SeeksExactlyUnderABudgetThatForcesThinning) {
    int thinned = 0;
    for_small_problems(GetParam(), 12, [&](const Trial& trial) {
        const Recording played = record(trial.search);
        std::size_t largest = 0;
        for (const Keyframe& keyframe : played.keyframes) largest = std::max(largest, keyframe.state->bytes());
        const IndexBudget budget{.keyframes = 4 * largest, .spacing = 1};
        const IndexPtr index = build_index(trial.search, {}, budget);
        ASSERT_EQ(index->total, std::ssize(played.steps));
        EXPECT_LE(index->keyframe_bytes, budget.keyframes);
        thinned += static_cast<int>(index->intervals.size() + 1 < played.keyframes.size());

        Random random(7);
        Timeline timeline(trial.search, index);
        for (int seek = 0; seek < 12; ++seek) {
            const std::int64_t target = 1 + random.below(index->total);
            timeline.seek(target);
            timeline.work();
            searchlight::Run through(trial.search);
            while (through.position() < target) through.advance();
            ASSERT_EQ(timeline.run().position(), target);
            ASSERT_TRUE(timeline.run().step() == through.step()) << "step " << target;
            ASSERT_TRUE(timeline.run().state().equals(through.state())) << "step " << target;
        }
    });
    EXPECT_GT(thinned, 0);
}

TEST_P(Contract, SeeksTheLastStepWithinSoMuchWork) {
    EXPECT_FALSE(GetParam().puzzle->info.work_unit.empty());
    for_small_problems(GetParam(), 12, [&](const Trial& trial) {
        std::vector<Work> works(1);
        for (searchlight::Run run(trial.search); run.advance();) works.push_back(run.work());
        const IndexPtr index = build_index(trial.search, {}, {.spacing = 16});
        EXPECT_EQ(index->work, works.back().units);
        Random random(7);
        Timeline timeline(trial.search, index);
        for (int seek = 0; seek < 20; ++seek) {
            const Work target{random.below(index->work + 2), random.below(4)};
            timeline.seek(target);
            timeline.work();
            ASSERT_TRUE(timeline.settled());
            ASSERT_EQ(timeline.run().position(), std::ranges::upper_bound(works, target) - works.begin() - 1);
        }
    });
}

TEST_P(Contract, StepsFollowTheirInfo) {
    for_small_problems(GetParam(), 20, [](const Trial& trial) {
        const SearchInfo& info = trial.search->info();
        expect_consistent(info);
        const Places places = GetParam().puzzle->places(trial.input, trial.task);
        int phase = 0;
        for (searchlight::Run run(trial.search); run.advance();) {
            const Step& step = run.step();
            ASSERT_LT(step.kind, info.kinds.size());
            const auto kind = info.kinds[step.kind].name;
            ASSERT_GE(info.line_of(step.kind), 0) << kind << " lights no line";
            ASSERT_TRUE(step.phase >= phase && step.phase < info.phases.size()) << kind << " is out of phase";
            phase = step.phase;
            ASSERT_TRUE(step.place == nowhere || step.place < places.count) << kind;
            ASSERT_TRUE(step.other == nowhere || step.other < places.count) << kind;
        }
    });
}

TEST_P(Contract, NumbersNodesAsTheyOpen) {
    for_small_problems(GetParam(), 20, [](const Trial& trial) {
        std::vector<bool> closed;
        for (searchlight::Run run(trial.search); run.advance();) {
            const Step& step = run.step();
            const KindInfo& kind = trial.search->info().kinds.at(step.kind);
            if (kind.tree == TreeAction::open || kind.tree == TreeAction::leaf) {
                ASSERT_EQ(step.node, closed.size()) << kind.name;
                ASSERT_TRUE(step.parent == no_node || step.parent < step.node) << kind.name;
                closed.push_back(kind.tree == TreeAction::leaf);
            } else if (kind.tree == TreeAction::close) {
                ASSERT_TRUE(step.node < closed.size() && !closed[step.node]) << kind.name << " closes no open node";
                closed[step.node] = true;
            } else {
                ASSERT_TRUE(step.node == no_node || step.node < closed.size()) << kind.name;
            }
        }
    });
}

TEST_P(Contract, DescribesEveryStep) {
    for_small_problems(GetParam(), 8, [](const Trial& trial) {
        const Search& search = *trial.search;
        searchlight::Run run(trial.search);
        const Place count = GetParam().puzzle->places(trial.input, trial.task).count;
        // The window may ask for any of these at any step, and for all but the sentence before the first.
        do {
            ASSERT_TRUE(run.position() == 0 || !search.sentence(run.state(), run.step()).full.empty())
                << run.position();
            const Inspection inspection = search.inspect(run.state());
            ASSERT_TRUE(run.position() == 0 || !inspection.fields.empty()) << "step " << run.position();
            ASSERT_LE(inspection.entries.size(), std::min(inspection.size, Inspection::most_entries));
            ASSERT_TRUE(inspection.size == 0 || !inspection.container.empty());
            ASSERT_FALSE(search.outcome(run.state()).text().empty());
            ASSERT_TRUE(fits(run.marks(), count)) << "step " << run.position();
        } while (run.advance());
        EXPECT_GT(run.state().bytes(), 0U);
    });
}

TEST_P(Contract, NamesEveryPlace) {
    for_small_problems(GetParam(), 3, [](const Trial& trial) {
        const Places places = GetParam().puzzle->places(trial.input, trial.task);
        std::set<std::string> names;
        for (Place place = 0; place < places.count; ++place) {
            ASSERT_TRUE(names.insert(places.name(place)).second) << "two places are " << places.name(place);
            for (const Place linked : places.links(place)) ASSERT_LT(linked, places.count);
        }
        EXPECT_FALSE(names.contains(""));
        EXPECT_TRUE(!places.is_grid() || places.count % places.columns == 0);
        EXPECT_TRUE(places.open.empty() || places.open.size() == places.count);
    });
}

TEST_P(Contract, WritesTextThatParsesBack) {
    for_small_problems(GetParam(), 20, [](const Trial& trial) {
        Trial reread = trial;
        reread.input = parsed(*GetParam().puzzle, trial.input->text());
        EXPECT_EQ(reread.input->text(), trial.input->text());
        EXPECT_EQ(fast_answer(GetParam(), reread), fast_answer(GetParam(), trial));
    });
}

TEST_P(Contract, GeneratesCleanInputsFromTheSeedAlone) {
    const Puzzle& puzzle = *GetParam().puzzle;
    const GeneratorInfo& generator = puzzle.info.generator;
    ASSERT_FALSE(generator.styles.empty());
    std::vector<std::string> texts{std::string(puzzle.info.example)};
    std::set<std::string> smallest;
    for (const auto style : generator.styles) {
        for (const int size : {generator.smallest, generator.size}) {
            texts.push_back(puzzle.generate({7, size, std::string(style)}));
            if (size != generator.size) smallest.insert(texts.back());
            EXPECT_EQ(puzzle.generate({7, size, std::string(style)}), texts.back());
        }
        EXPECT_NE(puzzle.generate({8, generator.size, std::string(style)}), texts.back());
    }
    for (const auto& text : texts) {
        const auto loaded = load(text, {&puzzle}, puzzle.resemblance == nullptr ? &puzzle : nullptr);
        ASSERT_TRUE(loaded) << loaded.error().message(text);
        // An input of the smallest size may be told that it does not look official.
        const auto unofficial = [](const Diagnostic& warning) { return warning.cause.contains("an official one"); };
        EXPECT_TRUE(loaded->warnings.empty() ||
                    (smallest.contains(text) && std::ranges::all_of(loaded->warnings, unofficial)))
            << text;
        EXPECT_TRUE(puzzle.check_input(*loaded->input, puzzle.task(1))) << text;
        EXPECT_EQ(parsed(puzzle, loaded->input->text())->text(), loaded->input->text());
    }
}

} // namespace searchlight::test
