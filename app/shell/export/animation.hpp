// Draws a scene into a PNG, GIF or MP4. It needs a GL context of its own, with no Gui in it yet.
#pragma once

#include "app/shell/export/export_frame.hpp"

namespace searchlight::shell {

// A PNG shows the scene as it stands. Frames go to the file as they are drawn; `report` gets the share that is done,
// which is 1 only once the file is written.
Result<void> render_animation(Scene& scene, const ExportOptions& options, const std::function<void(float)>& report);

} // namespace searchlight::shell
