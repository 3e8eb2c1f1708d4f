#include "app/export/sink.hpp"

#include <fmt/format.h>
#include <gif_lib.h>
#include <gmock/gmock.h>
#include <png.h>

#include <array>
#include <numeric>

#include "app/export/palette.hpp"
#include "app/io/process.hpp"
#include "solvers/kit/random.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Rgb background = 0x14171C;
constexpr Rgb accent = 0x56B4E9;

void set_pixel(Image& image, int x, int y, Rgb colour) {
    auto* pixel = &image.rgba[4 * (y * image.width + x)];
    for (int channel = 0; channel < 3; ++channel) pixel[channel] = colour >> (16 - 8 * channel);
}

Rgb pixel_at(const Image& image, int x, int y) {
    const auto* pixel = &image.rgba[4 * (y * image.width + x)];
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

template <class Colour>
Image painted(int width, int height, Colour colour) {
    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height, 255)};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) set_pixel(image, x, y, colour(x, y));
    }
    return image;
}

Image noise(int width, int height, std::uint64_t seed) {
    Random random(seed);
    return painted(width, height, [&](int, int) { return random.below(Rgb{1} << 24); });
}

// Some 400 colours from purple through teal to yellow, for x from 0 to 511.
Rgb ramp(int x) {
    constexpr std::array<std::array<int, 3>, 3> stops{{{68, 1, 84}, {33, 145, 140}, {253, 231, 37}}};
    Rgb colour = 0;
    for (int channel = 0; channel < 3; ++channel) {
        colour =
            colour << 8 | (stops[x / 256][channel] * (256 - x % 256) + stops[x / 256 + 1][channel] * (x % 256)) / 256;
    }
    return colour;
}

// Like the app's pictures: a ramp along the top, a flat panel, and a square that moves over it.
Image scene(int frame) {
    return painted(512, 96, [&](int x, int y) {
        if (y < 32) return ramp(x);
        if (x >= frame * 8 && x < frame * 8 + 24 && y >= 48 && y < 72) return accent;
        return x < 400 ? background : background + 0x010101;
    });
}

int largest_difference(Rgb a, Rgb b) {
    int largest = 0;
    for (const int shift : {0, 8, 16}) {
        largest = std::max(largest, std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255)));
    }
    return largest;
}

// The refusal, or nothing if it was written.
std::string write(const fs::path& path, const std::vector<Image>& frames, int per_second = 25) {
    auto sink = open_sink(path, frames[0].width, frames[0].height, per_second);
    if (!sink) return sink.error().cause;
    for (const auto& frame : frames) {
        if (const auto added = (*sink)->add(frame); !added) return added.error().cause;
    }
    const auto finished = (*sink)->finish();
    return finished ? "" : finished.error().cause;
}

struct Animation {
    std::vector<Image> frames;
    std::vector<int> delays;
};

Animation read_gif(const fs::path& path) {
    const auto close = [](GifFileType* gif) { DGifCloseFile(gif, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.string().c_str(), nullptr));
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw std::runtime_error("not a GIF");
    Animation animation;
    Image canvas = painted(gif->SWidth, gif->SHeight, [](int, int) { return Rgb{0xFF00FF}; });
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), i, &control);
        const GifImageDesc& area = gif->SavedImages[i].ImageDesc;
        for (int at = 0; at < area.Width * area.Height; ++at) {
            const int index = gif->SavedImages[i].RasterBits[at];
            if (index == control.TransparentColor) continue;
            const GifColorType colour = area.ColorMap->Colors[index];
            set_pixel(canvas, area.Left + at % area.Width, area.Top + at / area.Width,
                      colour.Red << 16 | colour.Green << 8 | colour.Blue);
        }
        animation.frames.push_back(canvas);
        animation.delays.push_back(control.DelayTime);
    }
    return animation;
}

std::string output_of(const std::vector<std::string>& command) {
    auto process = Process::start(command).value();
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output();
}

TEST(Png, IsLosslessAndOpaque) {
    const Scratch scratch;
    const Image image = noise(37, 11, 1);
    Image translucent = image;
    translucent.rgba[3] = 0;
    ASSERT_EQ(write(scratch / "a.PNG", {translucent}), "");
    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&png, (scratch / "a.PNG").string().c_str()));
    png.format = PNG_FORMAT_RGBA;
    Image read = noise(static_cast<int>(png.width), static_cast<int>(png.height), 2);
    ASSERT_TRUE(png_image_finish_read(&png, nullptr, read.rgba.data(), 0, nullptr));
    EXPECT_TRUE(read == image);
}

TEST(Gif, KeepsFlatColoursExactRampsSmoothAndStillPixelsStill) {
    const Scratch scratch;
    std::vector<Image> frames(20);
    for (int i = 0; i < 20; ++i) frames[i] = scene(i);
    ASSERT_EQ(write(scratch / "a.gif", frames), "");
    const auto read = read_gif(scratch / "a.gif").frames;
    ASSERT_EQ(read.size(), frames.size());
    for (int i = 0; i < 20; ++i) {
        for (int x = 0; x < 512; ++x) {
            ASSERT_LE(largest_difference(pixel_at(read[i], x, 9), ramp(x)), 2) << x;
            ASSERT_EQ(pixel_at(read[i], x, 9), pixel_at(read[0], x, 0));
            for (const int y : {40, 60}) ASSERT_EQ(pixel_at(read[i], x, y), pixel_at(frames[i], x, y));
        }
    }
    ASSERT_EQ(write(scratch / "still.gif", {frames[0]}), "");
    EXPECT_LT(fs::file_size(scratch / "a.gif"), fs::file_size(scratch / "still.gif") + 19 * 150);
}

TEST(Gif, WritesEveryFrameOfARestAndLoops) {
    const Scratch scratch;
    ASSERT_EQ(write(scratch / "a.gif", std::vector(30, scene(0)), 15), "");
    const Animation read = read_gif(scratch / "a.gif");
    ASSERT_EQ(read.frames.size(), 30U);
    EXPECT_TRUE(read.frames.back() == read.frames.front());
    EXPECT_EQ(std::reduce(read.delays.begin(), read.delays.end()), 200);
    EXPECT_THAT(read.delays, testing::Each(testing::AnyOf(6, 7)));
    EXPECT_THAT(file_text(scratch / "a.gif"), HasSubstr(std::string("NETSCAPE2.0\x03\x01\0\0", 15)));
}

TEST(Gif, TakesAnyNumberOfColours) {
    const Scratch scratch;
    for (const int colours : {1, 2, 3, 127, 128, 129, 255}) {
        const auto strip = [&](int turn) {
            return painted(colours, 1, [&](int x, int) {
                const int code = (x + turn) % colours;
                return static_cast<Rgb>(code % 7 * 40 << 16 | code / 7 % 7 * 40 << 8 | code / 49 * 40);
            });
        };
        const std::vector frames{strip(0), strip(1)};
        ASSERT_EQ(write(scratch / "a.gif", frames), "");
        EXPECT_TRUE(read_gif(scratch / "a.gif").frames == frames) << colours;
    }
    const Image many = noise(256, 256, 1);
    ASSERT_EQ(write(scratch / "a.gif", {many}), "");
    const Image read = read_gif(scratch / "a.gif").frames.at(0);
    for (int x = 0; x < 256; ++x) ASSERT_LT(largest_difference(pixel_at(read, x, x), pixel_at(many, x, x)), 64);
}

TEST(Gif, RepaintsABusySceneLessOftenButEndsOnItsLastFrame) {
    const Scratch scratch;
    std::vector<Image> frames;
    Random random(1);
    const auto any_of_216 = [&](int, int) {
        const Rgb code = random.below(Rgb{216});
        return code % 6 * 0x330000 + code / 6 % 6 * 0x3300 + code / 36 * 0x33;
    };
    // Of three lengths in a row, at least one ends on a frame that was held back.
    while (frames.size() < 42) {
        frames.push_back(painted(256, 256, any_of_216));
        if (frames.size() < 40) continue;
        ASSERT_EQ(write(scratch / "a.gif", frames), "");
        const auto read = read_gif(scratch / "a.gif").frames;
        ASSERT_EQ(read.size(), frames.size());
        EXPECT_TRUE(read.back() == frames.back());
        EXPECT_LT(fs::file_size(scratch / "a.gif"), 1'900'000U);
    }
}

TEST(Palette, ReachesOneVividPixel) {
    std::vector<Rgb> pixels{0xFF0000};
    for (int i = 0; i < 512 * 100; ++i) pixels.push_back(ramp(i / 100));
    const Palette palette = quantise(pixels, 255);
    EXPECT_EQ(palette.colours[palette.indices[0]], 0xFF0000U);
}

TEST(Mp4, PlaysAnywhereWhateverItsSizeAndName) {
    if (!on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    const Scratch scratch;
    const auto path = scratch / fmt::format("-a{}b %03d $(x) 'é'.mp4", is_linux ? ':' : ';');
    const Image frame = painted(65, 33, [](int, int y) { return y < 16 ? accent : background; });
    ASSERT_EQ(write(path, std::vector(10, frame)), "");
    EXPECT_THAT(scratch.names(), ElementsAre(path.filename().string()));
    fs::rename(path, scratch / "a.mp4");
    EXPECT_EQ(
        output_of({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                   "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_frames", (scratch / "a.mp4").string()}),
        "h264,66,34,yuv420p,25/1,10\n");
    EXPECT_EQ(
        output_of({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                   "stream=color_range,color_space,color_transfer,color_primaries", (scratch / "a.mp4").string()}),
        "tv,bt709,iec61966-2-1,bt709\n");
    const std::string raw = output_of({"ffmpeg", "-v", "error", "-i", (scratch / "a.mp4").string(), "-frames:v", "1",
                                       "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
    ASSERT_EQ(raw.size(), 66U * 34 * 4);
    const Image read{66, 34, {raw.begin(), raw.end()}};
    EXPECT_LE(largest_difference(pixel_at(read, 65, 4), accent), 4);
    EXPECT_LE(largest_difference(pixel_at(read, 65, 33), background), 12); // libopenh264 drops so faint a tint
}

TEST(Mp4, SaysSoWithoutFfmpeg) {
    const Scratch scratch;
    const Variable path("PATH", scratch.path());
    EXPECT_THAT(write(scratch / "a.mp4", {scene(0)}), HasSubstr("needs ffmpeg"));
    EXPECT_THAT(scratch.names(), ElementsAre());
}

TEST(Mp4, TakesWhicheverEncoderFfmpegHas) {
    const Scratch tools;
    tools.put("ffmpeg.py", R"(import os, sys
if sys.argv[3] == "-encoders":
    sys.exit(print(f" V....D {os.environ['ENCODER']} H.264"))
open(__file__[:-2] + "arguments", "w").write(" ".join(sys.argv))
sys.stdin.buffer.read())");
    tools.put_script("ffmpeg", R"(exec python3 "$0.py" "$@")", R"(python3 "%~dpn0.py" %*)");
    const Variable path("PATH", tools.path().string() + conventions.between_folders + variables()["PATH"]);
    for (const std::string name : {"libx264", "libopenh264"}) {
        const Variable encoder("ENCODER", name);
        EXPECT_EQ(write(tools / "a.mp4", {scene(0)}), "");
        EXPECT_THAT(file_text(tools / "ffmpeg.arguments"), HasSubstr("-c:v " + name));
    }
    const Variable encoder("ENCODER", "libx264rgb");
    EXPECT_THAT(write(tools / "b.mp4", {scene(0)}), HasSubstr("neither libx264 nor libopenh264"));
    EXPECT_FALSE(fs::exists(tools / "b.mp4"));
}

TEST(Mp4, AKilledFfmpegLosesNothing) {
    if (!is_linux) GTEST_SKIP() << "needs sh";
    if (!on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    // A wrapper notes the id of the real ffmpeg, which takes its place.
    const Scratch tools;
    const auto wrapper = tools.put("ffmpeg", "#!/bin/sh\necho $$ >\"$0.id\"\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n");
    fs::permissions(wrapper, fs::perms::owner_all);
    const Variable path("PATH", tools.path().string() + ':' + std::getenv("PATH"));
    for (const char* signal : {"KILL", "TERM"}) {
        const Scratch scratch;
        const auto video = scratch.put("a.mp4", "old");
        {
            const auto sink = open_sink(video, 512, 96, 25).value();
            for (int i = 0; i < 20; ++i) ASSERT_TRUE(sink->add(scene(i)));
            output_of({"sh", "-c", R"(kill -s $0 $1)", signal, file_text(tools / "ffmpeg.id")});
            const auto finished = sink->finish();
            ASSERT_FALSE(finished);
            EXPECT_THAT(finished.error().cause, HasSubstr("ffmpeg failed"));
        }
        EXPECT_EQ(file_text(video), "old");
        EXPECT_THAT(scratch.names(), ElementsAre("a.mp4"));
    }
}

TEST(Sink, RefusesWhatItCannotWrite) {
    const Scratch scratch;
    EXPECT_THAT(write(scratch / "a.jpg", {scene(0)}), HasSubstr(".png, .gif or .mp4"));
    EXPECT_THAT(scratch.names(), ElementsAre());
    EXPECT_EQ(write(scratch / "a.png", {noise(8192, 1, 1)}), "");
}

class EveryFormat : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "mp4" && !on_path("ffmpeg")) GTEST_SKIP() << "needs ffmpeg";
    }
    void expect_untouched() const {
        EXPECT_EQ(file_text(path_), "old");
        EXPECT_THAT(scratch_.names(), ElementsAre(path_.filename().string()));
    }

    Scratch scratch_;
    fs::path path_ = scratch_.put("a." + GetParam(), "old");
};

TEST_P(EveryFormat, AnAbandonedExportLosesNothing) {
    ASSERT_TRUE(open_sink(path_, 512, 96, 25).value()->add(scene(0)));
    expect_untouched();
}

TEST_P(EveryFormat, AFullDiskLosesNothing) {
    std::string refusal;
    if (!with_full_disk(2000, [&] { refusal = write(path_, {noise(128, 128, 1)}); }))
        GTEST_SKIP() << "needs a full disk";
    EXPECT_THAT(refusal, HasSubstr("File too large"));
    expect_untouched();
}

INSTANTIATE_TEST_SUITE_P(Sink, EveryFormat, testing::Values("png", "gif", "mp4"),
                         [](const auto& format) { return format.param; });

} // namespace
} // namespace searchlight::test
