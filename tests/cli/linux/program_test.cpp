// The built program: its streams and a system that lacks something.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/cli/linux/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(Program, ReadsStandardInput) {
    auto good = start(R"(cat "$1" | "$0" solve -)", case_path("forms/valves-utf16.txt"));
    EXPECT_EQ(good.wait(), 0);
    EXPECT_THAT(good.output(), HasSubstr("1707"));
    auto bad = start(R"("$0" solve - <"$1")", case_path("bad/racetrack-stray.txt"));
    EXPECT_EQ(bad.wait(), 1);
    EXPECT_THAT(bad.errors(), testing::StartsWith("<stdin>:8:7: "));
}

TEST(Program, EndsQuietlyWhenItsPipeCloses) {
    for (const char* output : {"", "-o /dev/stdout", "--format posthoc"}) {
        auto process = start(fmt::format(R"("$0" trace "$1" {} {} | head -n 1)", endless_vault, output),
                             case_path("examples/vault-ihgpwlah.txt"));
        EXPECT_EQ(process.wait(), 0) << output;
        EXPECT_EQ(process.errors(), "");
        EXPECT_THAT(process.output(), testing::StartsWith("{"));
    }
}

TEST(Program, ReportsAFullStandardOutput) {
    for (const char* command : {R"(solve "$1")", R"(trace "$1")", "generate racetrack", "list"}) {
        auto process = start(fmt::format(R"("$0" {} >/dev/full)", command), case_path("examples/valves.txt"));
        EXPECT_EQ(process.wait(), 1) << command;
        EXPECT_THAT(process.errors(), HasSubstr("No space left"));
    }
}

TEST(Program, NeverWritesOverItsInput) {
    const Scratch scratch;
    const auto input = scratch.put("in.png", case_text("examples/racetrack.txt"));
    std::string workspace = case_text("stored/workspace-1.searchlight");
    const std::string_view path = "../examples/racetrack.txt";
    scratch.put("saved", workspace.replace(workspace.find(path), path.size(), "in.png"));
    for (const char* command : {"trace - <in.png", "render - <in.png", "trace /dev/stdin <in.png", "render saved"}) {
        auto process = start(fmt::format(R"(cd "$1" && "$0" {} -o in.png)", command), scratch.path());
        EXPECT_EQ(process.wait(), 2) << command;
        EXPECT_THAT(process.errors(), HasSubstr("which this command reads"));
        EXPECT_EQ(file_text(input), case_text("examples/racetrack.txt"));
    }
}

TEST(Program, SaysWhatWorksWithoutADisplay) {
    const Scratch home;
    auto process =
        start(R"(env -u DISPLAY -u WAYLAND_DISPLAY XDG_CONFIG_HOME="$1" XDG_RUNTIME_DIR="$1" "$0")", home.path());
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), ContainsRegex("display.*solve"));
}

} // namespace
} // namespace searchlight::test
