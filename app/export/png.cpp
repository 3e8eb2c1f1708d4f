#include <png.h>

#include <algorithm>

#include "app/export/encoders.hpp"

namespace searchlight {
namespace {

class PngEncoder final : public FrameSink {
public:
    using FrameSink::FrameSink;

    Result<void> add(const Image& frame) override {
        std::vector<std::uint8_t> rgb(frame.rgba.size() / 4 * 3);
        for (std::size_t pixel = 0; pixel < rgb.size() / 3; ++pixel) {
            std::copy_n(&frame.rgba[pixel * 4], 3, &rgb[pixel * 3]);
        }
        png_image png{.version = PNG_IMAGE_VERSION,
                      .width = static_cast<png_uint_32>(frame.width),
                      .height = static_cast<png_uint_32>(frame.height),
                      .format = PNG_FORMAT_RGB};
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
        const auto bytes = std::make_unique_for_overwrite<char[]>(size);
        if (png_image_write_to_memory(&png, bytes.get(), &size, 0, rgb.data(), 0, nullptr) == 0) {
            return refuse(std::string("cannot encode the PNG: ") + png.message);
        }
        return file_.write({bytes.get(), size});
    }
};

} // namespace

Encoder png_encoder(AtomicFile file) { return std::make_unique<PngEncoder>(std::move(file)); }

} // namespace searchlight
