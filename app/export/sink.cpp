#include "app/export/sink.hpp"

#include "app/export/encoders.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

std::optional<PictureFormat> picture_format(const std::filesystem::path& path) {
    const std::string name = lower_case(path.string());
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
    if (kind == PictureFormat::png) return png_encoder(std::move(*file));
    return (kind == PictureFormat::gif ? gif_encoder : mp4_encoder)(std::move(*file),
                                                                    {width, height, frames_per_second});
}

} // namespace searchlight
