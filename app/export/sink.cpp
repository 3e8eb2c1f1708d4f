#include "app/export/sink.hpp"

#include "app/export/encoders.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// Commits the file once its encoder has finished.
struct FileSink final : FrameSink {
    explicit FileSink(AtomicFile created) : file(std::move(created)) {}

    Result<void> add(const Image& frame) override { return encoder->add(frame); }
    Result<void> finish() override {
        auto finished = encoder->finish();
        return finished ? file.commit() : finished;
    }

    AtomicFile file;
    std::unique_ptr<FrameSink> encoder;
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
    auto file = AtomicFile::create(path);
    if (!file) return std::unexpected(file.error());
    auto sink = std::make_unique<FileSink>(std::move(*file));
    const FrameFormat format{width, height, frames_per_second};
    auto encoder = kind == PictureFormat::png   ? png_encoder(sink->file)
                   : kind == PictureFormat::gif ? gif_encoder(sink->file, format)
                                                : mp4_encoder(sink->file, format);
    if (!encoder) return encoder;
    sink->encoder = std::move(*encoder);
    return sink;
}

} // namespace searchlight
