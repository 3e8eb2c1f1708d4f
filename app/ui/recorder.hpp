// Lets a test find controls by name and read what is on screen. It records nothing unless a test asks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/ui/geometry.hpp"

namespace searchlight::ui {

struct Probe {
    struct Landmark {
        std::string name;
        Rect rect;
    };
    std::vector<Landmark> landmarks;
    std::vector<std::string> texts;

    // Null when nothing records.
    static inline Probe* active = nullptr;
};

// Names a control or an area, if any of it is in view.
inline void mark(std::string_view name, Rect rect) {
    if (Probe::active == nullptr || !ImGui::IsRectVisible(rect.min, rect.max)) return;
    Probe::active->landmarks.push_back({std::string(name), rect});
}

inline Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

inline void mark_text(std::string_view text) {
    if (Probe::active != nullptr) Probe::active->texts.emplace_back(text);
}

} // namespace searchlight::ui
