#pragma once

#include <memory>

#include "solvers/text/diagnostic.hpp"

namespace searchlight::platform {

// An OpenGL 3.3 context that needs no display. It is current on the calling thread while it lives.
class Offscreen {
public:
    static Result<std::unique_ptr<Offscreen>> create();
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

private:
    Offscreen() = default;
    bool connect(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace searchlight::platform
