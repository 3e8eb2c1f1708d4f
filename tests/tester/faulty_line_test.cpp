// Records real Python programs, and asks for the lines to look at.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/tester/runner.hpp"
#include "solvers/engine/run.hpp"
#include "solvers/recording/search.hpp"
#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/python_solvers.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using recording::Recording;
using testing::HasSubstr;

struct Recorded : testing::Test {
    ProgramRun run(const std::string& source, const std::string& input = "\n", bool recorded = true) {
        folder.put("solve.py", source);
        const auto runner = Runner::create({{"python3", "solve.py"}, folder.path()}, {});
        return (*runner)
            ->run({.text = input,
                   .must_stop = [](const ProgramRun&) { return false; },
                   .tool = recorded ? std::optional(PythonTool::recorder()) : std::nullopt},
                  {})
            .value();
    }

    Recording record(const std::string& source, const std::string& input = "\n") {
        return Recording::read(run(source, input).tool_results).value();
    }

    // "3: x=1  y=2" for each tick.
    static std::vector<std::string> listed(const Recording& recording) {
        std::vector<std::string> lines;
        lines.reserve(recording.size());
        for (recording::Tick tick = 0; tick < recording.size(); ++tick)
            lines.push_back(fmt::format("{}: {}", recording.line(tick).number, values_at(recording, tick)));
        return lines;
    }

    Scratch folder;
};

TEST_F(Recorded, HasEachLineOfTheProgramsOwnWithItsValues) {
    const Recording recording =
        record("import json\ndef twice(n):\n    return json.loads('2') * n\nfor i in (3, 4):\n    x = twice(i)\n");
    EXPECT_THAT(listed(recording),
                testing::ElementsAre("1: ", "1: ", "2: ", "4: i=3", "5: x=6  i=3", "2: n=3", "3: return=6  n=3",
                                     "4: i=4", "5: x=8  i=4", "2: n=4", "3: return=8  n=4", "4: "));
    EXPECT_TRUE(recording.is_whole);
    EXPECT_EQ(recording.caller(6), 4U);
    EXPECT_THAT(folder.names(), testing::ElementsAre("solve.py"));
}

TEST_F(Recorded, WritesValuesWithoutCallingTheProgramsMethods) {
    const Recording recording = record(R"(import collections
class Noisy:
    __slots__ = "a", "b"
    def __init__(self): self.a = 1
    def __repr__(self): raise SystemExit(9)
    def __len__(self): raise SystemExit(9)
    def __eq__(self, other): raise SystemExit(9)
    def __getattr__(self, name): raise SystemExit(9)
n = Noisy()
p = collections.namedtuple("P", "x y")(1, 2)
z, big, text = 3 - 4j, 2 ** 70, "a\x1b%s"
q = []
q.append({(1, 2)})
)");
    EXPECT_TRUE(recording.is_whole);
    EXPECT_THAT(listed(recording), testing::IsSupersetOf({"9: n=Noisy(a=1)", "10: p=P(x=1, y=2)", "13: q=[{(1, 2)}]"}));
    EXPECT_THAT(listed(recording), testing::Contains(testing::AllOf(HasSubstr("z=3-4j"), HasSubstr("%s"),
                                                                    testing::Not(HasSubstr("\x1b")))));
}

TEST_F(Recorded, LeavesTheOutputAndTheStatusAsTheyWere) {
    const std::string source =
        "import os, sys\nprint(sys.argv, len(sys.path), os.listdir())\nprint('e', file=sys.stderr)\nsys.exit(7)\n";
    const ProgramRun plain = run(source, "\n", false);
    const ProgramRun recorded = run(source);
    EXPECT_EQ(std::tie(plain.output, plain.errors, plain.status),
              std::tie(recorded.output, recorded.errors, recorded.status));
    EXPECT_EQ(recorded.status, 7);
    EXPECT_TRUE(plain.tool_results.empty());
}

TEST_F(Recorded, IsWholeWithThreadsAHalfBuiltObjectAndAnAbruptExit) {
    const std::string source = R"(import concurrent.futures, enum, os, sys
class Way(enum.Enum):
    UP = 1
    def __new__(cls, number):
        made = object.__new__(cls)
        made._value_ = number
        return made
def work(n):
    return sum(len((n, i)) for i in range(3000))
sys.setswitchinterval(1e-5)
with concurrent.futures.ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(work, range(8))), flush=True)
os._exit(0)
)";
    const ProgramRun ran = run(source);
    EXPECT_EQ(ran.output + ran.errors, "48000\n");
    EXPECT_TRUE(Recording::read(ran.tool_results).value().is_whole);
}

TEST_F(Recorded, NamesACrashInAThreadAndTheLoopThatNeverEnds) {
    const Recording crashed =
        record("import threading\ndef main():\n    n = 0\n    1 / n\nthreading.Thread(target=main).start()\n");
    EXPECT_EQ(crashed.exception, "ZeroDivisionError");
    EXPECT_EQ(crashed.line(crashed.crash).number, 4);

    // The exit stands in for the time limit.
    const Recording endless = record(
        "import itertools, os\nwhile True:\n    for k in itertools.count():\n        for i in range(3):\n            "
        "if k > 999: os._exit(1)\n");
    recording::Inquiry inquiry(endless, {});
    inquiry.accuse_of_no_end();
    EXPECT_EQ(endless.line(inquiry.suspects().at(0).tick).number, 3);
}

TEST_F(Recorded, BlamesNoStartThatItCannotBeSureOf) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), "valves");
    const InputPtr cave = parsed(puzzle, puzzle.info.example);
    const std::string call = "print(most(\"AA\", 30, frozenset(v for v in rate if rate[v])))";
    const std::string first_move =
        "shut = frozenset(v for v in rate if rate[v])\nfor v in sorted(shut):\n    most(v, 29 - far['AA', v], shut - "
        "{v})";
    const std::string no_valve =
        "far.update({(None, v): far['AA', v] for v in rate})\n" + planted(call, "\"AA\"", "None");
    // In the last, part 2 has not been recorded.
    for (const auto& [start, part] : {std::pair{first_move, 1}, {no_valve, 1}, {call, 2}}) {
        const Recording recording = record(planted(valves_cached_solver, call, start), cave->text());
        recording::Inquiry inquiry(recording, {cave, puzzle.task(part), 1});
        puzzle.testing->inquire(inquiry, {});
        for (const recording::Suspect& suspect : inquiry.suspects())
            EXPECT_THAT(suspect.why, testing::Not(HasSubstr("starts")));
    }
}

TEST_F(Recorded, SeesWhichItemsAComprehensionOfSeveralLinesRefuses) {
    if (run("import sys\nsys.exit(sys.version_info >= (3, 12))\n", "\n", false).status != 0)
        GTEST_SKIP() << "from Python 3.12 on, a refused item runs the same lines as a kept one";
    const Recording recording = record("kept = [\n    v * 2\n    for v in (1, 2, 3)\n    if v != 2\n]\n");
    const recording::Inquiry inquiry(recording, {});
    std::vector<std::string> refused;
    for (recording::Tick tick = 0; tick < recording.size(); ++tick) {
        if (recording.line(tick).number != 3 || !recording.assigns(tick)) continue;
        if (const auto test = inquiry.refusal(inquiry.visit(tick)); test != recording::no_tick)
            refused.push_back(values_at(recording, test));
    }
    EXPECT_THAT(refused, testing::ElementsAre("v=2"));
}

TEST_F(Recorded, TakesNoLoopThatFillsAMapForASearch) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), grid_name);
    const InputPtr map = parsed(puzzle, "1163\n1381\n2136\n3694\n");
    const Recording recording = record(
        "import sys\nrows, risk = sys.stdin.read().split(), {}\nfor y in range(4):\n    for x in range(4):\n"
        "        c = int(rows[y][x])\n        risk[x, y] = c if c < 10 else c - 9\nprint(99)\n",
        map->text());
    recording::Inquiry inquiry(recording, {map, puzzle.task(1), 99});
    puzzle.testing->inquire(inquiry, {});
    EXPECT_THAT(inquiry.suspects(), testing::IsEmpty());
}

TEST_F(Recorded, StopsAtItsCapAndStillNamesACrash) {
    const ProgramRun whole = run("for i in range(3_000_000):\n    j = i % 7\nrows = []\nprint(rows[j])\n");
    EXPECT_LT(whole.tool_results.at(0).size(), 65U << 20);
    const Recording recording = Recording::read(whole.tool_results).value();
    EXPECT_FALSE(recording.is_whole);
    recording::Inquiry inquiry(recording, {});
    inquiry.accuse_of_crash();
    EXPECT_EQ(inquiry.suspects().at(0).why, "It stops with IndexError here:");
    EXPECT_EQ(listed(recording).back(), "4: j=2  rows=[]");
}

TEST_F(Recorded, KeepsTheLineNumbersOfASourceThatHoldsALongerInput) {
    const ProgramRun shorter = run("a = 1\ntext = ('x',\n)\nb = 2\n");
    const auto own = [](const std::string&) { return "a = 1\ntext = ('y',\n'y',\n'y',\n)\nb = 2\n"; };
    EXPECT_EQ(listed(Recording::read(shorter.tool_results, own).value()).back(), "6: b=2");
}

TEST_F(Recorded, IsRefusedIfDamagedAndReadAsFarAsItGoesIfCut) {
    for (const std::string text : {"0 s 0\n", "V [\"tuple\", [5]]\n", "L 3\n", "\n", "C 4\n"})
        EXPECT_FALSE(Recording::read({&text, 1})) << text;
    const std::string whole = run("a = 1\nb = [a]\n").tool_results.at(0);
    for (std::size_t length = 0; length < whole.size(); ++length) {
        const std::string cut = whole.substr(0, length);
        EXPECT_FALSE(Recording::read({&cut, 1}).value().is_whole);
    }
}

TEST_F(Recorded, MarksTheCellsThatALineHoldsWhicheverComesFirst) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), "racetrack");
    const InputPtr map = parsed(puzzle, puzzle.info.example);
    const Places places = puzzle.places(map, puzzle.task(1));
    // One solver writes x first and the other the row. Each has the end of the track in hand last.
    for (const auto& [source, line] : {std::pair{racetrack_solver, 9}, {racetrack_class_solver, 13}}) {
        const auto recording = std::make_shared<const Recording>(record(std::string(source), map->text()));
        searchlight::Run steps(
            std::make_shared<const recording::RecordedSearch>(recording, places, std::vector<recording::Suspect>()));
        Place last = nowhere;
        while (steps.advance()) {
            if (steps.search().source_of(steps.step()).number == line && recording->assigns(steps.position() - 1))
                last = steps.marks().places.at(0).place;
        }
        EXPECT_EQ(last, places.goal);
    }
}

TEST_F(Recorded, TakesOneLetterForAPathOnlyIfItsNameSaysSo) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), "vault");
    const Places places = puzzle.places(parsed(puzzle, puzzle.info.example), puzzle.task(1));
    for (const auto& [source, paths] : {std::pair{"door = 'R'\n", 0U}, {"path = 'R'\n", 1U}, {"way = 'RD'\n", 1U}}) {
        searchlight::Run steps(std::make_shared<const recording::RecordedSearch>(
            std::make_shared<const Recording>(record(source)), places, std::vector<recording::Suspect>()));
        std::size_t marked = 0;
        while (steps.advance()) marked = steps.marks().paths.size();
        EXPECT_EQ(marked, paths) << source;
    }
}

struct Bug {
    const char* name;
    std::string_view puzzle;
    int part;
    std::string_view source;
    std::string_view old;
    std::string_view with;
    std::vector<int> lines; // the first suspects
    std::string_view why;
};

struct FaultyLine : Recorded, testing::WithParamInterface<Bug> {};

TEST_P(FaultyLine, IsNamedFromASmallInputOnWhichTheProgramIsWrong) {
    const Bug& bug = GetParam();
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), bug.puzzle);
    const Parameters turns = bug.puzzle == grid_name ? Parameters{{"turn-cost", 1000}} : Parameters();
    const InputPtr style = parsed(
        puzzle,
        puzzle.generate({1, 21, bug.puzzle == grid_name ? "maze" : std::string(puzzle.info.generator.styles[0])}));
    const std::string source = planted(bug.source, bug.old, bug.with);
    for (std::uint64_t seed = 1; seed < 200; ++seed) {
        const Sampling sampling{puzzle.task(bug.part, turns), seed, false, style};
        const InputPtr input = puzzle.testing->sample(sampling, bug.puzzle == grid_name       ? 0.2
                                                                : bug.source == valves_solver ? 0
                                                                                              : 0.05);
        const Answer given = parse_answer(trim(planted(run(source, input->text(), false).output, "\n", "")));
        if (given == solved(puzzle, input, bug.part, turns).answer) continue;

        const Recording recording = record(source, input->text());
        recording::Inquiry inquiry(recording, {input, sampling.task, given});
        puzzle.testing->inquire(inquiry, {});
        std::vector<int> lines;
        std::string report;
        for (const recording::Suspect& suspect : inquiry.suspects()) {
            lines.push_back(recording.line(suspect.tick).number);
            report += fmt::format("{} {} {}\n", suspect.why, lines.back(), values_at(recording, suspect.tick));
        }
        lines.resize(bug.lines.size());
        EXPECT_EQ(lines, bug.lines) << report;
        EXPECT_THAT(report, HasSubstr(std::string(bug.why)));
        return;
    }
    FAIL() << "the bug never shows";
}

std::vector<Bug> bugs() {
    return {
        {"StrictTest", "racetrack", 1, racetrack_solver, ">= 100", "> 100", {17}, "passes it over here"},
        {"ShortRange",
         "racetrack",
         1,
         racetrack_solver,
         "dy in range(-2, 3)",
         "dy in range(-2, 2)",
         {11},
         "in hand together"},
        {"EndIsNoTrack",
         "racetrack",
         1,
         racetrack_solver,
         "b not in time",
         "grid.get(b) != '.'",
         {13},
         "passes it over here"},
        {"TooLong", "racetrack", 1, racetrack_solver, "length <= 2", "length <= 3", {17}, "which takes 3 moves"},
        {"SignedLength",
         "racetrack",
         2,
         racetrack_class_solver,
         "real) + abs(p.imag",
         "real + p.imag",
         {18, 15},
         "Here far is"},
        {"SeenLacksTheOpenSet",
         "valves",
         1,
         valves_solver,
         "key = (pos, left, opened)",
         "key = (pos, left)",
         {13},
         "and drops it here"},
        {"FirstDigitOfARate", "valves", 1, valves_solver, "\\d+", "\\d", {5}, "has a rate of"},
        {"FloydWarshallInsideOut",
         "valves",
         1,
         valves_cached_solver,
         "for k, a, b in",
         "for a, b, k in",
         {14, 13, 8},
         "stores your distances"},
        {"WrongStart",
         "valves",
         1,
         valves_cached_solver,
         "most(\"AA\"",
         "most(next(iter(rate))",
         {18},
         "and not at AA"},
        {"DoorNeedsC", "vault", 2, vault_solver, "\"bcdef\"", "\"cdef\"", {11}, "passes over the door"},
        {"NeverBackToTheTop",
         "vault",
         2,
         vault_solver,
         "0 <= y + dy",
         "(dy >= 0 or y > 1) and 0 <= y + dy",
         {13},
         "passes over the door U"},
        {"HashOfThePathAlone", "vault", 2, vault_solver, "(code + path)", "(path + code)", {9}, "but here it begins"},
        {"SeenLacksTheHeading", "grid", 1, grid_solver, "(r, c, heading)", "(r, c)", {8}, "and drops it here"},
        {"CallerRefusesWhatItsHelperAllows",
         "grid",
         1,
         grid_helper_solver,
         "nr != -1",
         "(nr, nc) != (1, 3)",
         {14},
         "passes over the move"},
        {"DearTurn", "grid", 1, grid_solver, "1001", "1002", {14}, "the right"},
    };
}

INSTANTIATE_TEST_SUITE_P(Planted, FaultyLine, testing::ValuesIn(bugs()),
                         [](const auto& test) { return std::string(test.param.name); });

} // namespace
} // namespace searchlight::test
