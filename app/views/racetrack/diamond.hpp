#pragma once

#include <optional>
#include <vector>

#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

// The cells within a cheat's reach, those where one that counts would land coloured by its saving.
class Diamond {
public:
    // Ends after `until` in reading order are drawn as not yet tried.
    void draw(const MapBoard& board, Cell from, const Rules& rules, std::optional<Cell> until = {});

private:
    gfx::Texture texture_;
    std::vector<int> savings_;
    std::vector<ui::Colour> pixels_;
};

} // namespace searchlight::racetrack
