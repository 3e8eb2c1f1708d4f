// `check`, and `render` of a log.
#include "tests/cli/linux/own_solver/check_command.hpp"

namespace searchlight::test {
namespace {

TEST_F(CheckCommand, TheManualsExampleRunsAsItSays) {
    const std::string page = file_text(SEARCHLIGHT_SOURCE_DIR "/docs/own-solver/stepping.md");
    const std::string script = file_text(SEARCHLIGHT_SOURCE_DIR "/docs/examples/flood.py");
    folder.put("flood.py", script);
    const std::string generate = "searchlight generate racetrack --style loops --size 21 -o map.txt";
    const std::string check = "searchlight check map.txt -- python3 flood.py";
    EXPECT_TRUE(page.contains(script) && page.contains(generate) && page.contains(check));
    EXPECT_EQ(run(generate + " && " + check), 0);
    EXPECT_EQ(run("sed -i s/popleft/pop/ flood.py; " + check + " | sed 's/^./    &/'"), 4);
    EXPECT_TRUE(output.contains("Line") && page.contains(output)) << output;
}

TEST_F(CheckCommand, PrintsTheFirstFalseClaim) {
    folder.put("log", "hello\n@visit (1, 3) from_start=0\n@oops 1\n@visit (1, 2) from_start=10\n");
    EXPECT_EQ(run("searchlight check racetrack - --json <log"), 4);
    EXPECT_EQ(json["correct"], false);
    EXPECT_EQ(json["events"], 2);
    EXPECT_EQ(json["missing"], 0);
    EXPECT_EQ(json["first_wrong"]["line"], 4);
    EXPECT_EQ(json["first_wrong"]["claimed"], 10);
    EXPECT_EQ(json["first_wrong"]["right"], 1);
    EXPECT_TRUE(errors.starts_with("<stdin>:3:1: ")) << errors;
    EXPECT_EQ(run("head -2 log | searchlight check racetrack - --json"), 0);
    EXPECT_TRUE(json["first_wrong"].is_null() && json["correct"] == true);
}

TEST_F(CheckCommand, NamesItsReadingOfALog) {
    folder.put("log", "@visit 4,2 from_start=1\n@visit 3,2 from_start=2\n@visit 2,2 from_start=3\n");
    EXPECT_EQ(run("searchlight check racetrack --events log --json"), 0);
    EXPECT_TRUE(json["order"] == "rc" && json["shift"] == Json::array({1, 1}) && json["first_distance"] == 1) << json;
    EXPECT_EQ(run("searchlight check racetrack log"), 0);
    EXPECT_THAT(output, testing::HasSubstr("row,column, counted from 1"));
    EXPECT_EQ(run("searchlight check racetrack log --events log"), 2);
}

TEST_F(CheckCommand, ALogThatWasNotAllJudgedIsNotCorrect) {
    for (const char* log : {"@visit 1,3 from_start=0\n@visit 1,2 from_start=77 oops\n", "@visit 1,3 fromStrat=0\n",
                            "@part 1\n@visit 1,3\n@cheat 1,3\n@part 2\n@visit 1,3 from_start=0\n"}) {
        folder.put("log", log);
        EXPECT_EQ(run("searchlight check racetrack log --json"), 1) << log;
        EXPECT_TRUE(json["correct"] == false && json["first_wrong"].is_null()) << json;
    }
    EXPECT_TRUE(errors.starts_with("log:3:1: ")) << errors;
    folder.put("log", "@visit 1,3 from_start=0\nPart 1: 0\n@visit 1,3\nPart 2: 0\n");
    EXPECT_EQ(run("searchlight check racetrack log"), 0);
}

TEST_F(CheckCommand, FindsThePartOfALogThatNamesNone) {
    folder.put("log", "@route DD pressure=480\n");
    EXPECT_EQ(run("searchlight check valves log --json"), 0);
    EXPECT_EQ(json["part"], 2);
    EXPECT_EQ(run("searchlight check valves log --part 1"), 4);
}

TEST_F(CheckCommand, ReadsANumberedListOfCheats) {
    for (const char* list : {"1. 7,7 -> 5,7\n2. 7,7 -> 6,7\n", "Cheat 9000: (7, 7) (5, 7) saves 64\n[2] 7 7 6 7\n",
                             ",x,y,x2,y2\n0,7,7,5,7\n1,7,7,6,7\n"}) {
        folder.put("list", list);
        EXPECT_EQ(run("searchlight check racetrack list --min-saving 64 --json"), 4) << list;
        EXPECT_THAT(json["findings"][0].get<std::string>(), testing::HasSubstr("1 cheat right, 1 extra and 0 missing"));
    }
    EXPECT_EQ(run("echo 7.0,7.0,5.0,7.0 | searchlight check racetrack - --min-saving 64"), 0);
    for (const char* list : {"1. 7,7 -> 5,NaN\n", "1,7,7,5,7\n2,7,7,,7\n", "7.5,7,5,7\n"}) {
        folder.put("list", list);
        EXPECT_EQ(run("searchlight check racetrack list --min-saving 64"), 1) << list;
    }
}

TEST_F(CheckCommand, HonoursAnOrderOrRefusesIt) {
    folder.put("list", "8,8 8,6\n");
    EXPECT_EQ(run("searchlight check racetrack list --min-saving 64 --order rc"), 0);
    EXPECT_EQ(run("searchlight check racetrack list --min-saving 64 --order xy"), 4);
    EXPECT_EQ(run("echo DDRRRD | searchlight check vault - --order xy"), 2);
    EXPECT_EQ(run("echo @route DD pressure=560 | searchlight check valves - --order xy"), 2);
    EXPECT_EQ(run("searchlight trace racetrack | searchlight check racetrack - --order xy"), 2);
}

TEST_F(CheckCommand, ATraceKnowsWhatItWasMadeOf) {
    folder.put("old", case_text("stored/trace-1.jsonl"));
    folder.put("new", case_text("stored/trace-2.jsonl"));
    folder.put("crlf", "ihgpwlah\r\n");
    folder.put("other", "kglvqrro\n");
    EXPECT_EQ(run("searchlight check vault old --json"), 0);
    EXPECT_EQ(json["events"], 5);
    EXPECT_EQ(run("searchlight check crlf new --json"), 0);
    EXPECT_TRUE(json["part"] == 2 && json["events"] == 5) << json;
    EXPECT_EQ(run("searchlight check vault new --part 2 --width 3"), 0);
    EXPECT_EQ(run("sed 1s/}$// new | searchlight check vault -"), 1);
    for (const std::string command : {"check", "render -o a.png --size 300x200"}) {
        EXPECT_EQ(run("searchlight " + command + " other --events new"), 1);
        EXPECT_THAT(errors, testing::StartsWith("new: this is a trace of another input (vault)"));
        EXPECT_EQ(run("searchlight " + command + " vault --events new --part 1"), 2);
        EXPECT_EQ(run("searchlight " + command + " vault --events new --width 4"), 2);
    }
    const std::string render = "searchlight render vault --events new --size 300x200 --step 3 ";
    ASSERT_EQ(run(render + "-o a.png && " + render + "-o b.png --part 2 --width 3"), 0) << errors;
    EXPECT_EQ(file_text(folder / "a.png"), file_text(folder / "b.png"));
    EXPECT_EQ(
        run("searchlight trace vault --part 2 --from 4 --format posthoc --limit 2 | searchlight check vault - --json"),
        0);
    EXPECT_EQ(json["part"], 2);
}

TEST_F(CheckCommand, GoesOnToPart2IfPart1IsRight) {
    folder.put("log", "@part 1\n@route DD pressure=560\n@part 2\n@route DD pressure=560\n");
    EXPECT_EQ(run("searchlight check valves log --json"), 4);
    EXPECT_TRUE(json["part"] == 2 && json["first_wrong"]["right"] == 480);
    EXPECT_EQ(run("searchlight check valves log --part 1"), 0);
}

TEST_F(CheckCommand, TakesWhatTheWindowsCheckTakes) {
    EXPECT_EQ(run("echo DDRRRD | searchlight check vault -"), 0);
    EXPECT_EQ(run("echo DD BB JJ | searchlight check valves - --json"), 4);
    EXPECT_EQ(json["first_wrong"]["line"], 1);
    EXPECT_EQ(run(R"(printf '7,7 5,7\n7,1 9,1\n' | searchlight check racetrack - --min-saving 20 --json)"), 4);
    EXPECT_EQ(json["missing"], 4);
    EXPECT_EQ(json["first_wrong"]["line"], 2);
    EXPECT_EQ(run(R"(printf '7,7 5,7\n7,7 5,7\n7,1 9,1\n' | searchlight check racetrack - --min-saving 64 --json)"), 4);
    EXPECT_EQ(json["first_wrong"]["line"], 2);
    EXPECT_THAT(json["first_wrong"]["text"].get<std::string>(), testing::HasSubstr("again, after line 1"));
    EXPECT_EQ(run("echo hello | searchlight check racetrack -"), 1);
    EXPECT_EQ(run("searchlight check racetrack no-such-log"), 1);
    EXPECT_EQ(run("searchlight check racetrack"), 2);
}

TEST_F(CheckCommand, WorkThatALimitLeavesUnjudgedIsNoFault) {
    EXPECT_EQ(run(fmt::format("searchlight solve vault {0} --memory-limit 16 --json | grep -oE '[UDLR]{{10,}}' >path; "
                              "searchlight check vault path {0} --memory-limit 16 --json",
                              endless_vault)),
              3)
        << output;
    EXPECT_TRUE(json["correct"] == false && json["first_wrong"].is_null()) << json;
    EXPECT_EQ(json["stopped"], "checking was stopped at the memory limit");
}

TEST_F(CheckCommand, RunsAProgramOnATerminalAndSaysHowItEnded) {
    EXPECT_EQ(run("searchlight check vault --json -- sh -c '[ -t 1 ] && echo @visit D && echo @visit DD >&2 && echo "
                  "@found {text}DDRRRD'"),
              0);
    EXPECT_EQ(json["events"], 3);
    EXPECT_EQ(run("searchlight check vault -- sh -c 'echo @visit D; echo oh no; kill -SEGV $$'"), 4);
    EXPECT_TRUE(errors.contains("crashed (Segmentation fault)") && errors.contains("oh no") &&
                output.contains("1 event"))
        << errors;
    EXPECT_EQ(run("searchlight check vault --json -- sh -c 'echo @visit D; cat /dev/zero'"), 1);
    EXPECT_TRUE(errors.contains(":2:1: the output is binary") && json["events"] == 1) << errors;
    EXPECT_EQ(run("(echo @visit D; yes '') | searchlight check vault - --json"), 3);
    EXPECT_TRUE(errors.contains("limit of 20,000,000 lines") && json["events"] == 1) << errors;
    EXPECT_EQ(run("searchlight check vault -- ./missing"), 2);
}

TEST_F(CheckCommand, AFullPipeDoesNotHoldItPastTheTimeLimit) {
    folder.put("log", "@visit D\n");
    EXPECT_EQ(run("mkfifo pipe; exec 3<>pipe; dd if=/dev/zero of=pipe bs=4096 oflag=nonblock; "
                  R"(timeout 100 "$0" check vault log --time-limit 0.2 >pipe)"),
              3)
        << errors;
    EXPECT_THAT(errors, testing::HasSubstr("time limit"));
}

TEST_F(CheckCommand, OpensEveryTraceAgain) {
    for (const Puzzle* puzzle : all_puzzles()) {
        for (const AlgorithmInfo& algorithm : puzzle->info.algorithms) {
            const auto trace =
                fmt::format("searchlight trace {0} --puzzle {0} --algorithm {1} --limit 3000 {2}", puzzle->info.name,
                            algorithm.name, puzzle->info.name == "racetrack" ? "--min-saving 2" : "");
            ASSERT_EQ(run(trace + " | wc -l"), 0);
            const Json steps = json;
            for (const char* format : {"jsonl", "posthoc"}) {
                EXPECT_EQ(run(fmt::format("{0} --format {1} | searchlight check {2} - --puzzle {2} --json", trace,
                                          format, puzzle->info.name)),
                          0);
                EXPECT_EQ(json["events"], steps) << algorithm.name;
                EXPECT_EQ(errors, "") << algorithm.name;
            }
        }
    }
}

TEST_F(CheckCommand, RendersALogOnAGrid) {
    folder.put("grid", "123\n456\n789\n");
    folder.put("log", "@visit 0,0 cost=1\n@visit 1,0 cost=2\n");
    const std::string render = "searchlight render grid --puzzle grid --events log --size 300x300 ";
    EXPECT_EQ(
        run(render + "--step 1 -o 1.png && " + render + "--step 2 -o 2.png && " + render + "--seconds 0.3 -o a.gif"), 0)
        << errors;
    EXPECT_NE(file_text(folder / "1.png"), file_text(folder / "2.png"));
    EXPECT_EQ(run(render + "--step 4 -o 4.png"), 2);
    EXPECT_EQ(run("searchlight render grid --puzzle grid -o a.png"), 0);
    EXPECT_EQ(run("searchlight render grid --events log --size 300x300 --step 2 -o a.png"), 0);
    EXPECT_EQ(file_text(folder / "a.png"), file_text(folder / "2.png"));
}

} // namespace
} // namespace searchlight::test
