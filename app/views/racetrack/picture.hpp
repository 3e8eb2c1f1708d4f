// The racetrack's picture, and what it draws over the common grid.
#pragma once

#include <optional>
#include <vector>

#include "app/views/common/editing.hpp"
#include "app/views/racetrack/view_model.hpp"

namespace searchlight::racetrack {

enum class Tint { from_start, to_end, heat };

struct Layers {
    Tint tint = Tint::from_start; // of the solved picture; a search shows its own
    bool all_cheats = false;      // likewise
    bool best = true;
    bool numbers = true;
    bool close_up = true;
};

inline ui::Colour honest_colour() { return ui::category(1); }

// Floods that follow each other faster than about one a second would flash.
bool shows_flood(const ui::Frame& frame, const SearchState& scan, const MeasuredMap& measured);
// How many starts, or walls, the scan passes in a second.
double starts_a_second(const ui::Frame& frame, const SearchState& scan);
// Each start stays long enough to show what lies within its reach.
bool shows_start(const ui::Frame& frame, const SearchState& scan);

// Needs a last shaded map.
ui::Colouring colouring_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);
ui::Legend legend_of(const ui::Frame& frame, const ViewModel& model, const Layers& layers);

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

// Only the outline, for a scan that is too fast for more.
void draw_passing_diamond(const ui::Frame& frame, const MapBoard& board, const SearchState& scan);

// All but those that lie ahead of the scan.
void draw_jumps(const ui::Frame& frame, const MapBoard& board, const Jumps& jumps);
ui::LegendEntry jumps_legend(const Jumps& jumps);
// Which were chosen; empty if all are drawn.
std::string jumps_remark(const ui::Frame& frame, const Jumps& jumps);

// The picosecond that both cars have come to, from 0 to 1 through the animation.
double race_time(const Highlight& highlight, float fraction);
void draw_race(const MapBoard& board, const Highlight& highlight, double time);
std::string race_caption(const Highlight& highlight, double time);

// Paints walls and track, and drags S and E. A stroke is one step of undo.
class Editor {
public:
    void use(const ui::Frame& frame, const MapBoard& board);

private:
    enum class Tool { wall, track, start, end };

    [[nodiscard]] static Tool tool_at(const MapBoard& board, const Map& map, Cell cell);
    [[nodiscard]] MapPtr painted(const MapBoard& board, const Map& map, Cell to);
    [[nodiscard]] InputPtr moved(const Map& map, Cell to) const;

    Tool tool_ = Tool::wall;
    MapPtr original_; // as the stroke began; null between strokes
    Cell last_;
    ui::Gesture stroke_;
    std::vector<Cell> pending_; // painted, but not yet in the picture: a large map takes a while to flood
};

// Cuts the close-up's room from the area, if it gets any, and gives its window. This depends on sizes alone, so
// the layout stays put.
std::optional<ui::Rect> cut_close_up(const ui::Frame& frame, ui::Rect& area, bool if_room);

// Over a top corner of the area, away from a point.
ui::Rect inset_close_up(ui::Rect area, ui::Vec subject);

// A pair of cells, and its verdict in words.
struct Note {
    Cell from;
    Cell to;
    std::string verdict;
    std::string sum; // empty if the pair has none
    ui::Colour colour = 0;
};

// The middle and the size, in cells, of what a close-up shows.
struct Extent {
    ui::Vec centre;
    ui::Vec size;
};
// The pinned start, the pointed cell, the cheat in focus or the search: the first of these that there is. With
// `search_leads`, the search.
Extent close_up_extent(const ui::Frame& frame, const ViewModel& model, std::optional<Cell> pointed, bool search_leads);

struct CloseUp {
    ui::Rect window;
    ui::Vec origin; // as in a MapBoard
    float scale = 1;

    static CloseUp arrange(ui::Rect window, const Grid& map, const Extent& extent);
    void outline_on(const MapBoard& overview) const;
    // Draws its border, and two lines under it.
    void label(std::string_view words, std::string_view detail, ui::Colour colour) const;
};

// The map on one board, with the search, the cheat in focus or the race on it. Clicks pick cheats.
class Pane {
public:
    // `pointed` is the cell under the mouse, on this board or another. With `search_leads`, no diamond but the scan's.
    void draw(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, const ui::Colouring& colouring,
              std::optional<Cell> pointed, bool search_leads);
    // The flags and the cars, which go over everything else.
    static void draw_top(const ui::Frame& frame, const MapBoard& board, const ViewModel& model);

private:
    void draw_search(const ui::Frame& frame, const MapBoard& board, const ViewModel& model,
                     const ui::Colouring& colouring);
    void pick(const ui::Frame& frame, const MapBoard& board, const ViewModel& model, std::optional<Cell> pointed,
              bool search_leads);

    ui::GridView grid_;
    ui::GridMarks marks_;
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
    // Of the last frame that drew the map; empty before it.
    ui::Rect area_;
    Grid grid_;
};

} // namespace searchlight::racetrack
