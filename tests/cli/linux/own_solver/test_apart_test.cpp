// `test` changes nothing and leaves nothing behind, in a private view and in a copy.
#include <csignal>
#include <thread>

#include "app/io/private_view.hpp"
#include "tests/cli/linux/own_solver/test_command.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

struct TestApart : TestCommand, testing::WithParamInterface<std::string> {
    void SetUp() override {
        if (!in_view()) put_program(tools / "bwrap", "exit 1");
        if (in_view() && !PrivateView::around({folder})) GTEST_SKIP() << "bubblewrap cannot make a view here";
    }
    static bool in_view() { return GetParam() == "view"; }

    // A command that no other test runs, and that takes longer than any.
    const std::string sleep = fmt::format("sleep 1000.{}", getpid());
    [[nodiscard]] bool is_sleeping() const { return Process::start({"pgrep", "-xf", sleep})->wait() == 0; }
};

INSTANTIATE_TEST_SUITE_P(, TestApart, testing::Values("view", "copy"), [](const auto& way) { return way.param; });

TEST_P(TestApart, SuppliesTheInputInEveryWay) {
    put("twin.txt", case_text("examples/valves.txt"));
    for (const auto& [script, arguments] :
         std::vector<std::pair<std::string, std::string>>{{"solve -", ""},
                                                          {"solve /dev/stdin", ""},
                                                          {"solve $1", "{}"},
                                                          {"solve ${1#--in=}", "--in={}"},
                                                          {"solve $1", "input.txt"},
                                                          {"solve $1", "$PWD/input.txt"},
                                                          {"solve input.txt", ""},
                                                          {"solve input.txt --part 1; solve twin.txt --part 2", ""},
                                                          {"solve $(dirname $0)/input.txt", ""},
                                                          {"solve " + (folder / "input.txt").string(), ""},
                                                          {"cd ~/aoc/day && solve input.txt", ""},
                                                          {"mv $1 input.txt && solve input.txt", "{}"},
                                                          {"solve - >&2", ""},
                                                          {"solve -; echo no Enter >&2; exit 1", ""}}) {
        ASSERT_EQ(test("input.txt", script, arguments), 0) << script << errors << json;
        EXPECT_EQ(json.at("on_file"), "On your input it is right in both parts.") << script;
    }
    EXPECT_EQ(test("--puzzle valves --input data/16.in", "solve data/16.in"), 0) << errors;
    put("../inputs/16.txt", case_text("examples/valves.txt"));
    EXPECT_EQ(test("../inputs/16.txt", "solve ../inputs/16.txt"), 0) << errors;
}

TEST_P(TestApart, PatchesAnInputThatIsWrittenInTheCode) {
    put("code.txt", "ihgpwlah");
    EXPECT_EQ(test("code.txt", "echo $1 | solve -", "{text}"), 0) << errors;
    EXPECT_EQ(test("code.txt", "echo $1 | solve -", "ihgpwlah"), 0) << errors;
    EXPECT_EQ(run("code.txt -- sh -c 'echo ihgpwlah | solve -'"), 0) << errors;
    EXPECT_EQ(test("code.txt", "echo ihgpwlah | solve -"), 0) << errors;
    EXPECT_EQ(test("solver.sh", "code=\"kglvqrro\"\necho $code | solve -"), 0) << errors;
    EXPECT_EQ(test("solver.sh", fmt::format("solve - <<'END'\n'\n{}'\nEND", case_text("examples/valves.txt"))), 0)
        << errors;
    // Here it is only the example, for the program's own check.
    EXPECT_EQ(test("code.txt", "echo ihgpwlah | solve - | grep -q 370 && solve code.txt"), 0) << errors << json;
    put("src/code.sh", "code=ihgpwlah\n");
    EXPECT_EQ(test("code.txt", ". src/code.sh; echo $code | solve -"), 0) << errors;
    EXPECT_EQ(test("code.txt", "echo hijkl | solve -"), 2);
    EXPECT_THAT(errors, HasSubstr("does not read"));
}

TEST_P(TestApart, APatchedScriptStartsWhileOthersAreBeingWritten) {
    put_program("run", "echo ihgpwlah | solve -");
    put("code.txt", "ihgpwlah");
    EXPECT_EQ(run("code.txt --jobs 16 --runs 200 -- ./run"), 0) << errors;
}

TEST_P(TestApart, ThrowsAwayAllThatItWrites) {
    put("answers.txt", "mine");
    put("../results/16.txt", "mine");
    std::filesystem::resize_file(put("build.bin", ""), 40 << 20);
    std::filesystem::create_directory_symlink("../results", folder / "results");
    std::filesystem::create_symlink("../results/none.txt", folder / "dangling.txt");
    for (const char* script :
         {"cp $1 input.txt && solve input.txt", "solve $1 | tee answers.txt results/16.txt dangling.txt",
          "solve -; rm answers.txt input.txt", "solve - | tee $PWD/answers.txt ~/aoc/day/new.txt",
          "[ -e cache ] || solve input.txt >cache; cat cache",
          "mkdir -p a/b; solve - | tee a/b/c; chmod 500 a/b; chmod 0 a"})
        EXPECT_EQ(test("input.txt", script, "{}"), 0) << script << errors << json;
}

TEST_P(TestApart, FollowsLinksToTheInput) {
    put("../data/16.txt", case_text("examples/valves.txt"));
    put("../data/beside.txt", "");
    std::filesystem::create_directory_symlink(home / "aoc/data", folder / "inputs");
    std::filesystem::create_symlink(home / "aoc/data/16.txt", folder / "link.txt");
    EXPECT_EQ(test("inputs/16.txt", "cat inputs/beside.txt && solve inputs/16.txt"), 0) << errors;
    EXPECT_EQ(test("link.txt", "solve inputs/16.txt"), 0) << errors;
    EXPECT_EQ(test("../data/16.txt", "solve link.txt"), 0) << errors;
}

TEST_P(TestApart, ReachesTheRestOfItsRepository) {
    put("../lib/util.sh", "");
    EXPECT_EQ(test("input.txt", ". ../lib/util.sh; solve -"), in_view() ? 0 : 2) << errors;
    put("../.git/HEAD", "");
    EXPECT_EQ(test("input.txt", ". ../lib/util.sh; solve - | tee ../lib/out"), 0) << errors;
}

TEST_P(TestApart, OnlyACopyHasALimit) {
    std::filesystem::resize_file(put("target/huge", ""), std::uintmax_t{2} << 30);
    EXPECT_EQ(test("input.txt", "solve -"), in_view() ? 0 : 2) << errors;
    EXPECT_EQ(errors.contains("over the limit for a copy"), !in_view());
    put("target/CACHEDIR.TAG", "");
    EXPECT_EQ(test("input.txt", "solve -"), 0) << errors;
}

TEST_P(TestApart, LeavesBuildFoldersAsTheyWere) {
    put("../../shared/artifact", "mine");
    variables = "CARGO_TARGET_DIR=" + (home / "shared").string();
    EXPECT_EQ(test("input.txt", "mkdir -p $CARGO_TARGET_DIR; solve - | tee $CARGO_TARGET_DIR/artifact"), 0) << errors;

    put("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(day NONE)\n"
        "add_custom_command(OUTPUT answers DEPENDS input.txt\n"
        "    COMMAND solve ${CMAKE_SOURCE_DIR}/input.txt > ${CMAKE_BINARY_DIR}/answers)\n"
        "add_custom_target(day ALL DEPENDS answers)\n");
    for (const char* build : {"build", "../../elsewhere"}) {
        ASSERT_EQ(start(fmt::format("cd \"$1\" && cmake -G Ninja -B {}", build), folder).wait(), 0);
        EXPECT_EQ(run(fmt::format("input.txt -- sh -c 'cmake --build {0} >/dev/null && cat {0}/answers'", build)), 0)
            << errors << json;
    }
}

TEST_P(TestApart, ASlowBuildIsKeptButASlowCacheFoolsNothing) {
    EXPECT_EQ(test("input.txt --run-limit 1 --jobs 1", "[ -e built ] || { sleep 1.5; touch built; }; solve -"), 0)
        << errors << json;
    EXPECT_THAT(json.at("notes"), testing::IsEmpty());
    EXPECT_EQ(test("input.txt", "[ -e cache ] || { sleep 0.6; solve - >cache; }; cat cache"), 0) << errors << json;
    EXPECT_THAT(json.at("notes").dump(), HasSubstr("nothing shared"));
}

TEST_P(TestApart, AFileNameStaysText) {
    put("it's $(touch x) (1).txt", case_text("examples/valves.txt"));
    EXPECT_EQ(run(R"("it's \$(touch x) (1).txt" -- sh -c 'solve {}')"), 0) << errors;
    EXPECT_EQ(run("input.txt -- sh -c 'echo {text} | solve -'"), 2);
    EXPECT_THAT(errors, HasSubstr("a shell would take this input for commands"));
    EXPECT_EQ(run("--puzzle valves -- sh -c 'echo {text} | solve -'"), 2);
    EXPECT_THAT(errors, HasSubstr("a shell would take this input for commands"));
}

TEST_P(TestApart, DoesWithoutTheTemporaryFolder) {
    for (const char* value : {"TMPDIR=", "TMPDIR=/nowhere"}) {
        variables = value;
        EXPECT_EQ(test("input.txt", "solve -"), 0) << errors;
    }
}

TEST_P(TestApart, NoDescendantOutlivesItsRun) {
    EXPECT_EQ(test("input.txt", fmt::format("(setsid {} &) ; solve -", sleep)), 0) << errors;
    EXPECT_FALSE(is_sleeping());
    EXPECT_EQ(test("input.txt --run-limit 0.3", fmt::format("cat >/dev/null; setsid {} & wait", sleep)), 4) << errors;
    EXPECT_EQ(json.at("failure").at("kind"), "timeout");
    EXPECT_FALSE(is_sleeping());
}

TEST_P(TestApart, NoDescendantOutlivesASignal) {
    put("solver.sh", fmt::format("setsid {} & wait", sleep));
    variables = "&& ulimit -c 0";
    for (const int signal : {SIGINT, SIGQUIT, SIGKILL}) {
        // A test that is run in the background inherits these as ignored.
        const auto handler = std::signal(signal, SIG_DFL);
        Process process = begin("input.txt -- sh solver.sh");
        std::signal(signal, handler);
        while (!is_sleeping()) ASSERT_FALSE(process.poll()) << process.errors();
        kill(process.id(), signal);
        EXPECT_EQ(process.wait(), 128 + signal);
        // After SIGKILL nothing waits for the keeper, or removes the scratch folder.
        for (int waits = 0; signal == SIGKILL && waits < 1000 && is_sleeping(); ++waits)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        EXPECT_FALSE(is_sleeping());
        EXPECT_TRUE(signal == SIGKILL || temporary.names().empty());
    }
}

TEST_P(TestApart, ARunIsStoppedAtTheCapOnMemory) {
    EXPECT_EQ(test("input.txt --memory-limit 64",
                   "cat >/dev/null; setsid python3 -c 'import time; a = b\"x\" * 10**8; time.sleep(1000)'"),
              4)
        << errors;
    EXPECT_THAT(headline(), HasSubstr("takes more memory"));
}

} // namespace
} // namespace searchlight::test
