#include "app/platform/offscreen.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/gfx/opengl.hpp"

namespace searchlight::platform {
namespace {

// Windows gives a context only to a window, which is never shown.
class HiddenWindow final : public Offscreen {
public:
    ~HiddenWindow() override { glfwTerminate(); }
};

} // namespace

Result<std::unique_ptr<Offscreen>> Offscreen::create() {
    auto offscreen = std::make_unique<HiddenWindow>();
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(1, 1, "", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    if (window != nullptr && gfx::load_opengl(glfwGetProcAddress)) return offscreen;
    return refuse(
        "cannot draw: the graphics driver has no OpenGL 3.3. Install the driver from the maker of your graphics "
        "card. The commands solve, explain, trace, generate and list need none");
}

} // namespace searchlight::platform
