// The racetrack's picture, and what it draws over the common grid.
#pragma once

#include <optional>
#include <vector>

#include "app/views/common/editing.hpp"
#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

enum class Tint { from_start, to_end, heat };

struct Layers {
    Tint tint = Tint::from_start; // only for the solved picture
    bool all_cheats = false;      // only for the solved picture
    bool best = true;
    bool numbers = true;
    bool close_up = true;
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

// Cuts the close-up's window from the area, if there is to be one. That depends on sizes alone, so that the layout
// stays put.
std::optional<ui::Rect> cut_close_up(const ui::Frame& frame, ui::Rect& area, bool if_room);
// A window for the close-up over a top corner of the area, on the side away from `subject`.
ui::Rect inset_close_up(ui::Rect area, ui::Vec subject);

// The middle and the size, in cells, of what a close-up shows.
struct Extent {
    ui::Vec centre;
    ui::Vec size;
};
// A close-up shows the first of these that there is: the pinned start, the pointed cell, the cheat in focus, the
// search. With `search_leads` it always shows the search.
Extent close_up_extent(const ui::Frame& frame, const ViewModel& model, std::optional<Cell> pointed, bool search_leads);

struct CloseUp {
    ui::Rect window;
    ui::Vec origin; // the pixel of the map's top left corner
    float scale = 1;

    static CloseUp arrange(ui::Rect window, const Grid& map, const Extent& extent);
    void outline_on(const MapBoard& overview) const;
    // Draws the window's border, and two lines of text above it.
    void label(std::string_view words, std::string_view detail, ui::Colour colour) const;
};

// The map on one board, with the search, the cheat in focus or the race on it. Clicks pick cheats.
class Pane {
public:
    // `pointed` is the cell under the mouse, on this board or another. With `search_leads`, only the scan has a
    // diamond.
    void draw(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, const ui::Colouring& colouring,
              std::optional<Cell> pointed, bool search_leads);

private:
    ui::GridView grid_;
    Diamond scan_diamond_;
    Diamond picked_diamond_;
};

// "saves 64", or why the pair does not count in a few words.
std::string short_verdict(const MeasuredMap& measured, Cell from, Cell to, const Rules& rules);

// The whole map and, where its cells are small and there is room beside it, a close-up of what matters now.
class Picture {
public:
    void draw(const ui::Frame& frame, ui::Rect area, const ViewModel& model, const Layers& layers);
    [[nodiscard]] std::optional<ui::Vec> locate(Place place) const;

    void zoom_to(const Focus& focus);

    ui::Camera camera;

private:
    void follow(const std::optional<Focus>& focus, const ui::Canvas& canvas);
    void choose_lead(const ui::Frame& frame, ui::Rect area);

    Pane overview_;
    Pane close_up_;
    Editor editor_;
    std::optional<Focus> followed_;
    // The close-up follows whichever changed last: the step, or else the selection or the mouse.
    bool search_leads_ = false;
    std::optional<std::int64_t> position_;
    Selection selection_;
    ui::Vec mouse_;
    // The area and the grid of the last frame that drew the map. Both are empty until then.
    ui::Rect area_;
    Grid grid_;
};

} // namespace searchlight::racetrack
