// The racetrack's picture, and what it draws over the common grid.
#pragma once

#include <optional>
#include <vector>

#include "app/views/common/editing.hpp"
#include "app/views/common/grid_notes.hpp"
#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

enum class Tint { from_start, to_end, heat };

struct Layers {
    Tint tint = Tint::from_start; // only for the solved picture
    bool all_cheats = false;      // only for the solved picture
    bool best = true;
    bool numbers = true;
};

inline ui::Colour honest_colour() { return ui::category(1); }

// ViewModel::last_shaded must not be null.
ui::Colouring colouring_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);
ui::Legend legend_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);

// The cells within a cheat's reach. Each cell at which a cheat that counts would land is coloured by its saving.
class Diamond {
public:
    // Ends after `until` in reading order are drawn as not yet tried.
    void draw(const MapBoard& board, Cell from, const Rules& rules, std::optional<Cell> until = {});

private:
    gfx::Texture texture_;
};

// Draws only the diamond's outline, for a scan that is too fast to show its cells.
void draw_passing_diamond(const ui::Frame& frame, const MapBoard& board, const SearchState& scan);

// Leaves out the jumps that the scan has yet to try.
void draw_jumps(const ui::Frame& frame, const MapBoard& board, const Jumps& jumps);
ui::LegendEntry jumps_legend(const Jumps& jumps);
// Says which subset of the cheats is drawn. Empty if all of them are.
std::string jumps_remark(const ui::Frame& frame, const Jumps& jumps);

// The picosecond of the race, when the animation is at `fraction`.
double race_time(const Highlight& highlight, float fraction);
// Whether the cheater is then about to jump, jumping, or just past it.
bool is_near_jump(const Highlight& highlight, float fraction);
void draw_race(const MapBoard& board, const Highlight& highlight, double time);
std::string race_caption(const Highlight& highlight, double time);

// Paints walls and track, and drags S and E. A stroke is one step of undo.
class Editor {
public:
    enum class Tool { wall, track, start, end };
    void use(const ui::Frame& frame, const MapBoard& board);

private:
    Tool tool_ = Tool::wall;
    MapPtr original_; // the map as the stroke began; null between strokes
    Cell last_;
    ui::Gesture stroke_;
    std::vector<Cell> pending_; // painted, but not yet in the picture: a large map takes a while to flood
};

// The light of a fast search: the trail of a flood, or bolts for the cheats that the scan has just passed.
void draw_light(const ui::Frame& frame, const MapBoard& board, const SearchState& scan);

// What is drawn over the cells: the search, the evidence and the cheat in focus. Clicks pick cheats.
class Overlay {
public:
    // `pointed` is the cell under the mouse. With `search_leads`, only the scan has a diamond.
    void draw(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, const ui::Colouring& colouring,
              std::optional<Cell> pointed, bool search_leads);

private:
    Diamond scan_diamond_;
    Diamond picked_diamond_;
};

// A cheat that counts is highlighted. One that was missed, or that does not count, has the colour of a fault.
ui::Colour colour_of(const ui::Frame& frame, const MeasuredMap& measured, const Focus& focus);

// "saves 64", or why the pair does not count in a few words.
std::string short_verdict(const MeasuredMap& measured, Cell from, Cell to, const Rules& rules);

// The map, with its camera and its notes.
class Picture {
public:
    void draw(const ui::Frame& frame, ui::Rect area, const ViewModel& model, const Layers& layers);
    [[nodiscard]] std::optional<ui::Vec> locate(Place place) const;

    ui::Camera camera;

private:
    void direct(const ui::Frame& frame, const ViewModel& model, const ui::Canvas& canvas);
    void choose_lead(const ui::Frame& frame, ui::Rect area);

    ui::GridView cells_;
    Overlay overlay_;
    ui::GridNotes::Memory notes_;
    Editor editor_;
    std::optional<Focus> followed_;
    Place pinned_ = nowhere;
    bool at_jump_ = false;
    // The picture is about whichever changed last: the step, or else the selection or the mouse.
    bool search_leads_ = false;
    std::optional<std::int64_t> position_;
    Selection selection_;
    ui::Vec mouse_;
    // The grid of the last frame that drew the map. It is empty until then.
    Grid grid_;
};

} // namespace searchlight::racetrack
