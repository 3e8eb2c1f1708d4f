// The verdicts of `test`.
#include "tests/cli/linux/own_solver/test_command.hpp"

namespace searchlight::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(TestCommand, ShrinksAWrongAnswerAndNamesTheMistake) {
    EXPECT_EQ(test("input.txt -o " + (cache / "case.txt").string(), "solve $1 --part 1 --minutes 29; solve $1 --part 2",
                   "{}"),
              4)
        << errors;
    const Json& failure = json.at("failure");
    const std::string input = failure.at("input");
    EXPECT_TRUE(failure.at("kind") == "wrong" && failure.at("part") == 1 && failure.at("got") < failure.at("right"))
        << failure;
    EXPECT_EQ(std::ranges::count(input, '\n'), 3);
    EXPECT_EQ(file_text(cache / "case.txt"), input);
    EXPECT_EQ(file_text(failure.at("file").get<std::string>()), input);
    EXPECT_TRUE(is_within(failure.at("file").get<std::string>(), cache.path()));
    EXPECT_THAT(failure.at("output").get<std::string>(),
                HasSubstr(fmt::format("Part 1: {}\n", failure.at("got").get<int>())));
    EXPECT_EQ(headline(), "Your program is too low in part 1; both parts were judged.");
    ASSERT_EQ(failure.at("mistakes").size(), 1U);
    EXPECT_EQ(failure.at("mistakes")[0].at("id"), "minute-short");
    EXPECT_EQ(json.at("on_file"), "On your input it is too low in part 1, and is right in part 2.");
}

TEST_F(TestCommand, NamesNoMistakeThatFitsOnlySomeRuns) {
    EXPECT_EQ(test("input.txt --runs 60", "solve $1 --part 1 --minutes $(($(wc -l <$1) % 2 ? 29 : 30))", "{}"), 4)
        << errors;
    EXPECT_THAT(json.at("failure").at("mistakes"), IsEmpty());
    EXPECT_EQ(json.at("on_file"), "On your input it is right in part 1.");
}

TEST_F(TestCommand, AnAnswerOfZeroEveryTimeNamesNoMistake) {
    EXPECT_EQ(test("--puzzle racetrack", "solve - --part 1; echo Part 2: 0"), 4) << errors;
    EXPECT_TRUE(json.at("failure").at("part") == 2 && json.at("failure").at("mistakes").empty()) << json;
}

TEST_F(TestCommand, ShrinksTheUsersInputIfNoSmallOneFails) {
    put("input.txt", case_text("examples/valves.txt") + "Valve ZZ has flow rate=777; tunnel leads to valve JJ\n");
    std::string text = file_text(folder / "input.txt");
    put("input.txt", text.replace(text.find("tunnel leads to valve II"), 24, "tunnels lead to valves II, ZZ"));
    EXPECT_EQ(test("input.txt", "sed s/=777/=77/ | solve -"), 4) << errors;
    const std::string input = json.at("failure").at("input");
    EXPECT_TRUE(input.contains("=777") && std::ranges::count(input, '\n') == 3) << input;
}

TEST_F(TestCommand, ACrashWhileShrinkingDoesNotReplaceAWrongAnswer) {
    EXPECT_EQ(test("input.txt --part 1", "[ $(wc -l <$1) -gt 4 ] || exit 9; solve $1 --minutes 20", "{}"), 4) << errors;
    EXPECT_EQ(json.at("failure").at("kind"), "wrong");
    EXPECT_EQ(std::ranges::count(json.at("failure").at("input").get<std::string>(), '\n'), 5);
}

TEST_F(TestCommand, ATimeWithoutAUnitIsNoAnswer) {
    EXPECT_EQ(test("--puzzle valves", "bare - --part 1; date +1%N"), 0) << errors << json;
    EXPECT_THAT(headline(), HasSubstr("part 1 was judged, and part 2 was not"));
}

TEST_F(TestCommand, ReadsThousandsWithADot) {
    EXPECT_EQ(test("input.txt --runs 20", "solve - | tr , ."), 0) << errors << json;
    EXPECT_EQ(json.at("on_file"), "On your input it is right in both parts.");
}

TEST_F(TestCommand, TalliesAndProgressAreNoAnswers) {
    EXPECT_EQ(test("input.txt --runs 20", "set -- $(bare -); echo $1; seq $(($2 - $2 % 7)) $2; echo $2"), 0)
        << errors << json;
    EXPECT_THAT(headline(), HasSubstr("both parts were judged"));
    EXPECT_EQ(test("input.txt", "set -- $(bare -); for i in 2 3; do echo $(($1 / i)) of them gain $i; done; echo $1"),
              0)
        << errors << json;
    EXPECT_THAT(headline(), HasSubstr("part 1 was judged, and part 2 was not"));
}

TEST_F(TestCommand, ADebugLineHidesNoWrongAnswer) {
    for (const char* script :
         {"echo best=$2 >&2; echo Part 1: $1; echo Part 2: $(($2 + 26))", "echo best=$2; echo $1; echo $(($2 + 26))"}) {
        ASSERT_EQ(test("input.txt", fmt::format("set -- $(bare -); {}", script)), 4) << script << errors;
        EXPECT_EQ(json.at("failure").at("part"), 2);
    }
}

TEST_F(TestCommand, AsksWhichValueIsTheAnswer) {
    const char* script = "set -- $(bare -); echo Alone: $1; echo Together: $(($2 * 2))";
    EXPECT_EQ(test("input.txt", script), 2);
    EXPECT_THAT(errors, AllOf(HasSubstr("in: Together: "), HasSubstr("--answer2 1"), HasSubstr("--part 1")));
    EXPECT_EQ(test("input.txt --answer2 1", script), 4) << errors;
    EXPECT_EQ(test("input.txt --part 1 --answer1 2", script), 0) << errors;
    EXPECT_EQ(test("input.txt --part 1 --answer2 1", script), 2);
}

TEST_F(TestCommand, ACrashCountsThoughTooFewRunsEndWellToFindTheAnswers) {
    ASSERT_EQ(test("input.txt", "cat >in; grep -q 'leads to' in && exit 1; solve in"), 4) << errors << json;
    EXPECT_EQ(json.at("failure").at("kind"), "crash");
}

TEST_F(TestCommand, AWrongAnswerCountsEvenIfItIsRare) {
    EXPECT_EQ(test("input.txt --runs 400", "set -- $(bare -); echo $1; echo $(($2 - ($(shuf -i 0-9 -n 1) == 0)))"), 4)
        << errors << json;
}

TEST_F(TestCommand, ZeroEveryTimeIsWrongIfItReadsItsInput) {
    ASSERT_EQ(test("input.txt", "cat input.txt >/dev/null; echo 0; echo 0"), 4) << errors;
    EXPECT_EQ(json.at("failure").at("got"), 0);
    EXPECT_EQ(test("input.txt", "echo 0; echo 0"), 2);
}

TEST_F(TestCommand, AnAssertionOfItsOwnAnswerIsNoFailure) {
    const std::string assertion = "|| { echo AssertionError >&2; exit 1; }";
    EXPECT_EQ(test("input.txt", "set -- $(bare -); echo $1; [ $1 = 1651 ] " + assertion + "; echo $2"), 0)
        << errors << json;
    EXPECT_THAT(headline(), HasSubstr("part 1 was judged, and part 2 was not"));
    EXPECT_EQ(test("input.txt", "set -- $(bare -); [ $1 = 1651 ] " + assertion + "; echo $1"), 2);
    EXPECT_EQ(test("input.txt", "set -- $(bare -); [ $1 = 1651 ] || { echo no >&2; exit 1; }; echo $1"), 2);
    // This one fails on the user's input too.
    EXPECT_EQ(test("input.txt", "bare - --part 1; false " + assertion), 4) << errors << json;
}

TEST_F(TestCommand, OtherParametersForTheExampleAreNoFailure) {
    ASSERT_EQ(start(R"("$0" generate racetrack --size 71 >"$1")", folder / "input.txt").wait(), 0);
    for (const int side : {20, 70}) {
        EXPECT_EQ(test("input.txt --runs 20",
                       fmt::format("solve $1 --min-saving $(($(wc -l <$1) < {} ? 50 : 100))", side), "{}"),
                  0)
            << errors << json;
        EXPECT_THAT(json.at("notes").dump(), HasSubstr("were left out"));
    }
    EXPECT_EQ(test("input.txt", "[ $(wc -l <$1) = 71 ] && bare $1", "{}"), 0) << errors << json;
    EXPECT_EQ(test("input.txt", "solve $1 --min-saving 50", "{}"), 4) << errors << json;
    // Only the user's own input is spared.
    EXPECT_EQ(test("input.txt",
                   fmt::format("solve $1 --min-saving $(cmp -s $1 '{}' && echo 100 || echo 50)",
                               put("../own", file_text(folder / "input.txt")).string()),
                   "{}"),
              4)
        << errors << json;
}

TEST_F(TestCommand, ItIsNotDoneUntilTheUsersInputIs) {
    EXPECT_EQ(test("input.txt --run-limit 3", "grep -q 'JJ has flow rate=21' $1 && sleep 1000; solve $1", "{}"), 3)
        << errors << json;
    EXPECT_THAT(headline(), HasSubstr("did not finish on yours"));
    EXPECT_TRUE(json.at("failure").is_null() && json.contains("stopped"));
}

TEST_F(TestCommand, InputsEndAsTheUsersDoes) {
    put("code.txt", "ihgpwlah");
    EXPECT_EQ(test("code.txt", "[ $(cat $1 | wc -c) = 8 ] && solve $1", "{}"), 0) << errors;
    put("code.txt", "ihgpwlah\r\n");
    EXPECT_EQ(test("code.txt", "[ $(cat $1 | wc -c) = 9 ] && solve $1", "{}"), 4) << errors;
    EXPECT_THAT(json.at("failure").at("text").get<std::string>(), HasSubstr(R"(With \n this does not happen)"));
}

TEST_F(TestCommand, ACrashComesWithItsErrors) {
    EXPECT_EQ(test("input.txt", "solve - --part 1; echo 'no %s elephant' >&2; kill -SEGV $$"), 4) << errors;
    const Json& failure = json.at("failure");
    EXPECT_TRUE(failure.at("kind") == "crash" && failure.at("part") == 2 && failure.at("stderr") == "no %s elephant\n")
        << failure;
    EXPECT_EQ(test("input.txt --part 1", "solve - --part 1; kill -SEGV $$"), 0) << errors;
}

TEST_F(TestCommand, RefusesWhatItCannotTest) {
    put("example.txt", "ihgpwlah");
    const auto refusal = [&](const std::string& script, const std::string& options = "") {
        EXPECT_EQ(test("input.txt " + options, script), 2) << script;
        return errors;
    };
    EXPECT_THAT(refusal("solve example.txt"), AllOf(HasSubstr("does not read"), HasSubstr("--input")));
    EXPECT_THAT(refusal("cat >/dev/null; echo 1651"), HasSubstr("prints the same"));
    EXPECT_THAT(refusal("solve - --part 1; echo Part 2: 1707"), HasSubstr("the same for part 2"));
    EXPECT_THAT(refusal("cat day16.txt"), AllOf(HasSubstr("status 1"), HasSubstr("day16.txt: No such file")));
    EXPECT_THAT(refusal("cat >/dev/null; echo done"), AllOf(HasSubstr("cannot find"), HasSubstr("--match")));
    EXPECT_THAT(refusal("sleep 1000", "--time-limit 3"), HasSubstr("does not end within"));
    EXPECT_THAT(refusal("yes"), HasSubstr("more than 64 MiB"));
    EXPECT_THAT(refusal("", "-- ./missing"), HasSubstr("cannot start ./missing"));
}

TEST_F(TestCommand, SavesTheFailingInputOverNoneOfTheUsers) {
    put("16.in", case_text("examples/valves.txt"));
    for (const char* options :
         {"input.txt -o input.txt", "input.txt --input 16.in -o 16.in", "--puzzle valves --input 16.in -o 16.in"}) {
        EXPECT_EQ(test(options, "solve 16.in --minutes 20"), 2) << options;
        EXPECT_THAT(errors, HasSubstr("which this command reads"));
    }
    EXPECT_EQ(test("input.txt -o solver.sh", "solve - --minutes 20"), 2);
    EXPECT_EQ(run("input.txt -o solver.sh -- sh -c 'true; sh ./solver.sh'"), 2);
    EXPECT_THAT(errors, HasSubstr("which this command reads"));
    EXPECT_EQ(test("input.txt -o -", "solve - --minutes 20"), 2);
    EXPECT_THAT(errors, HasSubstr("give -o a file's name"));
}

TEST_F(TestCommand, LongOutputIsCut) {
    EXPECT_EQ(test("input.txt", "yes debugging | head -c 3000000; solve -"), 0) << errors;
    EXPECT_THAT(json.at("notes").dump(), HasSubstr("was cut"));
}

TEST_F(TestCommand, StopsAtTheTimeLimit) {
    EXPECT_EQ(test("input.txt --time-limit 0.5", "cat >/dev/null; sleep 1000"), 3);
    EXPECT_THAT(errors, HasSubstr("time limit"));
}

TEST(CheckAProgram, EachStreamHasATerminalAndItsOwnLines) {
    const Scratch folder;
    const auto input = folder.put("input.txt", case_text("examples/racetrack.txt"));
    folder.put("solver.sh",
               "printf '@visit 1,3 '; printf '\\r10%% ' >&2; sleep 0.1; echo from_start=0\n"
               "[ -t 1 ] && [ -t 2 ] && [ $(stty size <&2 | cut -d' ' -f2) -ge 80 ]");
    Process process = start(R"("$0" check "$1" --json -- sh "${1%/*}/solver.sh")", input);
    EXPECT_EQ(process.wait(), 0) << process.errors();
    const Json json = Json::parse(process.output());
    EXPECT_TRUE(json.at("claims") == 1 && json.at("warnings") == 0) << json;
}

} // namespace
} // namespace searchlight::test
