#pragma once

#include <string>
#include <tuple>

#include "app/model/own_solver/source_walk.hpp"
#include "app/shell/scene.hpp"

namespace searchlight::shell {

// One algorithm's pseudocode, in a scrolling region.
class CodePanel {
public:
    // While a worker makes the next search, this is the height for the last one.
    [[nodiscard]] float whole_height(const Frame& frame) const;
    void draw(const Frame& frame, Rect area);

private:
    std::vector<float> glow_; // of each line
    int followed_ = -1;       // the line that was last brought into view
    float height_ = 0;
};

// The user's own source, in a scrolling region.
class SourcePanel {
public:
    // Gives the file to show: that of the step, or else the last that a step named. Null if there is none.
    const SourceFile* follow(const Frame& frame, SourceWalk& walk);
    void draw(const Frame& frame, const SourceFile& file, Rect area);

private:
    using Followed = std::tuple<std::string, int, int>; // a file, a line, and how many lines were in view

    std::uint64_t revision_ = 0;
    std::string name_;
    int lit_ = 0;
    Followed followed_;
    std::vector<float> glow_; // by line
};

} // namespace searchlight::shell
