// Raw frames go down a pipe to ffmpeg, which writes H.264 into the draft of the file.
#include <fmt/format.h>

#include <algorithm>

#include "app/export/encoders.hpp"
#include "app/io/process.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

using Arguments = std::vector<std::string>;

// LGPL builds of ffmpeg have no libx264.
Result<Arguments> h264_options(const FrameFormat& format) {
    auto ffmpeg = Process::start({"ffmpeg", "-nostdin", "-hide_banner", "-encoders"});
    if (!ffmpeg) return std::unexpected(ffmpeg.error());
    ffmpeg->wait();
    const std::string encoders = ffmpeg->output();
    if (encoders.contains(" libx264 "))
        return Arguments{"-c:v", "libx264", "-preset", "veryfast", "-tune", "animation", "-crf", "15"};
    if (encoders.contains(" libopenh264 ")) {
        // It has no constant quality, only a rate to keep under, with bounds on the quantiser.
        const auto bits_a_second = std::int64_t{format.width} * format.height * format.per_second / 4;
        return Arguments{"-c:v", "libopenh264", "-b:v", std::to_string(bits_a_second), "-qmin", "16", "-qmax", "22"};
    }
    return refuse("this ffmpeg has neither libx264 nor libopenh264; install a fuller one, or export a .gif instead");
}

Arguments command_line(const std::filesystem::path& output, const FrameFormat& format, const Arguments& h264) {
    // yuv420p, the one format that every player takes, has a colour sample for each 2x2 pixels. So an odd side grows.
    const std::string even_sides = format.width % 2 == 0 && format.height % 2 == 0
                                       ? ""
                                       : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,",
                                                     format.width % 2, format.height % 2);
    // Players guess the colour space unless it is both used and declared. Since ffmpeg 7.1 only the frames declare it.
    // The pixels are sRGB, which has the primaries of BT.709 and a transfer curve of its own.
    const std::string filters = even_sides +
                                "scale=out_color_matrix=bt709:flags=area+accurate_rnd+full_chroma_inp,format=yuv420p,"
                                "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
    // clang-format off
    Arguments all{"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
                  "-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", std::to_string(format.per_second),
                  "-video_size", fmt::format("{}x{}", format.width, format.height), "-i", "pipe:0",
                  "-vf", filters};
    // clang-format on
    all.insert(all.end(), h264.begin(), h264.end());
    // The prefix keeps a name from being read as an option or a protocol.
    all.insert(all.end(), {"-movflags", "+faststart+write_colr", "-f", "mp4", "-y", "file:" + output.string()});
    return all;
}

class Mp4Encoder final : public FrameSink {
public:
    Mp4Encoder(AtomicFile file, Process ffmpeg) : FrameSink(std::move(file)), ffmpeg_(std::move(ffmpeg)) {}

    Result<void> add(const Image& frame) override {
        return ffmpeg_.write({reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()}) ? Result<void>()
                                                                                                    : failure();
    }

    Result<void> finish() override {
        // Some versions report a failed write and still exit with 0.
        if (ffmpeg_.wait() != 0 || ffmpeg_.errors().contains("Error")) return failure();
        return file_.commit();
    }

private:
    Result<void> failure() {
        const int status = ffmpeg_.wait().value_or(0);
        const std::string errors = ffmpeg_.errors();
        std::string cause = printable(trim(errors.substr(0, errors.find('\n'))));
        if (cause.empty()) {
            const char* crash = crash_name(status);
            cause = crash != nullptr ? crash : fmt::format("it stopped early, with status {}", status);
        }
        return refuse(fmt::format("ffmpeg failed ({}); try again, or export a .gif instead", cause));
    }

    Process ffmpeg_;
};

} // namespace

Encoder mp4_encoder(AtomicFile file, const FrameFormat& format) {
    if (!on_path("ffmpeg")) {
        return refuse("an MP4 needs ffmpeg, which is not installed; install it, or export a .gif instead");
    }
    const auto h264 = h264_options(format);
    if (!h264) return std::unexpected(h264.error());
    auto ffmpeg = Process::start(command_line(file.location(), format, *h264), Process::Input::pipe);
    if (!ffmpeg) return std::unexpected(ffmpeg.error());
    return std::make_unique<Mp4Encoder>(std::move(file), std::move(*ffmpeg));
}

} // namespace searchlight
