// The formats behind open_sink.
#pragma once

#include "app/export/sink.hpp"

namespace searchlight {

struct FrameFormat {
    int width = 0;
    int height = 0;
    int per_second = 0;
};

using Encoder = Result<std::unique_ptr<FrameSink>>;

Encoder png_encoder(AtomicFile file);
Encoder gif_encoder(AtomicFile file, const FrameFormat& format);
Encoder mp4_encoder(AtomicFile file, const FrameFormat& format);

} // namespace searchlight
