// Outputs as people's programs print them. In a layout, {0} and {1} are the answers, {2} is a number that changes with
// the input but answers nothing, {3} is another, {4} is the passcode, {5} is twice the answer to part 2, and {6} is
// the length of part 1's path.
#include "app/tester/fault.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/io/system.hpp"
#include "solvers/registry.hpp"

namespace searchlight {
namespace {

std::string typed(const Answer& answer, std::int64_t error) {
    const auto* number = std::get_if<std::int64_t>(&answer);
    return number != nullptr ? std::to_string(*number + error) : to_text(answer);
}

struct Reading {
    std::string parts; // that were found: "12", "2"
    std::string wrong; // in which a fault was seen
    int asked = 0;     // the part of a question, with which nothing is judged
    bool operator==(const Reading&) const = default;
};
std::ostream& operator<<(std::ostream& out, const Reading& reading) {
    return out << reading.parts << " read, " << reading.wrong << " wrong, asked " << reading.asked;
}

// Each answer is off by its error, which no known mistake explains.
Reading reading(std::string_view name, const std::string& layout, std::array<int, 2> errors = {},
                const std::string& match = "", int part = 0, double scale = 1, std::array<int, 2> answers = {},
                AnswerQuestion* last_question = nullptr) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), name);
    const TestSetup setup{
        .puzzle = &puzzle, .tasks = {puzzle.task(1), puzzle.task(2)}, .part = part, .match = match, .answers = answers};
    const ValueFinder finder = ValueFinder::create(*puzzle.testing, match).value();
    std::vector<TrialPtr> trials;
    for (int i = 0; i < 8; ++i) {
        auto trial = std::make_shared<Trial>(
            puzzle.testing,
            puzzle.testing->sample({setup.tasks[0], static_cast<std::uint64_t>(i)}, scale * (0.15 + 0.04 * i)));
        const auto right = puzzle.solve(trial->input, setup.tasks, {});
        for (const int each : {0, 1}) trial->right[each] = {trial->input, setup.tasks[each], right[each].answer};
        const auto quote = trial->input->quote();
        trial->run.output =
            fmt::format(fmt::runtime(layout), typed(right[0].answer, errors[0]), typed(right[1].answer, errors[1]),
                        120'000 + 7919 * i, 3 + i * i, quote ? quote->text : "", 2 * right[1].score().value_or(0),
                        right[0].score().value_or(0));
        trial->values = finder.find(trial->run, *trial->input, trial->right);
        trials.push_back(trial);
    }
    const AnswerReader reader = AnswerReader::learn(trials, nullptr, setup, {});
    if (reader.question && last_question != nullptr) *last_question = *reader.question;
    if (reader.question) return {.asked = reader.question->part};
    Reading found;
    for (const int each : {1, 2}) {
        if (reader.knows(each)) found.parts += std::to_string(each);
        const auto is_wrong = [&](const TrialPtr& trial) {
            return std::ranges::count(faults_of(trial, reader, setup), each, &Fault::part) > 0;
        };
        if (std::ranges::any_of(trials, is_wrong)) found.wrong += std::to_string(each);
    }
    return found;
}

constexpr std::array layouts_of_both{
    "{0}\n{1}\n",
    "{0} {1}",
    "({0}, {1})\r\n",
    "Part 1: {0}\nPart 2: {1}\n",
    "p2={1} p1={0}\n",
    "PART ONE\n{0}\nPART TWO\n{1}\n",
    "Day 16a\nAnswer 1: {0}\nAnswer 2: {1}\n",
    "1: {0}\n2: {1}\n",
    "silver {0}\ngold {1}\n",
    "{0} (part 1)\n{1} (part 2)\n",
    "\x1b[1;32mPart 1:\x1b[0m \x1b[33m{0}\x1b[0m ({3}.25ms)\n\x1b[1;32mPart 2:\x1b[0m {1} ({3} µs)\n",
    "{0}\nPart 1 took {3}ms\n{1}\nPart 2 took 0.{2}\n",
    "states: {2}\nPart 1 (30 minutes): {0}\nPart 2 (26 minutes): {1}\nelapsed 0:00:0{3}\n",
    "Part 1: 1651\nPart 2: 1707\nPart 1: {0}\nPart 2: {1}\n",
    "@visit {2}\n{0}\n@done {3}\n{1}\n",
    "10%\r50%\rpart_1 {0}\npart_2 {1}\n"};

TEST(AnswerReader, FindsRightAnswersInEveryLayout) {
    for (const auto* puzzle : {"racetrack", "valves", "vault"}) {
        for (const auto& layout : layouts_of_both)
            EXPECT_EQ(reading(puzzle, layout), (Reading{"12", ""})) << puzzle << ": " << layout;
    }
    EXPECT_EQ(reading("vault", "Shortest for {4}: b'{0}'\nLongest for {4}: {1} steps\n"), (Reading{"12", ""}));
    for (const auto* puzzle : {"racetrack", "valves"}) EXPECT_EQ(reading(puzzle, "{0},{1}\n"), (Reading{"12", ""}));
    EXPECT_EQ(reading("valves", "Part 1: {0}.0\nPart 2: np.int64({1})\n"), (Reading{"12", ""}));
}

TEST(AnswerReader, FindsAnswersThatAreAlwaysWrong) {
    for (const auto& layout : layouts_of_both) {
        EXPECT_EQ(reading("valves", layout, {0, -37}), (Reading{"12", "2"})) << layout;
        EXPECT_EQ(reading("valves", layout, {37, 0}), (Reading{"12", "1"})) << layout;
        EXPECT_EQ(reading("racetrack", layout, {1, 37}), (Reading{"12", "12"})) << layout;
    }
    EXPECT_EQ(reading("racetrack", "{1} cheats save at least 100\n", {0, 37}), (Reading{"2", "2"}));
    EXPECT_EQ(reading("vault", "Part 1: {0}\nPart 2: {0}\n"), (Reading{"12", "2"}));
    EXPECT_EQ(reading("valves", "{0},{1}\n", {0, -37}), (Reading{"12", "2"}));
    EXPECT_EQ(reading("vault", "None\n0\n"), (Reading{"12", "12"}));
    EXPECT_EQ(reading("vault", "{4}{0}\n{1}\n"), (Reading{"12", "1"}));
}

TEST(AnswerReader, TakesNoOtherNumberForAMissingPart) {
    for (const auto* puzzle : {"racetrack", "valves", "vault"}) {
        for (const auto* layout :
             {"{0}\n", "visited {2}\nbest {0}\n", "{2}\n{0}\n", "best {0}\ntook {3}\n", "{0}\n{0}\n"}) {
            EXPECT_EQ(reading(puzzle, layout), (Reading{"1", ""})) << puzzle << ": " << layout;
        }
        for (const auto* layout : {"{1}\n", "seen {2}\n{1}\n", "Part 2: {1}\nstates {2}\n", "{1}\n{1}\n"}) {
            EXPECT_EQ(reading(puzzle, layout), (Reading{"2", ""})) << puzzle << ": " << layout;
        }
    }
}

TEST(AnswerReader, ADebugLineThatHoldsTheRightAnswerHidesNoWrongOne) {
    for (const auto* layout : {"best={1}\nPart 1: {0}\nPart 2: {5}\n", "Part 1: {0}\nPart 2: {5}\nbest={1}\n",
                               "part 2 has reached {1}\nPart 1: {0}\nPart 2: {5}\n"})
        EXPECT_EQ(reading("valves", layout), (Reading{"12", "2"})) << layout;
    EXPECT_EQ(reading("valves", "best={1}\n{0}\n{1}7\n"), (Reading{.asked = 2}));
}

TEST(AnswerReader, AsksWhereItCannotTell) {
    const std::string doubled = "Alone: {0}\nWith the elephant: {5}\n";
    EXPECT_EQ(reading("valves", doubled), (Reading{.asked = 2}));
    EXPECT_EQ(reading("valves", doubled, {}, "", 0, 1, {0, 1}), (Reading{"12", "2"}));
    EXPECT_EQ(reading("valves", doubled, {}, "", 1, 1, {2, 0}), (Reading{"1", ""}));
    EXPECT_EQ(reading("valves", "{0}\n{3}\n"), (Reading{.asked = 2}));
    EXPECT_EQ(reading("valves", "{2}\n{1}\n"), (Reading{.asked = 1}));
    EXPECT_EQ(reading("racetrack", "0\n{1}\n"), (Reading{.asked = 1}));
    EXPECT_EQ(reading("valves", "Read {3} valves, 30 minutes\n").asked, 1);
    // The label is left over from before the program was changed for part 2.
    EXPECT_EQ(reading("valves", "Part 1: {1}\n"), (Reading{.asked = 1}));
}

TEST(AnswerReader, ALengthStandsForThePathOnlyIfNoPathIsPrinted) {
    EXPECT_EQ(reading("vault", "Part 1: {6}\nPart 2: {1}\n"), (Reading{"12", "1"}));
    EXPECT_EQ(reading("vault", "{6} {1}\n"), (Reading{.asked = 1}));
    EXPECT_EQ(reading("vault", "{6} {1}\n", {}, "", 2), (Reading{"2", ""}));
    for (const auto* layout : {"Part 1: {6} steps, {0}\nPart 2: {1}\n", "{0}\n{6}\n{1}\n"})
        EXPECT_EQ(reading("vault", layout), (Reading{"12", ""})) << layout;
}

TEST(AnswerReader, AValvesNameIsNoLabel) {
    EXPECT_EQ(reading("valves", "{0}\n['PB', 'PI']\n{1}\n", {0, -37}), (Reading{"12", "2"}));
}

TEST(AnswerReader, OnTinyTreesALengthIsNotTakenForThePath) {
    // The shortest path is also the longest, so these runs cannot tell the parts apart.
    for (const auto* layout : {"{0}\n{1}\n", "{1}\n"}) EXPECT_NE(reading("vault", layout, {}, "", 0, 0).asked, 0);
}

TEST(AnswerReader, TheUserMayPointAtTheAnswers) {
    EXPECT_EQ(reading("valves", "a{2}b x{0}y z{1}w", {}, R"(x(\d+)y z(\d+))"), (Reading{"12", ""}));
    EXPECT_EQ(reading("valves", "best {0}\nsum={2}\n", {}, R"((?<=sum=)\d+)", 2), (Reading{"2", "2"}));
    EXPECT_EQ(reading("valves", "{0}\n", {}, "", 2), (Reading{.asked = 2}));
    EXPECT_EQ(reading("valves", "{0}\n", {}, "", 2, 1, {0, 1}), (Reading{"2", "2"}));
    EXPECT_THAT(ValueFinder::create({}, "(").error().cause, testing::HasSubstr("not a regular expression"));
}

TEST(AnswerReader, AQuestionOffersTheRightValueHoweverMuchFollowsIt) {
    AnswerQuestion question;
    reading("valves", "{0}\na {2} b {2} c {2} d {2} e {2}\nf {2} g {2} h {2} i {2} j {2}\n", {}, "", 2, 1, {},
            &question);
    EXPECT_EQ(question.choices.at(0).number, 11);
}

TEST(LastLines, KeepTheCauseAboveALongListOfCalls) {
    std::string text = "progress\npanic: index out of range\n";
    for (int i = 0; i < 30; ++i) text += fmt::format("\tcall {}\n", i);
    EXPECT_THAT(last_lines(text), testing::AllOf(testing::StartsWith("panic: index out of range\n...\n call 18\n"),
                                                 testing::EndsWith("call 29\n")));
    EXPECT_EQ(last_lines("\x1b[31mred\x1b[0m"), "red\n");
}

TEST(SplitCommand, TakesABackslashAsTheSystemDoes) {
    using Words = std::vector<std::string>;
    EXPECT_EQ(split_command(R"(src\day a\ b)").value(),
              conventions.backslash_escapes ? (Words{"srcday", "a b"}) : (Words{R"(src\day)", R"(a\)", "b"}));
    const Words words{R"(C:\my day\)", R"(\\host\a.py)", R"(say "it's")", "", "a&b"};
    EXPECT_EQ(split_command(join_command(words)).value(), words);
}

TEST(SplitCommand, HonoursQuotesAndExpandsNothing) {
    EXPECT_THAT(split_command(R"( python3 "my day.py" '$HOME "*"' "" {} )").value(),
                testing::ElementsAre("python3", "my day.py", R"($HOME "*")", "", "{}"));
    for (const auto* typed : {"", "a 'b", "a < input.txt", "make && ./a"}) EXPECT_FALSE(split_command(typed)) << typed;
    EXPECT_THAT(split_command("sh -c 'make && ./a'").value(), testing::SizeIs(3));
}

} // namespace
} // namespace searchlight
