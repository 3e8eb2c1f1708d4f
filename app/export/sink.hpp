// Where the frames of an export go.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "app/io/files.hpp"

namespace searchlight {

// An image has four bytes a pixel, the top row first. Exports are opaque: they ignore the fourth.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;

    bool operator==(const Image&) const = default;
};

enum class PictureFormat { png, gif, mp4 };

// The format follows from the name's extension, in any letter case.
std::optional<PictureFormat> picture_format(const std::filesystem::path& path);

// Frames are encoded as they come. The file appears when `finish` succeeds; until then an old one stays as it is.
// After a refusal, destroy the sink.
class FrameSink {
public:
    explicit FrameSink(AtomicFile file) : file_(std::move(file)) {}
    virtual ~FrameSink() = default;
    virtual Result<void> add(const Image& frame) = 0;
    virtual Result<void> finish() { return file_.commit(); }

protected:
    AtomicFile file_;
};

// The sink takes one or more frames of this size. A PNG takes just one, and ignores the rate.
Result<std::unique_ptr<FrameSink>> open_sink(const std::filesystem::path& path, int width, int height,
                                             int frames_per_second);

} // namespace searchlight
