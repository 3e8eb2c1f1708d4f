// The built program at a signal, at its time limit and at its memory limit.
#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "tests/cli/linux/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

// Sanitizers reserve far more address space than any cap.
std::string memory_cap(int mebibytes) {
    return std::string_view(SEARCHLIGHT_SANITIZE).empty() ? fmt::format("ulimit -d {}; ", mebibytes * 1024) : "";
}

TEST(Program, StopsWaitingForInputAtTheTimeLimit) {
    auto silent =
        Process::start({SEARCHLIGHT_PROGRAM, "solve", "-", "--time-limit", "0.05"}, Process::Input::pipe).value();
    while (!silent.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_EQ(silent.wait(), 3);
    EXPECT_THAT(silent.errors(), HasSubstr("time limit"));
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

// A figure of /proc/ID/status, or 0.
long status_field(const Process& process, const std::string& name) {
    std::ifstream status(fmt::format("/proc/{}/status", process.id()));
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(name + ':')) return std::stol(line.substr(name.size() + 1));
    }
    return 0;
}

// Runs the program in the folder. The process is the program itself.
Process start_in(const Scratch& folder, const std::string& arguments) {
    return start(fmt::format(R"(cd "$1" && exec "$0" {})", arguments), folder.path());
}

// Its status, or none if it hangs.
std::optional<int> end_of(Process& process) {
    const Limits hang = Limits().within(100);
    while (!process.poll() && !hang.expired()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return process.poll();
}

TEST(Stopping, ASignalEndsARenderThatIsStillSearching) {
    const Scratch scratch;
    scratch.put("in", "ihgpwlah");
    auto process = start_in(scratch, fmt::format("render in -o a.png {}", endless_vault));
    while (status_field(process, "VmRSS") < 250 << 10) ASSERT_FALSE(process.poll()) << process.errors();
    kill(process.id(), SIGTERM);
    EXPECT_EQ(end_of(process), 128 + SIGTERM);
    EXPECT_THAT(scratch.names(), ElementsAre("in"));
}

TEST(Stopping, APipeThatNobodyServesHoldsNoCommand) {
    const Scratch scratch;
    scratch.put("in", "ihgpwlah");
    for (const char* name : {"unopened.png", "unread"}) ASSERT_EQ(mkfifo((scratch / name).c_str(), 0600), 0);
    const Descriptor reader(open((scratch / "unread").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    for (const std::string command :
         {"trace in -o unopened.png", "render in -o unopened.png", "render unopened.png -o a.png",
          "trace in --part 2 -o unread", "trace in --part 2 >unread 2>&1"}) {
        auto timed = start_in(scratch, command + " --time-limit 0.05");
        auto signalled = start_in(scratch, command);
        EXPECT_EQ(end_of(timed), 3) << command;
        kill(signalled.id(), SIGTERM);
        EXPECT_EQ(end_of(signalled), 128 + SIGTERM) << command;
    }
}

TEST(Stopping, AStalledReaderGetsWholeLines) {
    const Scratch scratch;
    scratch.put("in", "ihgpwlah");
    ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
    const Descriptor reader(open((scratch / "pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    auto process = start_in(scratch, "trace in --part 2 --time-limit 0.3 >pipe");
    EXPECT_EQ(end_of(process), 3);
    std::string text(1 << 20, ' ');
    text.resize(std::max<ssize_t>(read(reader.get(), text.data(), text.size()), 0));
    EXPECT_TRUE(text.ends_with("}\n"));
}

TEST(Stopping, ASignalAlsoEndsTheEncoder) {
    const Scratch scratch;
    scratch.put("in", "hijkl");
    std::filesystem::permissions(scratch.put("ffmpeg", R"(#!/bin/sh
[ "$3" = -encoders ] && exec echo " libx264 "
exec 3>alive
echo >&3
exec sleep 200)"),
                                 std::filesystem::perms::owner_all);
    ASSERT_EQ(mkfifo((scratch / "alive").c_str(), 0600), 0);
    auto watcher = Process::start({"cat", scratch / "alive"}).value();
    auto process = start(R"(cd "$1" && PATH="$1:$PATH" exec "$0" render in -o a.mp4 --size 64x64)", scratch.path());
    while (!watcher.poll() && watcher.output().empty()) ASSERT_FALSE(process.poll()) << process.errors();
    kill(process.id(), SIGTERM);
    EXPECT_EQ(end_of(watcher), 0);
}

TEST(Stopping, TheTimeLimitCoversWhatAViewComputes) {
    const Scratch scratch;
    ASSERT_EQ(start_in(scratch, "generate racetrack --size 1001 -o in").wait(), 0);
    auto process = start_in(scratch, "render in -o a.png --step 5 --part 2 --cheat-length 2000 --time-limit 0.2");
    EXPECT_EQ(end_of(process), 3);
    EXPECT_THAT(process.errors(), HasSubstr("stopped at the time limit of 0.2 s"));
    EXPECT_THAT(scratch.names(), ElementsAre("in"));
}

TEST(Stopping, ARenderKeepsToItsMemoryLimit) {
    const Scratch scratch;
    scratch.put("in", "ihgpwlah");
    auto process =
        start_in(scratch, fmt::format("render in -o a.png --size 320x240 --memory-limit 16 {}", endless_vault));
    long peak = 0;
    while (!process.poll()) peak = std::max(peak, status_field(process, "VmHWM"));
    EXPECT_EQ(process.wait(), 3);
    EXPECT_THAT(process.errors(), HasSubstr("memory limit, so the picture shows a bound"));
    EXPECT_THAT(scratch.names(), ElementsAre("a.png", "in"));
    if (std::string_view(SEARCHLIGHT_SANITIZE).empty()) {
        EXPECT_LT(peak >> 10, 350) << "MiB, most of it the graphics driver's";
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

TEST(TooBig, APictureWithTheExactAnswerIsNoBound) {
    const Scratch scratch;
    scratch.put("in", adjacent_valves(24));
    // The fast solver ends, and the stepped search does not.
    const std::string render = "render in --size 320x240 --part 2 --algorithm exhaustive --memory-limit 16 ";
    for (const char* whole : {"-o a.png", "-o a.png --step 9", "-o a.gif --result --seconds 0.1"}) {
        auto process = start_in(scratch, render + whole);
        EXPECT_EQ(process.wait(), 0) << whole;
        EXPECT_EQ(process.errors(), "");
    }
    auto cut_short = start_in(scratch, render + "-o a.png --step end");
    EXPECT_EQ(cut_short.wait(), 3);
    EXPECT_THAT(cut_short.errors(), HasSubstr("no later step is drawn"));
}

} // namespace
} // namespace searchlight::test
