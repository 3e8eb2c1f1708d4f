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

    // Null when nothing records.
    static inline Recorder* active = nullptr;
};

// Names a control or an area, if any of it is in view.
inline void record_area(std::string_view name, Rect rect) {
    if (Recorder::active == nullptr || !ImGui::IsRectVisible(rect.min, rect.max)) return;
    Recorder::active->areas.push_back({std::string(name), rect});
}

inline Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

inline void record_text(std::string_view text) {
    if (Recorder::active != nullptr) Recorder::active->texts.emplace_back(text);
}

} // namespace searchlight::ui
