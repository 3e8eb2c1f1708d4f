#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

Editor::Tool Editor::tool_at(const MapBoard& board, const Map& map, Cell cell) {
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

MapPtr Editor::painted(const MapBoard& board, const Map& map, Cell to) {
    std::shared_ptr<Map> copy;
    for (const Cell cell : board.measured.jump(last_, to)) {
        if (cell == map.start || cell == map.end || map.is_wall(cell) == (tool_ == Tool::wall)) continue;
        if (!copy) copy = std::make_shared<Map>(map);
        copy->track[map.place(cell)] = tool_ == Tool::track ? 1 : 0;
        pending_.push_back(cell);
    }
    return copy;
}

// Edits the map as it was when the drag began, so that walls which the flag passed over close again.
InputPtr Editor::moved(const Map& map, Cell to) const {
    if (to == map.start || to == map.end) return nullptr;
    return changed_copy(*original_, [&](Map& copy) {
        (tool_ == Tool::start ? copy.start : copy.end) = to;
        copy.track[map.place(to)] = 1;
    });
}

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
    if (const InputPtr edited = is_flag(tool_) ? moved(*map, cell) : painted(board, *map, cell)) {
        stroke_.edit(frame, edited);
    }
    last_ = cell;
}

} // namespace searchlight::racetrack
