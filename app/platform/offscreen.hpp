#pragma once

#include <memory>

#include "solvers/text/diagnostic.hpp"

namespace searchlight::platform {

// An OpenGL 3.3 context that shows nothing. It is current on the calling thread while it lives.
class Offscreen {
public:
    static Result<std::unique_ptr<Offscreen>> create();
    virtual ~Offscreen() = default;
};

} // namespace searchlight::platform
