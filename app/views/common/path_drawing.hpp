// A path drawn through a grid of rooms. Each crossing of a passage takes its own lane, so that a path
// which comes back is never drawn over itself.
#pragma once

#include "app/views/common/marks.hpp"
#include "solvers/kit/grid.hpp"

namespace searchlight::ui {

// In the world of the rooms, each is one unit from the next.
inline constexpr float room_half = 0.34F;
inline constexpr float passage_half = 0.24F;

inline Vec centre_of(const Grid& grid, Place room) { return Vec(grid.cell(room).x, grid.cell(room).y); }

class PathDrawing {
public:
    PathDrawing(const Grid& grid, const PathMark& path, const Camera& camera);

    // Where the path is after so many moves.
    [[nodiscard]] Vec at(float moves) const;
    // In full for `walked` moves, and faint beyond.
    void paint(const Painter& painter, float walked, float opacity = 1) const;
    // The numbers of all its moves if they fit, or else of the latest.
    void number(const Painter& painter, float walked) const;
    // It crosses its passages too often to be followed by eye.
    [[nodiscard]] bool tangled() const { return busiest_ > 4; }

private:
    struct Crossing {
        Vec middle; // of the passage, on this lane
        Vec heading;
        Vec centre; // of the passage
        std::size_t passage = 0;
    };

    void paint_bands(const Painter& painter, float walked, float opacity) const;
    void trace(Vec start, Vec end);
    [[nodiscard]] float index_at(float moves) const;
    [[nodiscard]] Vec point_at(float index) const;
    void stroke(const Painter& painter, float from, float to, Colour colour, float thickness) const;

    Colour colour_;
    float unit_;              // pixels from one room to the next
    std::size_t skipped_ = 0; // moves at the start of a very long path
    int busiest_ = 0;         // the most crossings of one passage
    std::size_t bend_points_ = 0;
    std::vector<Crossing> crossings_;
    std::vector<Vec> points_; // a bend in each room
};

} // namespace searchlight::ui
