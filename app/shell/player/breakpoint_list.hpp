#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

class BreakpointList {
public:
    void draw(Shell& shell, Rect area);

private:
    std::string condition_;
    std::string problem_;
};

} // namespace searchlight::shell
