#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

using Tool = Editor::Tool;

Tool tool_at(const MapBoard& board, const Map& map, Cell cell) {
    const auto away = [&](Cell end) {
        if (cell == end) return 0.0F;
        return std::min(
            (board.canvas.mouse - flag_position(board, end, end == map.start ? map.end : map.start)).length(),
            (board.canvas.mouse - board.centre(end)).length() * 2);
    };
    if (std::min(away(map.start), away(map.end)) <= px(10))
        return away(map.start) < away(map.end) ? Tool::start : Tool::end;
    return map.is_wall(cell) ? Tool::track : Tool::wall;
}

} // namespace

void Editor::use(const Frame& frame, const MapBoard& board) {
    const Canvas& canvas = board.canvas;
    const MapPtr map = as_map(frame.input);
    if (board.measured.map == map) pending_.clear();
    for (const Cell cell : pending_)
        canvas.fill(board.square(cell, 1), map->is_wall(cell) ? cell_colour::wall() : cell_colour::unknown());

    const Cell cell = board.cell_at(canvas.mouse);
    const Tool offered = tool_at(board, *map, cell);
    const auto is_flag = [](Tool tool) { return tool == Tool::start || tool == Tool::end; };
    const bool aimed = canvas.hovered && (board.whole().contains(canvas.mouse) || is_flag(offered));
    if (canvas.pressed && aimed) {
        tool_ = offered;
        original_ = map;
        last_ = cell;
        stroke_.end();
    }
    if (!canvas.held) original_.reset();
    if (aimed && is_flag(original_ ? tool_ : offered)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    } else if (aimed) {
        draw_cursor(board, board.centre(cell), theme().accent);
    }
    if (!original_ || (is_flag(tool_) && !canvas.dragging)) return;
    const auto is_end = [&](Cell any) { return any == map->start || any == map->end; };
    std::shared_ptr<Map> edited;
    if (!is_flag(tool_)) {
        for (const Cell painted : board.measured.jump(last_, cell)) {
            if (is_end(painted) || map->is_wall(painted) == (tool_ == Tool::wall)) continue;
            if (!edited) edited = std::make_shared<Map>(*map);
            edited->track[map->place(painted)] = tool_ == Tool::track ? 1 : 0;
            pending_.push_back(painted);
        }
    } else if (!is_end(cell)) {
        // A flag moves on the map as it was when the drag began, so that walls which it passed over close again.
        edited = std::make_shared<Map>(*original_);
        (tool_ == Tool::start ? edited->start : edited->end) = cell;
        edited->track[map->place(cell)] = 1;
    }
    if (edited) stroke_.edit(frame, edited);
    last_ = cell;
}

} // namespace searchlight::racetrack
