// The built program, as someone on Windows runs it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/io/process.hpp"
#include "solvers/engine/solution.hpp"
#include "solvers/text/text.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/python_solvers.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct OnWindows : testing::Test {
    OnWindows() {
        fs::create_directories(folder);
        put("input.txt", case_text("examples/valves.txt"));
    }

    // As an editor on Windows saves it.
    fs::path put(const std::string& name, const std::string& text) const {
        std::ofstream(folder / name, std::ios::binary) << replaced(text, "\n", "\r\n");
        return folder / name;
    }

    Process begin(std::vector<std::string> words) {
        Isolation isolation{"NUL", folder, variables()};
        isolation.variables["USERPROFILE"] = home.path().string();
        isolation.variables["LOCALAPPDATA"] = cache.path().string();
        isolation.variables["TEMP"] = temporary.path().string();
        words.insert(words.begin(), SEARCHLIGHT_PROGRAM);
        return Process::start(words, Process::Input::none, &isolation).value();
    }

    int run(const std::vector<std::string>& words) {
        Process process = begin(words);
        const int status = process.wait().value();
        output = process.output();
        errors = process.errors();
        json = Json::parse(output, nullptr, false);
        EXPECT_THAT(temporary.names(), testing::IsEmpty());
        return status;
    }

    // Whatever the status, nothing in the home may have changed.
    int test(const std::vector<std::string>& command, const std::vector<std::string>& options = {"input.txt"}) {
        std::vector<std::string> words{"test", "--json", "--runs", "6", "--part", "1"};
        words.insert(words.end(), options.begin(), options.end());
        words.emplace_back("--");
        words.insert(words.end(), command.begin(), command.end());
        const auto before = listing();
        const int status = run(words);
        EXPECT_EQ(listing(), before);
        return status;
    }

    [[nodiscard]] std::map<std::string, std::int64_t> listing() const {
        std::map<std::string, std::int64_t> times;
        for (const auto& entry : fs::recursive_directory_iterator(home.path()))
            times[entry.path().string()] = time_of_change(entry).time_since_epoch().count();
        return times;
    }

    const std::string right{valves_cached_solver};
    Scratch home;
    fs::path folder = home / "Advent of Code" / "día 16";
    Scratch cache;
    Scratch temporary;
    std::string output;
    std::string errors;
    Json json;
};

TEST_F(OnWindows, NamesAndOutputAreUnicode) {
    put("пещера 日.txt", case_text("examples/valves.txt"));
    EXPECT_EQ(run({"solve", "пещера 日.txt"}), 0) << errors;
    EXPECT_THAT(output, HasSubstr("Part 1: 1651\n"));
    EXPECT_EQ(run({"solve", "ǝuou*.txt"}), 1);
    EXPECT_THAT(errors, HasSubstr("ǝuou*.txt: there is no such file"));
}

TEST_F(OnWindows, EndsQuietlyWhenItsPipeCloses) {
    put("head.py", fmt::format(R"(import subprocess as s, sys
trace = s.Popen([r"{}", "trace", "input.txt", "--algorithm", "exhaustive", "--part", "2"], stdout=s.PIPE)
trace.stdout.readline()
trace.stdout.close()
sys.exit(trace.wait()))",
                               SEARCHLIGHT_PROGRAM));
    const Isolation isolation{"NUL", folder, variables()};
    Process head = Process::start({"python3", "head.py"}, Process::Input::none, &isolation).value();
    EXPECT_EQ(head.wait(), 0);
    EXPECT_EQ(head.errors(), "");
}

TEST_F(OnWindows, GivesUpOnASilentPipeAtTheTimeLimit) {
    Process solve =
        Process::start({SEARCHLIGHT_PROGRAM, "solve", "-", "--time-limit", "0.1"}, Process::Input::pipe).value();
    while (!solve.poll()) solve.await_activity();
    EXPECT_EQ(solve.poll(), 3);
    EXPECT_THAT(solve.errors(), HasSubstr("had not ended"));
}

TEST_F(OnWindows, AnInterruptedTraceLeavesNoDraft) {
    const fs::path vault = put("vault.txt", "ihgpwlah");
    Process trace = Process::start({SEARCHLIGHT_PROGRAM, "trace", vault.string(), "--part", "2", "--width", "6",
                                    "--height", "6", "-o", (cache / "out.jsonl").string()})
                        .value();
    while (cache.names().empty() && !trace.poll()) trace.await_activity();
    trace.ask_to_end();
    EXPECT_NE(trace.wait(), 0);
    EXPECT_THAT(cache.names(), testing::IsEmpty());
}

TEST_F(OnWindows, TestLeadsFromAFailingSolverToItsLine) {
    put("solve.py", planted(right, "- 1\n", "- 2\n"));
    ASSERT_EQ(test({"python", "solve.py"}), 4) << errors;
    const Json& line = json.at("failure").at("source").at(0);
    EXPECT_EQ(line.at("file"), "solve.py");
    EXPECT_EQ(line.at("edit").at(0).at("line"), 13) << json.dump(2);
    EXPECT_EQ(trim(line["edit"][0].at("text").get<std::string>()), "left = minutes - far[at, valve] - 1");
}

TEST_F(OnWindows, TestReachesAnInputHoweverItsPathIsSpelled) {
    const std::string whole = (folder / "input.txt").string();
    for (const std::string& spelled :
         {std::string("'input.txt'"), std::string(R"(r'..\día 16\INPUT.TXT')"), "r'" + whole + "'",
          "'" + replaced(whole, "\\", "\\\\") + "'", "'" + with_paths_alike(whole) + "'"}) {
        put("solve.py",
            "print('█')\n" + planted(right, "sys.stdin", "open(" + spelled + ")") + "open('notes.txt', 'w')\n");
        EXPECT_EQ(test({"python", R"(.\solve.py)"}), 0) << spelled << errors << output;
    }
}

TEST_F(OnWindows, TestRunsBatchFilesAndScripts) {
    put("solve.py", planted(right, "sys.stdin", "open(sys.argv[1])"));
    put("run.bat", "@echo off\ncd /d \"%~dp0\"\necho built>built.txt\npython solve.py %1\n");
    put("go.cmd", "@python solve.py input.txt\n");
    EXPECT_EQ(test({"run.bat", "{}"}), 0) << errors;
    EXPECT_EQ(test({"go"}), 0) << errors;
    EXPECT_EQ(test({"cmd", "/c", "echo built>built.txt && python solve.py {}"}), 0) << errors;
}

TEST_F(OnWindows, TestNamesTheUsersOwnFilesInACrash) {
    put("solve.py", "import sys\nsys.stdin.read()\nopen(__file__ + 'x')\n");
    EXPECT_EQ(run({"test", "input.txt", "--runs", "2", "--", "python", "solve.py"}), 4) << errors;
    EXPECT_THAT(output, HasSubstr(fmt::format(R"(File "{}", line 3)", (folder / "solve.py").string())));
}

TEST_F(OnWindows, APasscodeIsNeverGivenToAShell) {
    put("vault.txt", "a&b");
    EXPECT_EQ(test({"cmd", "/c", "solve", "{text}"}, {"vault.txt", "--puzzle", "vault"}), 2);
    EXPECT_THAT(errors, HasSubstr("a shell would take this input for commands"));
}

TEST_F(OnWindows, AUserNameWithASpaceDoesNotStopATest) {
    put("solve.py", right);
    const Variable other("TMP", folder);
    const Variable last("PROGRAMDATA", temporary.path());
    const Variable first("TEMP", folder);
    Process process =
        Process::start({SEARCHLIGHT_PROGRAM, "test", (folder / "input.txt").string(), "--runs", "2", "--part", "1",
                        "--", "python", (folder / "solve.py").string()},
                       Process::Input::none, std::make_unique<Isolation>("NUL", folder, variables()).get())
            .value();
    EXPECT_EQ(process.wait(), 0) << process.errors();
}

TEST_F(OnWindows, ARecordedSearchArrivesWhole) {
    put("city.txt", "24134\n32154\n32552\n34465\n45466\n");
    put("cart.py", case_text("../../docs/examples/cart.py"));
    EXPECT_EQ(run({"check", "city.txt", "--json", "--", "py", "cart.py"}), 0) << errors;
    EXPECT_EQ(json.at("events"), 620);
}

TEST_F(OnWindows, EventsComeWhileTheProgramRuns) {
    put("vault.txt", "ihgpwlah");
    put("solve.py", "import time\nprint('@visit D')\nprint('@visit U')\ntime.sleep(1000)\n");
    run({"check", "vault.txt", "--json", "--time-limit", "5", "--", "python", "solve.py"});
    EXPECT_EQ(json.at("events"), 2) << output << errors;
}

} // namespace
} // namespace searchlight::test
