// The built program: its streams, its signals, and searches that are too big for it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <thread>

#include "app/io/process.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

const char* const endless_vault = "--part 2 --width 6 --height 6";

// In the script, $0 is the program and $1 the file.
Process start(const std::string& script, const std::filesystem::path& file) {
    return Process::start({"bash", "-o", "pipefail", "-c", script, SEARCHLIGHT_PROGRAM, file}).value();
}

// Sanitizers reserve far more address space than any cap.
std::string memory_cap(int mebibytes) {
    return std::string_view(SEARCHLIGHT_SANITIZE).empty() ? fmt::format("ulimit -d {}; ", mebibytes * 1024) : "";
}

TEST(Program, ReadsStandardInput) {
    auto good = start(R"(cat "$1" | "$0" solve -)", case_path("forms/valves-utf16.txt"));
    EXPECT_EQ(good.wait(), 0);
    EXPECT_THAT(good.output(), HasSubstr("1707"));
    auto bad = start(R"("$0" solve - <"$1")", case_path("bad/racetrack-stray.txt"));
    EXPECT_EQ(bad.wait(), 1);
    EXPECT_THAT(bad.errors(), testing::StartsWith("<stdin>:8:7: "));
}

TEST(Program, StopsWaitingForInputAtTheTimeLimit) {
    auto silent =
        Process::start({SEARCHLIGHT_PROGRAM, "solve", "-", "--time-limit", "0.05"}, Process::Input::pipe).value();
    while (!silent.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_EQ(silent.wait(), 3);
    EXPECT_THAT(silent.errors(), HasSubstr("time limit"));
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

// Whether it has a file open in the folder.
bool is_writing(const Process& process, const Scratch& folder) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process.id()), error)) {
        if (std::filesystem::read_symlink(entry, error).parent_path() == canonical(folder.path())) return true;
    }
    return false;
}

TEST(Program, ASignalDuringAnExportLosesNothing) {
    const std::string trace = fmt::format("trace - {}", endless_vault);
    const std::string render = "render - --seconds 3600 --size 64x64";
    const std::vector<std::tuple<std::string, std::string, int>> exports{{trace, "a.jsonl", SIGINT},
                                                                         {trace, "a.jsonl", SIGTERM},
                                                                         {trace, "a.jsonl", SIGKILL},
                                                                         {render, "a.gif", SIGINT},
                                                                         {render, "a.mp4", SIGTERM}};
    for (const auto& [command, name, signal] : exports) {
        SCOPED_TRACE(name);
        if (name == "a.mp4" && !on_path("ffmpeg")) continue;
        const Scratch scratch;
        const auto path = scratch.put(name, "old");
        // A test that is run in the background inherits an ignored SIGINT.
        const auto handler = std::signal(SIGINT, SIG_DFL);
        auto process = start(fmt::format(R"(exec "$0" {} -o "$1" <<<ihgpwlah)", command), path);
        std::signal(SIGINT, handler);
        while (!is_writing(process, scratch)) ASSERT_FALSE(process.poll()) << process.errors();
        kill(process.id(), signal);
        EXPECT_EQ(process.wait(), 128 + signal);
        EXPECT_EQ(file_text(path), "old");
        if (signal != SIGKILL) {
            EXPECT_THAT(scratch.names(), ElementsAre(name));
        }
    }
}

TEST(Program, SaysWhatWorksWithoutADisplay) {
    const Scratch home;
    auto process =
        start(R"(env -u DISPLAY -u WAYLAND_DISPLAY XDG_CONFIG_HOME="$1" XDG_RUNTIME_DIR="$1" "$0")", home.path());
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), ContainsRegex("display.*solve"));
}

// Renders into a scratch folder, with no display.
class Render : public testing::Test {
protected:
    Process render(const std::string& example, const std::string& options) {
        auto process = start(fmt::format(R"(cd "$1" && env -u DISPLAY "$0" render - {} <in.txt)", options),
                             scratch_.put("in.txt", case_text("examples/" + example)).parent_path());
        process.wait();
        return process;
    }
    std::string picture(const std::string& example, const std::string& options) {
        auto process = render(example, "-o a.png --size 320x240 " + options);
        EXPECT_EQ(process.wait(), 0) << process.errors();
        return file_text(scratch_ / "a.png");
    }
    // "width,height,frames"
    std::string probe(std::string_view name) {
        auto process = start(
            "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
            R"(stream=width,height,nb_read_frames "$1")",
            scratch_ / name);
        process.wait();
        return process.output() + process.errors();
    }

    Scratch scratch_;
};

TEST_F(Render, AStepAlwaysGivesTheSamePicture) {
    for (const char* example : {"racetrack.txt", "vault-ihgpwlah.txt", "valves.txt"}) {
        const std::string early = picture(example, "--step 9");
        EXPECT_TRUE(early.starts_with("\x89PNG")) << example;
        EXPECT_TRUE(picture(example, "--step 9") == early) << example;
        EXPECT_TRUE(picture(example, "--step end") != early) << example;
    }
}

TEST_F(Render, AnimationsHaveTheSizeAndLengthAskedFor) {
    if (!on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    ASSERT_EQ(render("racetrack.txt", "-o a.gif --size 201x150 --seconds 1 --from 5 --to 90").wait(), 0);
    EXPECT_EQ(probe("a.gif"), "201,150,20\n");
    ASSERT_EQ(render("valves.txt", "-o a.mp4 --size 201x150 --seconds 0.5 --result --bare").wait(), 0);
    EXPECT_EQ(probe("a.mp4"), "202,150,15\n");
    EXPECT_THAT(scratch_.names(), ElementsAre("a.gif", "a.mp4", "in.txt"));
}

TEST_F(Render, WritesNothingWhenItCannotDoAsAsked) {
    const std::vector<std::tuple<std::string, int, std::string>> refusals{
        {"", 2, "--output"},
        {"-o a.jpg", 2, ".png, .gif or .mp4"},
        {"-o a.png --size 15x100", 2, "16 to 8192"},
        {"-o a.png --size 100x8193", 2, "16 to 8192"},
        {"-o a.png --size 100", 2, "1280x720"},
        {"-o a.png --step 99999999", 2, "no step 99,999,999"},
        {"-o a.png --from 3", 2, "--step"},
        {"-o a.gif --step 3", 2, "--from"},
        {"-o a.gif --from 9 --to 3", 2, "after"},
        {"-o a.gif --seconds 3601", 2, "3600"},
        {"-o a.png --width 3", 2, "width"},
        {"-o a.png --puzzle racetrack", 1, "<stdin>:"},
        {"-o no/a.png", 1, "no/a.png: cannot write"},
        {"-o a.gif --seconds 3600 --time-limit 0.3", 3, "time limit"}};
    for (const auto& [options, status, message] : refusals) {
        auto process = render("valves.txt", options);
        EXPECT_EQ(process.wait(), status) << options;
        EXPECT_THAT(process.errors(), HasSubstr(message));
        EXPECT_THAT(scratch_.names(), ElementsAre("in.txt"));
    }
}

std::string adjacent_valves(int count) {
    std::string text;
    for (int valve = 0; valve <= count; ++valve) {
        const auto name = [](int index) { return index == 0 ? std::string("AA") : fmt::format("V{}", index); };
        text += fmt::format("Valve {} has flow rate={}; tunnels lead to valves", name(valve), valve * 37 % 101);
        // The two-way tunnels of a ring, and some chords: enough for no bound to be tight.
        for (const int hop : {1, 7, count - 6, count}) {
            text += fmt::format(" {}{}", name((valve + hop) % (count + 1)), hop == count ? "\n" : ",");
        }
    }
    return text;
}

void expect_labelled_bound(const std::filesystem::path& file, const std::string& options, const std::string& limit,
                           int cap = 1200) {
    SCOPED_TRACE(options);
    auto process = start(fmt::format(R"({}"$0" solve "$1" {})", memory_cap(cap), options), file);
    EXPECT_EQ(process.wait(), 3) << process.errors();
    EXPECT_THAT(process.errors(), HasSubstr("stopped at the " + limit + " limit"));
    if (options.contains("--json")) {
        EXPECT_THAT(process.output(), HasSubstr(R"("exact":false,"stopped":")" + limit));
    } else {
        EXPECT_THAT(process.output(), ContainsRegex("Part 2: (at least [0-9]+|none found yet)[ \n]"));
    }
}

TEST(TooBig, AVaultStopsWithABound) {
    const auto file = case_path("examples/vault-ihgpwlah.txt");
    for (const char* how : {"", "--json", "--algorithm bfs", "--algorithm dfs", "--repeat 5"}) {
        expect_labelled_bound(file, fmt::format("{} --time-limit 0.1 {}", endless_vault, how), "time");
    }
    expect_labelled_bound(file, fmt::format("{} --memory-limit 16 --algorithm bfs --json", endless_vault), "memory",
                          100);
}

TEST(TooBig, ACaveStopsWithABound) {
    const Scratch scratch;
    const auto file = scratch.put("cave", adjacent_valves(64));
    for (const char* how : {"", "--algorithm branch-and-bound", "--algorithm exhaustive", "--algorithm leftovers"}) {
        expect_labelled_bound(file, fmt::format("--part 2 --agents 8 --minutes 200 --time-limit 0.1 {}", how), "time");
    }
}

TEST(TooBig, TheLargestMapStopsWithABound) {
    const Scratch scratch;
    auto generator = start(R"("$0" generate racetrack --size 4096 --style loops -o "$1")", scratch / "map");
    ASSERT_EQ(generator.wait(), 0);
    for (const char* how : {"", "--algorithm all-pairs"}) {
        expect_labelled_bound(scratch / "map", fmt::format("--part 2 --cheat-length 8190 --time-limit 1 {}", how),
                              "time");
    }
}

} // namespace
} // namespace searchlight::test
