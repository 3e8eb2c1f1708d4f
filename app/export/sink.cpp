#include "app/export/sink.hpp"

#include <fmt/format.h>

#include "app/export/encoders.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

class FileSink final : public FrameSink {
public:
    FileSink(AtomicFile file, const FrameFormat& format) : file_(std::move(file)), format_(format) {}

    Result<void> start(PictureFormat kind) {
        auto encoder = kind == PictureFormat::png   ? png_encoder(file_)
                       : kind == PictureFormat::gif ? gif_encoder(file_, format_)
                                                    : mp4_encoder(file_, format_);
        if (!encoder) return std::unexpected(encoder.error());
        encoder_ = std::move(*encoder);
        return {};
    }

    Result<void> add(const Image& frame) override {
        if (frame.width != format_.width || frame.height != format_.height ||
            frame.rgba.size() != std::size_t{4} * frame.width * frame.height) {
            return refuse(fmt::format("a frame is not {}x{}, as the export is", format_.width, format_.height));
        }
        empty_ = false;
        return encoder_->add(frame);
    }

    Result<void> finish() override {
        if (empty_) return refuse("the export has no frames");
        auto finished = encoder_->finish();
        return finished ? file_.commit() : finished;
    }

private:
    AtomicFile file_;
    FrameFormat format_;
    std::unique_ptr<FrameSink> encoder_;
    bool empty_ = true;
};

} // namespace

std::optional<PictureFormat> picture_format(const std::filesystem::path& path) {
    const std::string name = lower_case(path.native());
    if (name.ends_with(".png")) return PictureFormat::png;
    if (name.ends_with(".gif")) return PictureFormat::gif;
    if (name.ends_with(".mp4")) return PictureFormat::mp4;
    return std::nullopt;
}

Result<std::unique_ptr<FrameSink>> open_sink(const std::filesystem::path& path, int width, int height,
                                             int frames_per_second) {
    const auto kind = picture_format(path);
    if (!kind) return refuse("the name does not say which format to write; end it in .png, .gif or .mp4");
    if (width < 1 || height < 1 || width > largest_picture_side || height > largest_picture_side) {
        return refuse(
            fmt::format("the size is {}x{}, but each side's limits are 1 to {}", width, height, largest_picture_side));
    }
    if (kind != PictureFormat::png &&
        (frames_per_second < fewest_frames_per_second || frames_per_second > most_frames_per_second)) {
        return refuse(fmt::format("the rate is {} frames a second, but its limits are {} to {}", frames_per_second,
                                  fewest_frames_per_second, most_frames_per_second));
    }
    auto file = AtomicFile::create(path);
    if (!file) return std::unexpected(file.error());
    auto sink = std::make_unique<FileSink>(std::move(*file), FrameFormat{width, height, frames_per_second});
    if (const auto started = sink->start(*kind); !started) return std::unexpected(started.error());
    return sink;
}

} // namespace searchlight
