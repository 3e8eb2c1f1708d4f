// OpenGL's functions, from glad 2 or glad 1. It comes before any other header that may declare them.
#pragma once

#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

namespace searchlight::gfx {

// For the current context. `find` gives a function's address from its name.
template <class Find>
bool load_opengl(Find* find) {
#ifdef GLAD_GENERATOR_VERSION
    return gladLoadGL(find) != 0;
#else
    return gladLoadGLLoader(reinterpret_cast<GLADloadproc>(find)) != 0;
#endif
}

} // namespace searchlight::gfx
