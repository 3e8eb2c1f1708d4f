// `test` finds an edit with which a Python program is right.
#include <gmock/gmock.h>

#include "tests/cli/linux/own_solver/test_command.hpp"
#include "tests/support/python_solvers.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

struct TestMend : TestCommand {
    // The first line of the report, as "FILE:LINE: what it becomes". Empty if the report has no edit.
    std::string mend(const std::string& source, const std::string& file = "input.txt") {
        put("solve.py", source);
        EXPECT_EQ(run(file + " --part 1 --answer1 1 -- python3 solve.py"), 4) << errors;
        const Json& lines = json.at("failure").at("source");
        if (lines.empty() || lines[0].at("edit").empty()) return "";
        const Json& edit = lines[0].at("edit").at(0);
        return fmt::format("{}:{}: {}", lines[0].at("file").get<std::string>(), edit.at("line").get<int>(),
                           trim(edit.at("text").get<std::string>()));
    }

    const std::string late = planted(valves_cached_solver, "- 1\n", "- 2\n");
};

TEST_F(TestMend, GivesTheChangeAndLeavesTheFileAsItWas) {
    EXPECT_EQ(mend(late), "solve.py:13: left = minutes - far[at, valve] - 1") << json.dump(2);
    EXPECT_THAT(json["failure"]["source"][0]["why"].get<std::string>(),
                HasSubstr("With this change, part 1 is right on"));
    EXPECT_EQ(file_text(folder / "solve.py"), late);
}

TEST_F(TestMend, CountsLinesAsInTheUsersFileWhenTheInputIsInIt) {
    const std::string cave = file_text(folder / "input.txt");
    const std::string source = "cave = '''" + cave + "'''\n" + planted(late, "sys.stdin", "cave.splitlines()");
    EXPECT_EQ(mend(source),
              fmt::format("solve.py:{}: left = minutes - far[at, valve] - 1", 14 + std::ranges::count(cave, '\n')));
}

TEST_F(TestMend, FindsTheLineOfAFailureThatDependsOnTheOrderOfASet) {
    EXPECT_THAT(mend(planted(planted(valves_cached_solver, "sorted(shut)", "shut"),
                             "best = max(best, left * rate[valve] + most(valve, left, shut - {valve}))",
                             "best = left * rate[valve] + most(valve, left, shut - {valve})")),
                HasSubstr("solve.py:16: best = max(best, "));
}

} // namespace
} // namespace searchlight::test
