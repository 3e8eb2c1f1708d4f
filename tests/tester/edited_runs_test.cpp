// The Python side of mending: which edits are listed, and what a run with one may do.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "app/tester/runner.hpp"
#include "solvers/text/text.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using nlohmann::json;

struct EditedPython : testing::Test {
    // It runs in the real folder, so that only the tool itself can keep it from harm.
    std::vector<json> results(json request, const std::string& input = "\n") {
        request.emplace("seconds", 5);
        for (const char* end : {"until", "since"}) request.emplace(end, nullptr);
        const auto runner = Runner::create({{"python3", "solve.py"}, folder.path()}, {}, Runner::Where::in_place);
        const ProgramRun run = (*runner)
                                   ->run({.text = input,
                                          .must_stop = [](const ProgramRun&) { return false; },
                                          .tool = PythonTool{"edited_runs", request.dump()}},
                                         {})
                                   .value();
        std::vector<json> found;
        for (const auto line : std::views::split(run.tool_results.at(0), '\n')) {
            if (!line.empty()) found.push_back(json::parse(line.begin(), line.end()));
        }
        return found;
    }

    [[nodiscard]] json edit(const std::string& file, const std::string& old, const std::string& with) const {
        const json line{{"old", old}, {"nth", 0}, {"new", with}};
        return {{"path", known_path(folder / file).string()}, {"lines", json::array({line})}};
    }

    // The new text of each edit, with a bar between its lines.
    std::vector<std::string> listed(const std::string& source) {
        folder.put("solve.py", source);
        std::vector<std::string> texts;
        const std::vector<json> all = results({{"values", {26, "AA"}}});
        for (const json& any : all | std::views::drop(1)) {
            std::string& text = texts.emplace_back();
            for (const json& line : any.at("lines"))
                text.append(text.empty() ? "" : " | ").append(trim(line.at("new").get<std::string>()));
        }
        return texts;
    }

    Scratch folder;
};

TEST_F(EditedPython, EachRunHasTheInputAndItsOwnEditAlsoInAModuleAndAThread) {
    folder.put("day.py", "def main():\n    print(int(input()) + 1)\n");
    folder.put("solve.py", "import threading, day\nthreading.Thread(target=day.main).start()\n");
    const json twice = edit("day.py", "    print(int(input()) + 1)", "    print(int(input()) * 2)");
    const auto runs = results({{"edits", {twice, nullptr}}}, "7\n");
    EXPECT_EQ(runs.at(0).at("output"), "14\n");
    EXPECT_EQ(runs.at(1).at("output"), "8\n");
    EXPECT_EQ(runs.at(1).at("status"), 0);
}

TEST_F(EditedPython, ARunEndsBeforeItWritesRemovesOrStartsAnything) {
    folder.put("solve.py", "import os, pathlib, socket, subprocess\npass\nprint('survived')\n");
    folder.put("notes.txt", "mine\n");
    json edits = json::array();
    for (const char* code : {"open('notes.txt').read()", "open('new.txt', 'w')", "os.remove('notes.txt')",
                             "pathlib.Path('notes.txt').rename('moved.txt')", "os.system('touch new.txt')",
                             "subprocess.run(['touch', 'new.txt'])", "socket.socket()", "os.mkdir('new')"})
        edits.push_back(edit("solve.py", "pass", code));
    const auto runs = results({{"edits", edits}});
    ASSERT_EQ(runs.size(), edits.size());
    for (std::size_t i = 0; i < runs.size(); ++i) EXPECT_EQ(runs[i].at("output"), i == 0 ? "survived\n" : "") << i;
    EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("solve.py", "notes.txt"));
}

TEST_F(EditedPython, ARunThatIsCutShortHasNoStatus) {
    folder.put("solve.py", "print(12)\nprint(34)\n");
    const json first = results({{"edits", {nullptr}}, {"until", {{"line", "99"}, {"count", 1}}}}).at(0);
    EXPECT_EQ(first.at("output"), "12\n");
    EXPECT_TRUE(first.at("status").is_null());

    const json endless = edit("solve.py", "print(12)", "while True: pass");
    EXPECT_TRUE(results({{"edits", json::array({endless})}, {"seconds", 0.05}}).at(0).at("status").is_null());
}

TEST_F(EditedPython, NoRunLeavesAnythingToTheNext) {
    folder.put("day.py", "seen = []\n");
    folder.put("solve.py",
               "import sys, day\ntext = open(0)\nday.seen.append(text.read())\npass\n"
               "print(len(day.seen), 'left' in globals(), day.seen[0].strip())\n");
    json edits = json::array();
    for (const char* code : {"left = 1", "while True: pass", "text.close(); sys.stdout.close()", "sys.exit(3)",
                             "open('new.txt', 'w')", "1 / 0"}) {
        edits.insert(edits.end(), {edit("solve.py", "pass", code), nullptr});
    }
    const auto runs = results({{"edits", edits}, {"seconds", 0.5}}, "7\n");
    ASSERT_EQ(runs.size(), edits.size());
    for (std::size_t i = 1; i < runs.size(); i += 2) EXPECT_EQ(runs[i].at("output"), "1 False 7\n") << i;
    EXPECT_EQ(runs[6].at("status"), 3);
}

TEST_F(EditedPython, ListsTheUsualSlipsOfTheLinesThatRan) {
    const auto edits = listed(R"(def unused(n):
    return n + 41
grid, seen, count, start = [[1, 2], [3, 4]], set(), 0, "BB"
for x in range(-1, 1):
    for y in (0, 1):
        nx, ny = x + 1, y
        if (x, y) not in seen and nx < 2 > ny:
            seen.add((x, y))
            count += grid[y][x]
print(count, len(start))
)");
    EXPECT_THAT(edits, testing::IsSupersetOf({
                           "for x in range(-1, 2):",
                           "for y in (0, 1): | for x in range(-1, 1):",
                           "if (x, y) not in seen and nx <= 2 > ny:",
                           "if (x, y) not in seen and 0 <= nx < 2 > ny:",
                           "if (x, y, nx) not in seen and nx < 2 > ny: | seen.add((x, y, nx))",
                           "count += grid[ny][nx]",
                           "count += grid[x][y]",
                           "count = max(count, grid[y][x])",
                           "count += grid[y][x]  # indented less",
                           "print(count, len('AA'))",
                       }));
    EXPECT_THAT(edits, testing::Not(testing::Contains(testing::HasSubstr("n + 4"))));
}

} // namespace
} // namespace searchlight::test
