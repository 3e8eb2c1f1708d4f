// Draws a scene into a PNG, GIF or MP4. It needs a GL context of its own, with no Gui in it yet.
#pragma once

#include "app/export/sink.hpp"
#include "app/shell/scene.hpp"

namespace searchlight::shell {

struct AnimationOptions {
    std::filesystem::path output;
    int width = 0; // 0: as suits the format and the puzzle
    int height = 0;
    bool light = false;
    bool bare = false;   // the picture alone, without title, legend, caption and counters
    bool result = false; // the result's animation, rather than the search
    std::int64_t from = 0;
    std::int64_t to = never;
    double seconds = 15;
};

// A PNG shows the scene as it stands. Frames go to the file as they are drawn; `report` gets the share that is done,
// which is 1 only once the file is written.
Result<void> render_animation(Scene& scene, const AnimationOptions& options, const std::function<void(float)>& report);

} // namespace searchlight::shell
