// What the functions of this layer remember between calls. Gui owns it; other layers have no use for it.
#pragma once

#include <list>
#include <optional>

#include "app/ui/painter.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/system_fonts.hpp"

namespace searchlight::ui {

struct GuiState {
    struct Fonts {
        struct Style {
            ImFont* font = nullptr;
            Codes extra; // drawn in this style, and beyond the common ranges
        };

        float scale = 0;
        std::vector<Style> styles; // by face, then by size
        bool lack_glyphs = false;  // some of `extra` were requested after the fonts were built
        // ImGui keeps pointers into these.
        std::list<std::vector<ImWchar>> ranges;
        std::vector<SystemFont> system;
    };
    struct ShaderFill {
        Rect rect;
        gfx::Shader* shader;
        std::function<void(gfx::Shader&)> set_uniforms;
        std::function<std::uint64_t(Rect)> hash_of;
        // If this is set, the triangles that it gives for a part are blended there in place of the rectangle.
        std::function<std::vector<gfx::Vertex>(Rect)> triangles_in;
    };

    bool light = false;
    float scale = 1;
    Fonts fonts;
    std::list<ShaderFill> shader_fills; // the frame's draw list points to them
    std::vector<Rect> parts_to_draw;    // the whole screen, unless ChangedTiles has narrowed it
    std::optional<gfx::Shader> glow_shader;
    bool moving = false; // the last frame was one of a glide
    Recorder* recorder = nullptr;

    // Only one control is in use at a time, so these serve them all.
    ImGuiID edited_box = 0;
    std::string edited_text;
    int box_generation = 0;    // part of every text box's id
    bool drag_changed = false; // a drag is one change for undo, from the first value that differs
    bool was_typing = false;   // in the last frame
};

// The state of the Gui whose ImGui context is current.
inline GuiState& gui_state() { return *static_cast<GuiState*>(ImGui::GetIO().UserData); }

} // namespace searchlight::ui
