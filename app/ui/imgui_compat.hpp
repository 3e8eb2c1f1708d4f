// Everything that differs between Dear ImGui 1.86 (Debian 12), 1.90 (Debian 13) and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <utility>

#include "app/ui/geometry.hpp"
#include "app/ui/input.hpp"

namespace searchlight::ui::compat {

inline constexpr std::array<std::pair<int, ImGuiKey>, 20> text_keys{{
    {key::escape, ImGuiKey_Escape},
    {key::enter, ImGuiKey_Enter},
    {key::tab, ImGuiKey_Tab},
    {key::backspace, ImGuiKey_Backspace},
    {key::insert, ImGuiKey_Insert},
    {key::erase, ImGuiKey_Delete},
    {key::right, ImGuiKey_RightArrow},
    {key::left, ImGuiKey_LeftArrow},
    {key::down, ImGuiKey_DownArrow},
    {key::up, ImGuiKey_UpArrow},
    {key::page_up, ImGuiKey_PageUp},
    {key::page_down, ImGuiKey_PageDown},
    {key::home, ImGuiKey_Home},
    {key::end, ImGuiKey_End},
    {'A', ImGuiKey_A},
    {'C', ImGuiKey_C},
    {'V', ImGuiKey_V},
    {'X', ImGuiKey_X},
    {'Y', ImGuiKey_Y},
    {'Z', ImGuiKey_Z},
}};

#if IMGUI_VERSION_NUM < 18700

inline void set_up_input(ImGuiIO& io) {
    for (const auto& [code, name] : text_keys) io.KeyMap[name] = code;
}
inline void set_key(ImGuiIO& io, int code, ImGuiKey /*name*/, bool down) { io.KeysDown[code] = down; }
inline void set_modifiers(ImGuiIO& io, bool ctrl, bool shift) {
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
}
inline bool is_down(ImGuiKey name) { return ImGui::IsKeyDown(ImGui::GetKeyIndex(name)); }
inline void move_mouse(ImGuiIO& io, float x, float y) { io.MousePos = {x, y}; }
inline void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
inline void turn_wheel(ImGuiIO& io, float notches) { io.MouseWheel += notches; }

#else

inline void set_up_input(ImGuiIO& io) { io.ConfigInputTrickleEventQueue = false; } // Gui paces the input
inline void set_key(ImGuiIO& io, int /*code*/, ImGuiKey name, bool down) { io.AddKeyEvent(name, down); }
inline void set_modifiers(ImGuiIO& io, bool ctrl, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}
inline bool is_down(ImGuiKey name) { return ImGui::IsKeyDown(name); }
inline void move_mouse(ImGuiIO& io, float x, float y) { io.AddMousePosEvent(x, y); }
inline void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
inline void turn_wheel(ImGuiIO& io, float notches) { io.AddMouseWheelEvent(0, notches); }

#endif

#if IMGUI_VERSION_NUM < 18970
inline void before_overlappable_item() {}
inline void after_overlappable_item() { ImGui::SetItemAllowOverlap(); }
#else
inline void before_overlappable_item() { ImGui::SetNextItemAllowOverlap(); }
inline void after_overlappable_item() {}
#endif

inline void focus_next_box() {
#if IMGUI_VERSION_NUM >= 19000 && IMGUI_VERSION_NUM < 19100
    ImGui::SetWindowFocus(); // 1.90.1 looks for the box only in the panel that has the focus
#endif
    ImGui::SetKeyboardFocusHere();
}

inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19000
    return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

// `Clipboard` has read() and write(text), and outlives the context.
template <class Clipboard>
void set_clipboard(Clipboard* clipboard) {
#if IMGUI_VERSION_NUM < 19110
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = clipboard;
    io.GetClipboardTextFn = [](void* data) { return static_cast<Clipboard*>(data)->read(); };
    io.SetClipboardTextFn = [](void* data, const char* text) { static_cast<Clipboard*>(data)->write(text); };
#else
    static constexpr auto stored = [] {
        return static_cast<Clipboard*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
    };
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Platform_ClipboardUserData = clipboard;
    io.Platform_GetClipboardTextFn = [](ImGuiContext*) { return stored()->read(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { stored()->write(text); };
#endif
}

#if IMGUI_VERSION_NUM < 19200

inline void push_font(ImFont* font, float /*size*/) { ImGui::PushFont(font); }
inline bool has_glyph(ImFont* font, ImWchar code) { return font->FindGlyphNoFallback(code) != nullptr; }
inline void upload_fonts() {
    // Only the texture: remaking the backend's buffers leaves it with their old sizes, and it then draws nothing.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    ImGui::GetIO().Fonts->ClearInputData(); // its copies of the font files
}

#else

inline void push_font(ImFont* font, float size) { ImGui::PushFont(font, size); }
inline bool has_glyph(ImFont* font, ImWchar code) { return font->IsGlyphInFont(code); }
inline void upload_fonts() {}

#endif

// Flags and thickness changed places, and either order compiles.
inline void outline(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float rounding, float thickness) {
#if IMGUI_VERSION_NUM < 19276
    list.AddRect(min, max, colour, rounding, 0, thickness);
#else
    list.AddRect(min, max, colour, rounding, thickness);
#endif
}

inline void stroke_path(ImDrawList& list, ImU32 colour, float thickness) {
#if IMGUI_VERSION_NUM < 19276
    list.PathStroke(colour, 0, thickness);
#else
    list.PathStroke(colour, thickness);
#endif
}

inline bool uses_font_texture(const ImDrawCmd& command) {
#if IMGUI_VERSION_NUM < 19200
    return command.TextureId == ImGui::GetIO().Fonts->TexID;
#else
    return command.TexRef._TexData != nullptr;
#endif
}

// With each texel a sharp square. Newer backends override a texture's own filter unless they are asked.
inline void add_crisp_image(ImDrawList& list, unsigned gl_name, Rect rect, Rect part) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
#endif
    list.AddImage((ImTextureID)(static_cast<std::intptr_t>(gl_name)), rect.min, rect.max, part.min, part.max);
#if IMGUI_VERSION_NUM >= 19280
    list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
#endif
}

} // namespace searchlight::ui::compat
