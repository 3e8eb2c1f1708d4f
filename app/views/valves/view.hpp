// The valves' view, and the panels and words that it is made of.
#pragma once

#include <stop_token>

#include "app/views/valves/view_model.hpp"

namespace searchlight::valves {

std::unique_ptr<ui::View> make_view();

struct CollapsedCave : ui::Collapse {
    DistanceMatrix matrix; // the start, then the valves worth opening by falling rate
};

CollapsedCave collapse_for_drawing(const Cave& cave, const Rules& rules, const std::stop_token& stop);

class MatrixView {
public:
    void draw(const ViewModel& model, ui::Rect area, const CollapsedCave* collapsed);

private:
    gfx::Texture texture_;
};

// Dragging across the schedule moves the minute cursor.
void draw_schedule(const ViewModel& model, ui::Rect area, ViewOptions& options);

class BasketView {
public:
    void draw(const ViewModel& model, ui::Rect area);

private:
    std::int64_t scroll_ = 0; // rows
    std::int64_t position_ = 0;
};

// The caption of the solved picture.
Sentence caption_of(const ViewModel& model);
std::string valve_tip(const ViewModel& model, Place place);
ui::Legend graph_legend(const ViewModel& model);
void draw_details(const ViewModel& model);

// The plan that the session's moves make.
Plan hand_plan(const ViewModel& model);

class HandPlay {
public:
    // Shows what each valve would add, and takes clicks.
    void overlay(const ViewModel& model, const ui::Canvas& canvas, const ui::GraphView& graph) const;
    void panel(const ViewModel& model, ViewOptions& options);
    [[nodiscard]] static Sentence caption(const ViewModel& model);

private:
    [[nodiscard]] int agent(const ViewModel& model) const { return std::min(agent_, model.rules.agents - 1); }

    int agent_ = 0;
};

class Editor {
public:
    // Shows what a click would do, and does it.
    void overlay(const ViewModel& model, const ui::Canvas& canvas, ui::GraphView& graph) const;
    void panel(const ViewModel& model, ui::GraphPositions& positions);

private:
    enum class Tool { select, add, tunnel, erase };

    Tool tool_ = Tool::select;
    bool one_way_ = false;
};

} // namespace searchlight::valves
