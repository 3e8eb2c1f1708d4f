#include "app/platform/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <span>
#include <utility>

#include "app/gfx/opengl.hpp"
#include "app/platform/keys.hpp"

namespace searchlight::platform {
namespace {

std::unexpected<Diagnostic> lacks_display() {
    const char* detail = nullptr;
    glfwGetError(&detail);
    return refuse(
        fmt::format("cannot open a window: there is no display ({}). The commands solve, explain, render, trace, "
                    "generate and list need no display; see searchlight --help",
                    detail != nullptr ? detail : "no further detail"));
}

std::unexpected<Diagnostic> lacks_opengl() {
    return refuse(
        "cannot open a window: the graphics driver has no OpenGL 3.3. Install or update the driver of your graphics "
        "card. The commands solve, explain, test, trace, generate and list need none; see searchlight --help");
}

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return std::string_view(glfwGetVersionString()).contains("Wayland"); // GLFW 3.3 is built for one or the other
#endif
}

// The largest window that fits on the first monitor, in units of this many pixels.
std::pair<int, int> fitted_to_monitor(double width, double height, float scale) {
    int across = 0;
    int down = 0;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &across, &down);
    if (on_wayland()) down -= down / 10; // it does not tell how much the panels and the title bar take
    if (across > 0 && down > 0 && scale > 0) {
        width = std::min<double>(width, static_cast<float>(across) / scale);
        height = std::min<double>(height, static_cast<float>(down) / scale);
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

ui::MouseMove in_pixels(GLFWwindow* window, double x, double y) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    const double ratio = units > 0 ? static_cast<double>(pixels) / units : 1;
    return {static_cast<float>(x * ratio), static_cast<float>(y * ratio)};
}

std::span<GLFWmonitor*> monitors() {
    int count = 0;
    GLFWmonitor** all = glfwGetMonitors(&count);
    return {all, static_cast<std::size_t>(count)};
}

GLFWmonitor* monitor_at(int x, int y) {
    for (GLFWmonitor* monitor : monitors()) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

} // namespace

Result<std::unique_ptr<Window>> Window::open(double width, double height) {
    if (glfwInit() == GLFW_FALSE) return lacks_display();
    std::unique_ptr<Window> window(new Window);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // a projector keeps its picture while the lecturer works elsewhere
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "searchlight");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "searchlight");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "searchlight");
#endif
    // Wayland rounds a monitor's scale up, so that 125% reads as 2. The true one comes later, as the window's.
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); monitor != nullptr && !on_wayland())
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const auto [across, down] = fitted_to_monitor(width, height, scale);
    for (const int api : {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API}) { // not every X server has GLX
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
        window->window_ = glfwCreateWindow(across, down, "Searchlight", nullptr, nullptr);
        if (window->window_ != nullptr) break;
    }
    if (window->window_ == nullptr) return lacks_opengl();
    glfwMakeContextCurrent(window->window_);
    if (!gfx::load_opengl(glfwGetProcAddress)) return lacks_opengl();
    // Wayland never tears, and never lets a hidden window's wait for the display end.
    glfwSwapInterval(on_wayland() ? 0 : 1);
    glfwSetInputMode(window->window_, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
    window->cursors_ = {{ImGuiMouseCursor_Arrow, glfwCreateStandardCursor(GLFW_ARROW_CURSOR)},
                        {ImGuiMouseCursor_TextInput, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)},
                        {ImGuiMouseCursor_Hand, glfwCreateStandardCursor(GLFW_HAND_CURSOR)},
                        {ImGuiMouseCursor_ResizeEW, glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR)},
                        {ImGuiMouseCursor_ResizeNS, glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)}};
    window->listen();
    return window;
}

Window::~Window() { glfwTerminate(); }

void Window::post(GLFWwindow* window, ui::WindowInput input) { owner(window).pending_.push_back(std::move(input)); }

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int mods) {
        if (action == GLFW_RELEASE || key == GLFW_KEY_UNKNOWN) return;
        const char* label = glfwGetKeyName(key, 0);
        if (const auto chord = chord_as_labelled(key, label != nullptr ? label : "", mods)) post(window, *chord);
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) { post(window, ui::Character{code}); });
    glfwSetCursorPosCallback(window_,
                             [](GLFWwindow* window, double x, double y) { post(window, in_pixels(window, x, y)); });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        const bool dragging = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
        if (entered == GLFW_FALSE && !dragging) post(window, ui::MouseMove{-FLT_MAX, -FLT_MAX});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        post(window, ui::MouseButton{button, action == GLFW_PRESS, (mods & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetScrollCallback(
        window_, [](GLFWwindow* window, double /*x*/, double y) { post(window, ui::Wheel{static_cast<float>(y)}); });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) post(window, ui::Drop{paths[0]});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
        glfwSetWindowShouldClose(window, GLFW_FALSE); // there may be edits to ask about
        post(window, ui::CloseRequest{});
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).needs_drawing_ = true; });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { owner(window).needs_drawing_ = true; });
    glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* window, float, float) {
        owner(window).needs_drawing_ = true;
        owner(window).fit_to_first_scale();
    });
}

void Window::fit_to_first_scale() {
    if (!on_wayland() || std::exchange(fitted_, true) || maximised() || leave_full_screen_) return;
    std::pair<int, int> units;
    glfwGetWindowSize(window_, &units.first, &units.second);
    if (const auto fitted = fitted_to_monitor(units.first, units.second, scale()); fitted != units)
        glfwSetWindowSize(window_, fitted.first, fitted.second);
}

bool Window::wait(double seconds, const std::function<void(ui::WindowInput)>& listener) {
    seconds > 0 && pending_.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    undo_maximising();
    const bool stirred = !pending_.empty();
    for (auto& input : std::exchange(pending_, {})) listener(std::move(input));
    return std::exchange(needs_drawing_, false) || stirred;
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::swap() { glfwSwapBuffers(window_); }

std::chrono::microseconds Window::shortest_frame() {
    constexpr int most_a_second = 125;
    GLFWmonitor* monitor = on_wayland() ? glfwGetPrimaryMonitor() : nullptr;
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    const int rate = mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : most_a_second;
    return std::chrono::microseconds(1'000'000 / rate);
}

void Window::hide() { glfwHideWindow(window_); }

std::pair<int, int> Window::size() const {
    std::pair<int, int> size;
    glfwGetFramebufferSize(window_, &size.first, &size.second);
    return size;
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale, 0.5F, 4.0F);
}

bool Window::minimised() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE; }

bool Window::maximised() const { return glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE; }

ui::Clipboard Window::clipboard() const {
    const auto get = [this] {
        const char* text = glfwGetClipboardString(window_);
        return std::string(text != nullptr ? text : "");
    };
    return {get, [this](const std::string& text) { glfwSetClipboardString(window_, text.c_str()); }};
}

bool Window::has_own_size() const { return !leave_full_screen_ && size() != full_size_; }

void Window::set_full_screen(bool full) {
    if (full == static_cast<bool>(leave_full_screen_)) return;
    if (!full) {
        full_size_ = size();
        return std::exchange(leave_full_screen_, nullptr)();
    }
    // Wayland tells no window where it is, but its compositor maximises one on the monitor that it is on.
    on_wayland() && monitors().size() > 1 ? maximise() : take_monitor();
}

void Window::take_monitor() {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    glfwGetWindowPos(window_, &x, &y);
    glfwGetWindowSize(window_, &width, &height);
    GLFWmonitor* monitor = monitor_at(x + width / 2, y + height / 2);
    if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr)
        glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    leave_full_screen_ = [=, this] { glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE); };
}

// The frame stays, since a compositor may disconnect a maximised window whose size is not the one that it gave.
void Window::maximise() {
    leave_full_screen_ = [this] { undo_maximising(); };
    if (!maximised()) {
        auto& [width, height] = size_to_restore_.emplace();
        glfwGetWindowSize(window_, &width, &height);
    }
    glfwMaximizeWindow(window_);
}

// The first call asks the compositor, and a later one finishes once it has answered.
void Window::undo_maximising() {
    if (!size_to_restore_ || leave_full_screen_) return;
    if (maximised()) return glfwRestoreWindow(window_);
    const auto [width, height] = *std::exchange(size_to_restore_, std::nullopt);
    glfwSetWindowSize(window_, width, height);
    needs_drawing_ = true;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::set_cursor(int cursor) {
    if (!cursors_.contains(cursor)) cursor = ImGuiMouseCursor_Arrow;
    if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursors_[cursor]);
}

} // namespace searchlight::platform
