// `render`, in the built program.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <numeric>

#include "tests/cli/linux/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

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
    std::string video_summary(std::string_view name) {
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

TEST_F(Render, EachViewCanBeDrawnAloneAndTheTitleChanged) {
    const std::map<std::string, std::vector<std::string>> choices{
        {"racetrack.txt", {"map", "close-up"}},
        {"vault-ihgpwlah.txt", {"rooms", "hash", "tree", "rooms,tree", "hash,tree"}},
        {"valves.txt", {"cave", "matrix", "tree", "schedule", "tree,schedule"}}};
    for (const auto& [example, views] : choices) {
        std::set<std::string> pictures{picture(example, "--step 70 --title '100% ## mine'"),
                                       picture(example, "--step 70 --title ''")};
        for (const std::string& chosen : views) pictures.insert(picture(example, "--step 70 --views " + chosen));
        EXPECT_EQ(pictures.size(), views.size() + 2) << example;
    }
}

TEST_F(Render, DrawsABookmarkAndAnimatesWhatItPlays) {
    const auto drawn = [&](const std::string& output, const std::string& options) {
        auto process = start(fmt::format(R"(env -u DISPLAY "$0" render "$1" --size 320x240 -o '{}' {})",
                                         (scratch_ / output).string(), options),
                             case_path("stored/workspace-3.searchlight"));
        return process.wait() == 0 ? file_text(scratch_ / output) : std::string(process.errors());
    };
    EXPECT_TRUE(drawn("a.png", "--stop 1") == drawn("a.png", ""));
    EXPECT_TRUE(drawn("a.png", "--stop 2 --bare") == picture("vault-ihgpwlah.txt", "--algorithm dfs --step 3 --bare"));
    EXPECT_TRUE(drawn("a.png", "--stop 2") !=
                picture("vault-ihgpwlah.txt", "--algorithm dfs --step 3 --title 'Next room'"))
        << "it lacks the question";
    EXPECT_TRUE(drawn("a.png", "--stop 3") == drawn("a.png", "--stop 3 --title 'The walk'"));
    EXPECT_TRUE(drawn("a.gif", "--stop 1 --seconds 0.3") ==
                drawn("a.gif", "--stop 1 --seconds 0.3 --from 900 --to 950"));
    EXPECT_TRUE(drawn("a.gif", "--stop 3 --seconds 0.3") == drawn("a.gif", "--stop 3 --seconds 0.3 --result"));
    EXPECT_THAT(drawn("a.png", "--stop 4"), HasSubstr("there is no bookmark 4"));
}

TEST_F(Render, AComparisonKeepsTheAlgorithmsLevelInWork) {
    const auto status = [&](const std::string& step, const std::string& options) {
        scratch_.put("in.txt", "ihgpwlah\n");
        scratch_.put("saved", R"({"format": "searchlight-workspace", "version": 2, "puzzle": "vault", "part": 2,
            "input": {"path": "in.txt", "sha256": "cd85e145cf81a358082c43d80292d7260fd23d60ba72823321ce90f43400d12e"},
            "parameters": {"part1": {}, "part2": {}}, "algorithm": "dfs", "compare": "bfs",
            "selection": {}, "breakpoints": [], "view": {}, "step": )" +
                                  step + "}");
        return start(R"(cd "$1" && env -u DISPLAY "$0" render saved --size 640x480 )" + options, scratch_.path())
            .wait();
    };
    ASSERT_EQ(status("null", "-o asked.png --step 900"), 0);
    ASSERT_EQ(status("900", "-o saved.png"), 0);
    EXPECT_TRUE(file_text(scratch_ / "asked.png") == file_text(scratch_ / "saved.png"));
    EXPECT_EQ(status("null", "-o a.png --step 900000"), 2);
}

TEST_F(Render, AnOptionThatWouldDoNothingIsRefused) {
    for (const std::string options :
         {"--bare --title A", "--order xy", "--colour cost", "--beam-width 3", "--result"}) {
        auto process = render("valves.txt", "-o a.png " + options);
        EXPECT_EQ(process.wait(), 2) << options;
        EXPECT_THAT(process.errors(), HasSubstr("would do nothing"));
    }
    EXPECT_EQ(render("valves.txt", "-o a.png --stop 1").wait(), 2);
    EXPECT_EQ(render("../stored/workspace-3.searchlight", "-o a.png --puzzle vault").wait(), 2);
    EXPECT_EQ(start(R"(env -u DISPLAY -u WAYLAND_DISPLAY "$0" --minutes 5)", "").wait(), 2);
}

TEST_F(Render, AnimationsHaveTheSizeAndLengthAskedFor) {
    if (!on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    ASSERT_EQ(render("racetrack.txt", "-o a.gif --size 201x150 --seconds 1 --from 5 --to 90").wait(), 0);
    EXPECT_EQ(video_summary("a.gif"), "201,150,20\n");
    ASSERT_EQ(render("valves.txt", "-o a.mp4 --size 201x150 --seconds 0.5 --result --bare").wait(), 0);
    EXPECT_EQ(video_summary("a.mp4"), "202,150,15\n");
    EXPECT_THAT(scratch_.names(), ElementsAre("a.gif", "a.mp4", "in.txt"));
}

TEST_F(Render, AnAnimationOfAnInputIsAPosterUnlessItHasSeveralParts) {
    const auto animation = [&](const std::string& options) {
        EXPECT_EQ(render("valves.txt", "-o a.gif --size 160x120 --seconds 0.3 " + options).wait(), 0) << options;
        return file_text(scratch_ / "a.gif");
    };
    EXPECT_TRUE(animation("") == animation("--style poster"));
    EXPECT_TRUE(animation("") != animation("--style lesson"));
    EXPECT_TRUE(animation("--views cave") == animation("--views cave --style lesson"));
    EXPECT_TRUE(picture("valves.txt", "") == picture("valves.txt", "--style lesson"));
    EXPECT_EQ(render("valves.txt", "-o a.gif --style poster --views cave").wait(), 2);
    EXPECT_EQ(render("valves.txt", "-o a.gif --style billboard").wait(), 2);
}

TEST_F(Render, APosterOpensOnItsLastPictureAndNeverStandsStillForASecond) {
    if (!on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    constexpr std::size_t frame_bytes = 160 * 160 * 3;
    for (const auto& [example, options] : {std::pair{"racetrack.txt", "--min-saving 20"},
                                           {"vault-ihgpwlah.txt", ""},
                                           {"valves.txt", ""},
                                           {"racetrack.txt", "--puzzle grid"}}) {
        ASSERT_EQ(render(example, fmt::format("-o a.gif --size 160x160 {}", options)).wait(), 0);
        ASSERT_EQ(start(R"(cd "$1" && ffmpeg -v error -y -i a.gif -f rawvideo -pix_fmt rgb24 frames)", scratch_.path())
                      .wait(),
                  0);
        const std::string bytes = file_text(scratch_ / "frames");
        const std::size_t frames = bytes.size() / frame_bytes;
        ASSERT_EQ(frames, 300U);
        const auto frame = [&](std::size_t number) {
            return std::string_view(bytes).substr(number % frames * frame_bytes, frame_bytes);
        };
        const auto differs = [](unsigned char a, unsigned char b) { return std::abs(a - b) > 40 ? 1 : 0; };
        EXPECT_LT(
            std::inner_product(frame(0).begin(), frame(0).end(), frame(frames - 1).begin(), 0, std::plus(), differs),
            50)
            << example;
        for (std::size_t number = 0; number < frames; ++number)
            ASSERT_TRUE(frame(number) != frame(number + 20) || frame(number) != frame(number + 10))
                << example << " at " << number;
    }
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
        {"-o a.png --stop 2", 2, "no bookmark 2"},
        {"-o a.png --views tree,rooms", 2, "cave,matrix,tree,schedule"},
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

TEST_F(Render, NamesAMissingLibGL) {
    scratch_.put("libGL.so.1", "");
    const Variable libraries("LD_LIBRARY_PATH", scratch_.path());
    auto process = render("valves.txt", "-o a.png");
    // A newer ImGui makes do with EGL.
    if (process.wait() == 0) GTEST_SKIP() << "needs no libGL.so.1";
    EXPECT_EQ(process.wait(), 1);
    EXPECT_THAT(process.errors(), HasSubstr("libGL.so.1"));
}

TEST_F(Render, RunsOutOfMemoryWithAMessage) {
    if (!std::string_view(SEARCHLIGHT_SANITIZE).empty()) GTEST_SKIP() << "a sanitizer needs more than any cap";
    // The driver's threads and malloc's arenas take address space for each core.
    const Variable threads("LP_NUM_THREADS", "2");
    const Variable arenas("MALLOC_ARENA_MAX", "1");
    scratch_.put("in.txt", case_text("examples/valves.txt"));
    // The caps are close enough for one to leave room for the picture, but not for the driver's work on it.
    // The highest let it draw, so that memory runs out afterwards.
    for (int mebibytes = 650; mebibytes <= 1000; mebibytes += 10) {
        auto process = start(
            fmt::format(R"(cd "$1" && ulimit -v {} && "$0" render in.txt -o a.png --size 8192x8192)", mebibytes * 1024),
            scratch_.path());
        EXPECT_THAT(process.wait(), testing::AnyOf(1, 3)) << mebibytes;
        EXPECT_THAT(process.errors(), ContainsRegex("memory|cannot draw"));
        EXPECT_THAT(scratch_.names(), ElementsAre("in.txt"));
    }
}

} // namespace
} // namespace searchlight::test
