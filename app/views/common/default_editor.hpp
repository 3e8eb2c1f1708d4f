// Edits the input of any puzzle through its text: a map by painting its characters, and anything else by typing.
#pragma once

#include "app/views/common/editing.hpp"
#include "app/views/common/grid_view.hpp"

namespace searchlight::ui {

class DefaultEditor {
public:
    void draw_tools(const Frame& frame);
    // Paints where the mouse is held.
    void use(const Frame& frame, const Board& board);

private:
    [[nodiscard]] char32_t brush() const;
    void draw_text_box(const Frame& frame);

    int tool_ = 0;
    std::int64_t cost_ = 5;
    Cell last_;
    Gesture gesture_;
    std::string draft_;   // may be no input for a while
    InputPtr drafted_on_; // the input that the draft belongs to
    std::string problem_; // with the draft
};

} // namespace searchlight::ui
