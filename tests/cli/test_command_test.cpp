// `test`, on small shell scripts that get their right answers from `solve`. tests/corpus has real solvers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "solvers/engine/solution.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

struct TestCommand : testing::Test {
    TestCommand() { folder.put("input.txt", case_text("examples/valves.txt")); }

    // In the script, `solve FILE [OPTION...]` prints both answers.
    Process begin(const std::string& options, const std::string& script, const std::string& arguments = "") {
        folder.put("solver.sh",
                   fmt::format("solve() {{ '{}' solve \"$@\" | grep ^Part; }}\n{}\n", SEARCHLIGHT_PROGRAM, script));
        before = listing();
        return start(fmt::format(R"(cd "$1" && TMPDIR='{}' exec "$0" test --json --runs 8 {} -- sh solver.sh {})",
                                 temporary.path().string(), options, arguments),
                     folder.path());
    }
    // Gives the status.
    int test(const std::string& options, const std::string& script, const std::string& arguments = "") {
        Process process = begin(options, script, arguments);
        const int status = *process.wait();
        errors = process.errors();
        json = Json::parse(process.output(), nullptr, false);
        EXPECT_EQ(listing(), before);
        EXPECT_THAT(temporary.names(), IsEmpty());
        return status;
    }
    [[nodiscard]] std::map<std::string, std::string> listing() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
            if (entry.is_regular_file() && entry.file_size() < 100'000) files[entry.path()] = file_text(entry);
        }
        return files;
    }
    // The scripts write the ids of what they start into this file.
    [[nodiscard]] std::string ids_file() const { return other / "ids"; }
    void expect_all_ended() const {
        std::istringstream ids(file_text(ids_file()));
        int count = 0;
        for (std::string id; ids >> id; ++count) {
            const auto is_running = [&] {
                std::string stat;
                return std::getline(std::ifstream("/proc/" + id + "/stat"), stat) && !stat.contains(") Z");
            };
            for (int waits = 0; waits < 1000 && is_running(); ++waits)
                std::this_thread::sleep_for(std::chrono::milliseconds(10));
            EXPECT_FALSE(is_running());
        }
        EXPECT_GT(count, 0);
    }

    Scratch folder;
    Scratch temporary;
    Scratch other;
    std::map<std::string, std::string> before;
    std::string errors;
    Json json;
};

TEST_F(TestCommand, SuppliesTheInputInEveryWay) {
    for (const auto& [script, arguments] :
         std::vector<std::pair<std::string, std::string>>{{"solve -", ""},
                                                          {"solve /dev/stdin", ""},
                                                          {"solve $1", "{}"},
                                                          {"solve ${1#--in=}", "--in={}"},
                                                          {"solve $1", "input.txt"},
                                                          {"solve input.txt", ""},
                                                          {"solve $(dirname $0)/input.txt | tee answers.txt", ""},
                                                          {"solve - | tee answers.txt", ""},
                                                          {"solve - >&2", ""},
                                                          {"solve $1 | tee answers.txt", "{}"},
                                                          {"[ -e cache ] || solve input.txt >cache; cat cache", ""},
                                                          {"solve -; echo no Enter >&2; exit 1", ""},
                                                          {"solve -; exit 1", ""}}) {
        EXPECT_EQ(test("input.txt", script, arguments), 0) << script << errors;
        EXPECT_TRUE(json.at("failure").is_null() && json.at("runs") == 8) << json;
        EXPECT_EQ(json.at("on_file"), "On your input it is right in both parts.");
    }
    EXPECT_EQ(test("--puzzle valves --input data/16.in", "solve data/16.in"), 0) << errors;
    folder.put("code.txt", "ihgpwlah");
    EXPECT_EQ(test("code.txt", "echo $1 | solve -", "{text}"), 0) << errors;
    EXPECT_EQ(test("code.txt --patch solver.sh", "echo ihgpwlah | solve -"), 0) << errors;
    EXPECT_EQ(test("code.txt --patch solver.sh", "echo hijkl | solve -"), 2);
    EXPECT_THAT(errors, HasSubstr("does not hold your passcode"));
}

TEST_F(TestCommand, AProgramThatIsHandedItsInputMayReachAboveItsFolder) {
    other.put("library.sh", "");
    EXPECT_EQ(test("input.txt", fmt::format(". ../{}/library.sh; solve -", other.path().filename().string())), 0)
        << errors;
}

TEST_F(TestCommand, APatchedScriptStartsWhileOthersAreBeingWritten) {
    const auto script =
        folder.put("run", fmt::format("#!/bin/sh\necho ihgpwlah | '{}' solve - | grep ^Part\n", SEARCHLIGHT_PROGRAM));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    folder.put("code.txt", "ihgpwlah");
    EXPECT_EQ(test("code.txt --patch run --jobs 16 --runs 300 -- ./run", ""), 0) << errors;
}

TEST_F(TestCommand, NeverWritesThroughALink) {
    const std::string example = case_text("examples/valves.txt");
    other.put("16.txt", example);
    other.put("beside.txt", "");
    std::filesystem::create_directory_symlink(other.path(), folder / "inputs");
    std::filesystem::create_symlink(other / "16.txt", folder / "link.txt");
    std::filesystem::create_symlink(folder / "input.txt", folder / "inner.txt");
    EXPECT_EQ(test("inputs/16.txt", "cat inputs/beside.txt && solve inputs/16.txt"), 0) << errors;
    EXPECT_EQ(test("link.txt", "solve link.txt"), 0) << errors;
    EXPECT_EQ(test("inner.txt", "solve input.txt"), 0) << errors;
    EXPECT_EQ(file_text(other / "16.txt"), example);
}

TEST_F(TestCommand, CopiesOnlyWhatItMustAndMay) {
    std::filesystem::create_directory(folder / ".git");
    EXPECT_EQ(test("input.txt", "[ ! -e .git ] && solve input.txt"), 0) << errors;
    std::filesystem::resize_file(folder.put("huge", ""), std::uintmax_t{600} << 20);
    EXPECT_EQ(test("input.txt", "solve -"), 0) << errors;
    EXPECT_EQ(test("input.txt", "solve input.txt"), 2);
    EXPECT_THAT(errors, HasSubstr("512 MiB"));
}

TEST_F(TestCommand, ShrinksAWrongAnswerAndNamesTheMistake) {
    EXPECT_EQ(test("input.txt -o " + (other / "case.txt").string(), "solve $1 --part 1 --minutes 29; solve $1 --part 2",
                   "{}"),
              4)
        << errors;
    const Json& failure = json.at("failure");
    const std::string input = failure.at("input");
    EXPECT_TRUE(failure.at("kind") == "wrong" && failure.at("part") == 1 && failure.at("got") < failure.at("right"))
        << failure;
    EXPECT_EQ(std::ranges::count(input, '\n'), 3);
    EXPECT_EQ(file_text(other / "case.txt"), input);
    ASSERT_EQ(failure.at("mistakes").size(), 1U);
    EXPECT_EQ(failure.at("mistakes")[0].at("id"), "minute-short");
    EXPECT_EQ(json.at("on_file"), "On your input it is too low in part 1, and is right in part 2.");
}

TEST_F(TestCommand, NamesNoMistakeThatFitsOnlySomeRuns) {
    EXPECT_EQ(test("input.txt --runs 60", "solve $1 --part 1 --minutes $(($(wc -l <$1) < 6 ? 29 : 30))", "{}"), 4)
        << errors;
    EXPECT_THAT(json.at("failure").at("mistakes"), IsEmpty());
    EXPECT_EQ(json.at("on_file"), "On your input it is right in part 1.");
}

TEST_F(TestCommand, AnAnswerOfZeroEveryTimeNamesNoMistake) {
    EXPECT_EQ(test("--puzzle racetrack", "solve - --part 1; echo Part 2: 0"), 4) << errors;
    EXPECT_TRUE(json.at("failure").at("part") == 2 && json.at("failure").at("mistakes").empty()) << json;
}

TEST_F(TestCommand, ShrinksTheUsersInputIfNoSmallOneFails) {
    folder.put("input.txt",
               case_text("examples/valves.txt") + "Valve ZZ has flow rate=777; tunnel leads to valve JJ\n");
    std::string text = file_text(folder / "input.txt");
    folder.put("input.txt", text.replace(text.find("tunnel leads to valve II"), 24, "tunnels lead to valves II, ZZ"));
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
    const std::string count = (other / "count").string();
    EXPECT_EQ(test("--puzzle valves --jobs 1",
                   fmt::format("solve - --part 1 | cut -d' ' -f3; echo >>{0}; echo $((900 + $(wc -l <{0})))", count)),
              0)
        << errors << json;
    EXPECT_TRUE(json.at("lines").at("part2").is_null());
}

TEST_F(TestCommand, DoesNotTrustAFailureThatComesOnce) {
    const std::string once = fmt::format("mkdir {} 2>/dev/null && exit 9; solve -", (other / "once").string());
    EXPECT_EQ(test("input.txt", once), 0) << errors << json;
    EXPECT_THAT(json.at("notes").dump(), HasSubstr("once and not again"));
}

TEST_F(TestCommand, InputsEndAsTheUsersDoes) {
    folder.put("code.txt", "ihgpwlah");
    EXPECT_EQ(test("code.txt", "[ $(cat $1 | wc -c) = 8 ] && solve $1", "{}"), 0) << errors;
    folder.put("code.txt", "ihgpwlah\r\n");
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
    const auto refusal = [&](const std::string& script, const std::string& options = "") {
        EXPECT_EQ(test("input.txt " + options, script), 2) << script;
        return errors;
    };
    EXPECT_THAT(refusal("solve " + (folder / "input.txt").string()),
                AllOf(HasSubstr("does not read"), HasSubstr("--input")));
    EXPECT_THAT(refusal("cat >/dev/null; echo 1651"), HasSubstr("prints the same"));
    EXPECT_THAT(refusal("solve - --part 1; echo Part 2: 1707"), HasSubstr("the same for part 2"));
    EXPECT_THAT(refusal("cat day16.txt"), AllOf(HasSubstr("status 1"), HasSubstr("day16.txt: No such file")));
    EXPECT_THAT(refusal("cat >/dev/null; echo done"), AllOf(HasSubstr("cannot find"), HasSubstr("--match")));
    EXPECT_THAT(refusal("sleep 1000", "--run-limit 0.2"), HasSubstr("does not end within"));
    EXPECT_THAT(refusal("yes"), HasSubstr("more than 64 MiB"));
    EXPECT_THAT(refusal("solve -", "--root /nowhere"), HasSubstr("--root"));
    EXPECT_THAT(refusal("solve -", "--input ../x"), HasSubstr("outside"));
    EXPECT_THAT(refusal("", "-- ./missing"), HasSubstr("cannot start ./missing"));
}

TEST_F(TestCommand, SavesTheFailingInputOverNoneOfTheUsers) {
    folder.put("16.in", case_text("examples/valves.txt"));
    for (const char* options :
         {"input.txt -o input.txt", "input.txt --input 16.in -o 16.in", "--puzzle valves --input 16.in -o 16.in"}) {
        EXPECT_EQ(test(options, "solve 16.in --minutes 20"), 2) << options;
        EXPECT_THAT(errors, HasSubstr("would replace the input"));
    }
    EXPECT_EQ(test("input.txt -o -", "solve - --minutes 20"), 2);
    EXPECT_THAT(errors, HasSubstr("give -o a file's name"));
}

TEST_F(TestCommand, AnEndlessProgramIsKilledWithAllThatItStarted) {
    EXPECT_EQ(
        test("input.txt --run-limit 1", fmt::format("cat >/dev/null; sleep 1000 & echo $! $$ >>{}; wait", ids_file())),
        4)
        << errors;
    EXPECT_EQ(json.at("failure").at("kind"), "timeout");
    expect_all_ended();
}

TEST_F(TestCommand, WhatAProgramLeavesRunningIsKilledAndItsLongOutputIsCut) {
    EXPECT_EQ(test("input.txt",
                   fmt::format("sleep 1000 & echo $! >>{}; yes debugging | head -c 3000000; solve -", ids_file())),
              0)
        << errors;
    EXPECT_THAT(json.at("notes").dump(), AllOf(HasSubstr("were killed"), HasSubstr("was cut")));
    expect_all_ended();
}

TEST_F(TestCommand, StopsAtTheTimeLimit) {
    EXPECT_EQ(test("input.txt --time-limit 0.5", "cat >/dev/null; sleep 1000"), 3);
    EXPECT_THAT(errors, HasSubstr("time limit"));
}

TEST_F(TestCommand, StopsAtTheTimeLimitJustAfterStartingAgain) {
    // Its status has it started again in its own folder, where it never ends.
    const std::string script = fmt::format(
        "[ . -ef '{}' ] && sleep 1000; (solve $1 --part 1; solve $1 --part 2 --minutes 25) | cut -d' ' -f3; exit 1",
        folder.path().string());
    EXPECT_EQ(test("--puzzle valves --jobs 6 --time-limit 2", script, "{}"), 3) << errors;
    EXPECT_THAT(errors, HasSubstr("time limit"));
}

TEST_F(TestCommand, CleansUpOnAnInterrupt) {
    // A test that is run in the background inherits an ignored SIGINT.
    const auto handler = std::signal(SIGINT, SIG_DFL);
    Process process = begin("input.txt", fmt::format("sleep 1000 & echo $! $$ >>{}; wait", ids_file()));
    std::signal(SIGINT, handler);
    while (!std::filesystem::exists(ids_file()) || file_text(ids_file()).empty())
        ASSERT_FALSE(process.poll()) << process.errors();
    kill(process.id(), SIGINT);
    EXPECT_EQ(process.wait(), 128 + SIGINT);
    EXPECT_THAT(temporary.names(), IsEmpty());
    expect_all_ended();
}

} // namespace
} // namespace searchlight::test
