// Raw frames go down a pipe to ffmpeg, which writes H.264 into the draft of the file.
#include <fmt/core.h>

#include <algorithm>

#include "app/export/encoders.hpp"
#include "app/io/process.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// yuv420p, the one format that every player takes, has a colour sample for each 2x2 pixels.
int even(int side) { return side + side % 2; }

// Repeats the last row and column as needed.
Image with_even_sides(const Image& frame) {
    Image grown{even(frame.width), even(frame.height), {}};
    grown.rgba.reserve(std::size_t{4} * grown.width * grown.height);
    for (int y = 0; y < grown.height; ++y) {
        const auto* row = &frame.rgba[std::size_t{4} * frame.width * std::min(y, frame.height - 1)];
        const auto* end = row + 4 * frame.width;
        grown.rgba.insert(grown.rgba.end(), row, end);
        if (grown.width > frame.width) grown.rgba.insert(grown.rgba.end(), end - 4, end);
    }
    return grown;
}

std::vector<std::string> command_line(const std::filesystem::path& output, const FrameFormat& format) {
    // clang-format off
    return {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
            "-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", std::to_string(format.per_second),
            "-video_size", fmt::format("{}x{}", even(format.width), even(format.height)), "-i", "pipe:0",
            // Players guess the colour space unless it is both used and declared.
            "-vf", "scale=out_color_matrix=bt709:flags=area+accurate_rnd+full_chroma_inp,format=yuv420p",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv",
            "-c:v", "libx264", "-preset", "veryfast", "-tune", "animation", "-crf", "15",
            // The prefix keeps a name from being read as an option or a protocol.
            "-movflags", "+faststart", "-f", "mp4", "-y", "file:" + output.native()};
    // clang-format on
}

class Mp4Encoder final : public FrameSink {
public:
    explicit Mp4Encoder(Process ffmpeg) : ffmpeg_(std::move(ffmpeg)) {}

    Result<void> add(const Image& frame) override {
        const bool odd = frame.width % 2 != 0 || frame.height % 2 != 0;
        const Image grown = odd ? with_even_sides(frame) : Image();
        const auto& rgba = odd ? grown.rgba : frame.rgba;
        return ffmpeg_.write({reinterpret_cast<const char*>(rgba.data()), rgba.size()}) ? Result<void>() : failure();
    }

    Result<void> finish() override {
        // Some versions report a failed write and still exit with 0.
        if (ffmpeg_.wait() != 0 || ffmpeg_.errors().contains("Error")) return failure();
        return {};
    }

private:
    Result<void> failure() {
        const int status = ffmpeg_.wait().value_or(0);
        const std::string errors = ffmpeg_.errors();
        std::string cause = printable(trim(errors.substr(0, errors.find('\n'))));
        if (cause.empty()) {
            cause = status > 128 && status < 255 ? fmt::format("it was ended by signal {}", status - 128)
                                                 : fmt::format("it stopped early, with status {}", status);
        }
        return refuse(fmt::format("ffmpeg failed ({}); try again, or export a .gif instead", cause));
    }

    Process ffmpeg_;
};

} // namespace

Encoder mp4_encoder(AtomicFile& file, const FrameFormat& format) {
    if (!on_path("ffmpeg")) {
        return refuse("an MP4 needs ffmpeg, which is not installed; install it, or export a .gif instead");
    }
    auto ffmpeg = Process::start(command_line(file.location(), format), Process::Input::pipe);
    if (!ffmpeg) return std::unexpected(ffmpeg.error());
    return std::make_unique<Mp4Encoder>(std::move(*ffmpeg));
}

} // namespace searchlight
