// Lets a test find controls by name and read what is on screen. It records nothing unless a test asks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/ui/geometry.hpp"

namespace searchlight::ui {

struct Recorder {
    struct Area {
        std::string name;
        Rect rect;
    };
    std::vector<Area> areas;
    std::vector<std::string> texts;
};

// A caller whose names take time to make asks this first.
bool is_gui_recorded();
// Names a control or an area, if any of it is in view.
void record_area(std::string_view name, Rect rect);
void record_text(std::string_view text);

inline Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

} // namespace searchlight::ui
