#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "app/ui/gui.hpp"
#include "solvers/text/diagnostic.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace searchlight::platform {

// The desktop window and its OpenGL 3.3 context. All sizes and positions are in pixels of the framebuffer.
class Window {
public:
    // The size is for a monitor with a scale of 1.
    static Result<std::unique_ptr<Window>> open(double width, double height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Hands on the inputs that come within this time; the first ends the wait. True if the window needs drawing.
    bool wait(double seconds, const std::function<void(ui::WindowInput)>& listener);
    // Ends the wait, from any thread.
    static void wake();
    void swap();
    // The caller must not draw faster than this, since a swap does not wait for the display everywhere.
    static std::chrono::microseconds shortest_frame();
    void hide();

    [[nodiscard]] std::pair<int, int> size() const;
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool minimised() const;
    [[nodiscard]] bool maximised() const;
    [[nodiscard]] ui::Clipboard clipboard() const;
    // False in full screen, and until the window has its size back.
    [[nodiscard]] bool has_own_size() const;
    // Full screen is on the monitor that the window is on.
    void set_full_screen(bool full);
    void set_title(const std::string& title);
    // Takes an ImGuiMouseCursor.
    void set_cursor(int cursor);

private:
    Window() = default;
    void listen();
    void fit_to_first_scale();
    void take_monitor();
    void maximise();
    void undo_maximising();
    static void post(GLFWwindow* window, ui::WindowInput input);

    GLFWwindow* window_ = nullptr;
    std::vector<ui::WindowInput> pending_;
    bool needs_drawing_ = true;
    bool fitted_ = false;
    std::function<void()> leave_full_screen_;            // empty unless it is in full screen
    std::pair<int, int> full_size_;                      // of the last full screen
    std::optional<std::pair<int, int>> size_to_restore_; // once it is no longer maximised
    std::string title_;
    std::map<int, GLFWcursor*> cursors_;
    int cursor_ = 0;
};

} // namespace searchlight::platform
