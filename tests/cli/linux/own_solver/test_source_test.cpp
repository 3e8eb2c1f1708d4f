// `test` ends at a line, however Python is started.
#include <gmock/gmock.h>

#include "tests/cli/linux/own_solver/test_command.hpp"
#include "tests/support/python_solvers.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

struct TestSource : TestCommand {
    TestSource() { put("day/solve.py", planted(valves_cached_solver, "- 1\n", "- 2\n")); }

    [[nodiscard]] std::string notes() const { return json.at("notes").dump(); }

    [[nodiscard]] std::vector<std::string> places() const {
        std::vector<std::string> found;
        for (const Json& line : json.at("failure").at("source"))
            found.push_back(fmt::format("{}:{}", line.at("file").get<std::string>(), line.at("line").get<int>()));
        return found;
    }
};

TEST_F(TestSource, IsFoundForAScriptAModuleAndAShellScriptWithTheUsersOwnSitecustomize) {
    put("site/sitecustomize.py", "import builtins\nbuiltins.ONE = 1\n");
    put("day/solve.py", planted(valves_cached_solver, "- 1\n", "- ONE - 1\n"));
    put_program("run", "exec python3 day/solve.py");
    variables = "PYTHONPATH=site";
    for (const char* command : {"python3 day/solve.py", "python3 -m day.solve", "./run"}) {
        ASSERT_EQ(run(fmt::format("input.txt --part 1 --answer1 1 -- {}", command)), 4) << errors;
        EXPECT_THAT(places(), testing::Contains("day/solve.py:13")) << json.dump(2);
        EXPECT_LE(places().size(), 3U);
        EXPECT_TRUE(json["failure"].contains("pattern"));
    }
}

TEST_F(TestSource, SaysWhyThereIsNoneAndKeepsTheVerdict) {
    ASSERT_EQ(run("input.txt --part 1 --answer1 1 -- python3 -I day/solve.py"), 4) << errors;
    EXPECT_THAT(places(), testing::IsEmpty());
    EXPECT_THAT(notes(), HasSubstr("Python did not load the recorder"));

    put("shy.py", planted(valves_cached_solver, "- 1\n", "- (1 if sys.gettrace() else 2)\n"));
    ASSERT_EQ(run("input.txt --part 1 --answer1 1 -- python3 shy.py"), 4) << errors;
    EXPECT_THAT(notes(), HasSubstr("did not fail in the same way while it was recorded"));

    ASSERT_EQ(test("input.txt", "solve - --minutes 29 --part 1"), 4);
    EXPECT_THAT(places(), testing::IsEmpty());
    EXPECT_EQ(notes(), "[]");
    EXPECT_TRUE(json["failure"]["pattern"].is_null()) << "the known mistake says it all";
}

TEST_F(TestSource, GivesTheLineAndTheValuesOfACrash) {
    put("day/solve.py", planted(valves_cached_solver, "far[at, valve]", "far[at, valve.lower()]"));
    ASSERT_EQ(run("input.txt -- python3 day/solve.py"), 4) << errors;
    const Json& first = json["failure"]["source"].at(0);
    EXPECT_EQ(first["line"], 13);
    EXPECT_EQ(first["text"], "left = minutes - far[at, valve.lower()] - 1");
    EXPECT_EQ(first["why"], "It stops with KeyError here:");
    EXPECT_THAT(first["values"].get<std::string>(), HasSubstr("at='AA'"));
}

} // namespace
} // namespace searchlight::test
