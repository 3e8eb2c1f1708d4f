// The formats behind open_sink, which commits their file.
#pragma once

#include "app/export/sink.hpp"
#include "app/io/files.hpp"

namespace searchlight {

struct FrameFormat {
    int width = 0;
    int height = 0;
    int per_second = 0;
};

using Encoder = Result<std::unique_ptr<FrameSink>>;

// The file outlives the encoder.
Encoder png_encoder(AtomicFile& file);
Encoder gif_encoder(AtomicFile& file, const FrameFormat& format);
Encoder mp4_encoder(AtomicFile& file, const FrameFormat& format);

} // namespace searchlight
