// A path drawn through the rooms like a thread. Each crossing of a passage takes its own lane, so that a path
// which comes back is never drawn over itself.
#pragma once

#include "app/ui/canvas.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

// In the world of the rooms, each is one unit from the next.
inline constexpr float room_half = 0.34F;
inline constexpr float passage_half = 0.24F;

inline ui::Vec centre_of(const Rooms& grid, Place room) {
    return {static_cast<float>(grid.x(room)), static_cast<float>(grid.y(room))};
}

class PathDrawing {
public:
    PathDrawing(const Rooms& grid, const Route& route, const ui::Camera& camera);

    // Where the path is after so many moves.
    [[nodiscard]] ui::Vec at(float moves) const;
    // From dim at its start to bright after `walked` moves, and faint beyond.
    void paint(const ui::Painter& painter, float walked, float opacity = 1) const;
    // The numbers of all its moves if they fit, or else of the latest.
    void number(const ui::Painter& painter, float walked) const;
    // It crosses its passages too often to be followed by eye.
    [[nodiscard]] bool tangled() const { return busiest_ > 4; }

private:
    struct Crossing {
        ui::Vec middle; // of the passage, on this lane
        ui::Vec heading;
    };

    void trace(ui::Vec start, ui::Vec end);
    [[nodiscard]] float index_at(float moves) const;
    [[nodiscard]] ui::Vec point_at(float index) const;
    void stroke(const ui::Painter& painter, float from, float to, ui::Colour colour, float thickness) const;

    ui::Colour colour_;
    float unit_;              // pixels from one room to the next
    std::size_t skipped_ = 0; // moves at the start of a very long path
    int busiest_ = 0;         // the most crossings of one passage
    std::size_t bend_points_ = 0;
    std::vector<Crossing> crossings_;
    std::vector<ui::Vec> points_; // a bend in each room
};

} // namespace searchlight::vault
