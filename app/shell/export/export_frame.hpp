// One frame of an export, as `render` draws it and the export dialog previews it.
#pragma once

#include "app/export/sink.hpp"
#include "app/shell/scene.hpp"
#include "app/ui/gui.hpp"

namespace searchlight::shell {

enum class Style { lesson, poster };

struct ExportOptions {
    std::filesystem::path output;
    int width = 0; // 0: as suits the format and the puzzle
    int height = 0;
    Style style = Style::lesson;
    bool light = false;
    bool bare = false;   // the picture alone, without title, legend, caption and counters
    bool result = false; // the result's animation, rather than the search
    std::int64_t from = 0;
    std::int64_t to = never;
    double seconds = 15;
    std::optional<std::string> title; // none: default_title
    std::string note;                 // a bookmark's
    std::vector<std::string> views;   // see Frame::views
};

// What one frame shows besides the model's state.
struct FrameTiming {
    double rate = 0;
    float ease = 1;
    std::optional<float> progress;
    std::optional<double> seconds_in_phase;
    std::optional<double> now;         // see Frame::now
    std::optional<float> way_progress; // how much of the way that a log has found is lit
};

inline Scene::Use use_for(Style style) { return style == Style::poster ? Scene::Use::poster : Scene::Use::standalone; }

Screen screen_for(const Scene& scene, const ExportOptions& options, PictureFormat format);
// Moves the playback to a share of the way through the animation's action, which takes `seconds`.
FrameTiming move_through(Scene& scene, const ExportOptions& options, double share, double seconds);
void paint_export_frame(Scene& scene, const ExportOptions& options, const FrameTiming& timing, Rect area);

} // namespace searchlight::shell
