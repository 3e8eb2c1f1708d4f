#include "app/views/common/default_editor.hpp"

#include "app/ui/widgets.hpp"
#include "app/views/common/grid_marks.hpp"
#include "solvers/kit/character_map.hpp"

namespace searchlight::ui {
namespace {

constexpr std::u32string_view brushes = U"#.5SE";
constexpr int cost_tool = 2;

} // namespace

char32_t DefaultEditor::brush() const { return tool_ == cost_tool ? U'0' + cost_ : brushes[tool_]; }

void DefaultEditor::draw_tools(const Frame& frame) {
    if (frame.places.characters.empty()) return draw_text_box(frame);
    text("Choose a brush, and drag over the map.");
    tool_ = segmented("brush", {"Wall", "Floor", "Cost", "S", "E"}, tool_).value_or(tool_);
    if (const auto change = number_control("Cost to enter", cost_, 0, 9)) {
        cost_ = std::clamp<std::int64_t>(change->value, 0, 9);
        tool_ = cost_tool;
    }
    hint("The right button pans, and the wheel zooms.");
}

void DefaultEditor::draw_text_box(const Frame& frame) {
    if (std::exchange(drafted_on_, frame.input) != frame.input) {
        draft_ = frame.input->text();
        if (draft_.find('\n') + 1 == draft_.size()) draft_.pop_back();
        problem_.clear();
        gesture_.end();
    }
    heading(capitalised(std::string(frame.session.puzzle().info.input)));
    const Typing typed = draft_.contains('\n') ? text_area("input", draft_, px(140)) : text_box("input", draft_);
    if (typed.changed) {
        const auto loaded = load(draft_, {}, &frame.session.puzzle());
        problem_ = loaded ? "" : loaded.error().cause;
        if (loaded) gesture_.edit(frame, drafted_on_ = loaded->input);
    }
    if (!typed.active) gesture_.end();
    if (!problem_.empty()) text("Not applied: " + problem_ + ".", theme().cut);
}

void DefaultEditor::use(const Frame& frame, const Board& board) {
    const Canvas& canvas = board.canvas;
    const Cell cell = board.cell_at(canvas.mouse);
    if (canvas.pressed) {
        last_ = cell;
        gesture_.end();
    }
    if (!board.whole().contains(canvas.mouse) || (!canvas.hovered && !canvas.held)) return;
    draw_cursor(board, board.centre(cell), theme().accent);
    if (!canvas.held || (!canvas.pressed && cell == last_)) return;

    std::u32string cells(frame.places.characters);
    const bool is_flag = brush() == U'S' || brush() == U'E';
    const Cell from = is_flag ? cell : last_;
    last_ = cell;
    // A quick drag skips cells, so the stroke is a line. It goes round S and E, which only their own brushes move.
    const int length = std::max({std::abs(cell.x - from.x), std::abs(cell.y - from.y), 1});
    for (int i = 0; i <= length; ++i) {
        const Cell on_line = from + Cell((cell.x - from.x) * i / length, (cell.y - from.y) * i / length);
        char32_t& painted = cells[board.grid.place(on_line)];
        if (painted == U'S' || painted == U'E') continue;
        if (is_flag) std::ranges::replace(cells, brush(), U'.');
        painted = brush();
    }
    if (cells == frame.places.characters) return;
    const auto loaded = load(CharacterMap(board.grid.width, std::move(cells)).text(), {}, &frame.session.puzzle());
    loaded ? gesture_.edit(frame, loaded->input) : frame.notify(as_sentence(loaded.error().cause), true);
}

} // namespace searchlight::ui
