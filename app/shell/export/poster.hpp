// The poster style: an animation for a feed, where it is seen small, briefly, and without its text.
#pragma once

#include "app/export/sink.hpp"
#include "app/shell/export/export_frame.hpp"

namespace searchlight::shell {

inline constexpr float poster_enlargement = 1.5F;
inline constexpr float poster_head_height = 53;

// The search runs at an even pace, and then the result is shown.
FrameTiming move_through_poster(Scene& scene, const ExportOptions& options, double share, double seconds);
// Paints the title and the counter.
void paint_poster_head(const Frame& frame, const View& view, const ExportOptions& options, Rect strip);

// A poster starts on its last picture, which is thus its thumbnail and closes its loop. The first frames show through a
// circle in that cover, which has opened by a share from 0 to 1.
Image open_cover(const Image& cover, Image frame, double share);

} // namespace searchlight::shell
