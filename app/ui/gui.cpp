#include "app/ui/gui.hpp"

#include <stdexcept>

#include "app/ui/gui_state.hpp"
#include "app/ui/imgui_compat.hpp"

namespace searchlight::ui {

// ImGui 1.92 knows which canvas is on top a frame after the mouse arrives, and the view what is under it after that.
constexpr int frames_to_hover = 2;

Gui::Gui() : state_(std::make_unique<GuiState>()) {
    // ImGui never checks an allocation, so one that fails has to throw.
    ImGui::SetAllocatorFunctions([](std::size_t size, void*) { return ::operator new(size); },
                                 [](void* block, void*) { ::operator delete(block); });
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = state_.get();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // a blinking cursor would keep the window awake
    compat::set_up_input(io);
    compat::set_clipboard(&clipboard);
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        throw std::runtime_error("cannot draw: libGL.so.1 cannot be loaded; install it (Debian: libgl1)");
    }
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::deliver(const std::function<bool(const WindowInput&)>& take) {
    ImGuiIO& io = ImGui::GetIO();
    if (key_down_) {
        const auto [code, name] = compat::text_keys[*std::exchange(key_down_, std::nullopt)];
        compat::set_key(io, code, name, false);
        compat::set_modifiers(io, false, false);
        return;
    }
    held_frames_ = std::max(held_frames_ - 1, 0);
    frames_at_rest_ = std::min(frames_at_rest_ + 1, frames_to_hover);
    bool typed = false;
    for (; !inputs_.empty() && held_frames_ == 0; inputs_.pop_front()) {
        const WindowInput& input = inputs_.front();
        if (const auto* move = std::get_if<MouseMove>(&input)) {
            compat::move_mouse(io, move->x, move->y);
            frames_at_rest_ = 0;
        } else if (const auto* character = std::get_if<Character>(&input)) {
            io.AddInputCharacter(character->code);
            typed = true;
        } else if (const auto* button = std::get_if<MouseButton>(&input)) {
            if (typed || frames_at_rest_ < (button->down ? frames_to_hover : 1)) return;
            compat::set_modifiers(io, false, button->shift);
            compat::set_button(io, button->button, button->down);
            held_frames_ = 1;
        } else if (const auto* wheel = std::get_if<Wheel>(&input)) {
            if (frames_at_rest_ == 0) return;
            compat::set_modifiers(io, false, false); // a Shift left over from a click would scroll sideways
            compat::turn_wheel(io, wheel->notches);
        } else {
            const auto* chord = std::get_if<Chord>(&input);
            const bool edits = chord != nullptr && (chord->ctrl || chord->key >= key::escape);
            if (typed && edits && io.WantTextInput) return;
            const bool taken = take(input);
            if (!taken && edits && press(*chord)) held_frames_ = 1;
            // The letter of a key that opens a text box is not typed into it.
            const bool opened_box = taken && chord != nullptr && !edits && held_frames_ > 0;
            if (opened_box && inputs_.size() > 1 && std::holds_alternative<Character>(inputs_[1])) inputs_.pop_front();
        }
    }
}

bool Gui::press(Chord chord) {
    const auto* found = std::ranges::find(compat::text_keys, chord.key, &std::pair<int, ImGuiKey>::first);
    if (found == compat::text_keys.end()) return false;
    compat::set_modifiers(ImGui::GetIO(), chord.ctrl, chord.shift);
    compat::set_key(ImGui::GetIO(), found->first, found->second, true);
    key_down_ = static_cast<int>(found - compat::text_keys.begin());
    return true;
}

void Gui::compose(const Screen& screen, float seconds, const std::function<void(Rect)>& draw) {
    if (screen.width != screen_.width || screen.height != screen_.height)
        gfx::check_room_to_draw(screen.width, screen.height);
    screen_ = screen;
    state_->shader_fills.clear();
    state_->moving = false;
    state_->parts_to_draw = {{{0, 0}, Vec(screen.width, screen.height)}};
    apply_theme(screen.light, screen.scale);
    prepare_fonts();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(screen.width), static_cast<float>(screen.height)};
    io.DeltaTime = std::max(seconds, 1e-4F);
    state_->was_typing = io.WantTextInput;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    {
        const UsingFont body(Face::body);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(io.DisplaySize);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec{0, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
        ImGui::Begin("screen", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
        ImGui::PopStyleVar(2);
        draw({{0, 0}, io.DisplaySize});
        ImGui::Dummy({0, 0});
        ImGui::End();
    }
    ImGui::Render();
}

bool Gui::lacks_glyphs() const { return state_->fonts.lack_glyphs; }

bool Gui::is_moving() const { return state_->moving; }

void Gui::render() {
    gfx::clear(screen_.width, screen_.height, theme().canvas);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::record_to(Recorder& recorder) { state_->recorder = &recorder; }

bool is_gui_recorded() { return gui_state().recorder != nullptr; }

void record_area(std::string_view name, Rect rect) {
    if (!is_gui_recorded() || !ImGui::IsRectVisible(rect.min, rect.max)) return;
    gui_state().recorder->areas.push_back({std::string(name), rect});
}

void record_text(std::string_view text) {
    if (is_gui_recorded()) gui_state().recorder->texts.emplace_back(text);
}

} // namespace searchlight::ui
