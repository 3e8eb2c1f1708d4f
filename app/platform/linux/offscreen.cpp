#include "app/platform/offscreen.hpp"

#define EGL_NO_X11
#include "app/gfx/opengl.hpp"
// Our GL header must come before EGL's.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace searchlight::platform {
namespace {

// It needs no display.
class EglContext final : public Offscreen {
public:
    ~EglContext() override {
        if (context_ == EGL_NO_CONTEXT) return;
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    bool connect(EGLDisplay display) {
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
        eglBindAPI(EGL_OPENGL_API);
        constexpr std::array attributes{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context_ == EGL_NO_CONTEXT) return false;
        display_ = display;
        return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
               gfx::load_opengl(eglGetProcAddress);
    }

private:
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace

Result<std::unique_ptr<Offscreen>> Offscreen::create() {
    auto offscreen = std::make_unique<EglContext>();
    // Mesa has the surfaceless platform; other drivers may offer only their default one.
    if (offscreen->connect(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) ||
        offscreen->connect(eglGetDisplay(EGL_DEFAULT_DISPLAY))) {
        return offscreen;
    }
    return refuse(
        "cannot draw: EGL offers no OpenGL 3.3 here. Mesa's software driver will do (Debian: libegl-mesa0 and "
        "libgl1-mesa-dri). The commands solve, explain, trace, generate and list need none");
}

} // namespace searchlight::platform
