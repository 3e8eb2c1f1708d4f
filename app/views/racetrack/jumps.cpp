// The layer that draws cheats as jumps, coloured by saving.
#include <fmt/format.h>

#include "app/ui/shapes.hpp"
#include "app/views/racetrack/picture.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

using namespace ui;

// A thin line needs more contrast than a cell does.
Colour jump_colour(float magnitude) { return ramp(theme().light ? magnitude * 0.75F : 0.35F + magnitude * 0.65F); }

} // namespace

void draw_jumps(const Frame& frame, const MapBoard& board, const Jumps& jumps) {
    if (jumps.cheats.empty()) return;
    const auto lowest = static_cast<float>(jumps.cheats.front().saving);
    const float range = std::log(static_cast<float>(jumps.cheats.back().saving) / lowest);
    const bool short_ones = jumps.savings->table.filter.length <= 3;
    const bool few = jumps.cheats.size() <= 100;
    const float width = std::round(few || short_ones ? std::clamp(board.scale * 0.1F, px(2), px(4)) : px(1));
    for (const Cheat& cheat : jumps.cheats) {
        const Vec from = board.centre(cheat.from);
        const Vec to = board.centre(cheat.to);
        if (!bounds_of(std::array{from, to}).inset(-1).overlaps(board.canvas.area) || is_ahead(frame, cheat)) continue;
        const Colour colour =
            frame.poster ? fade(theme().found, short_ones || few ? 1 : 0.55F)
                         : jump_colour(range > 0 ? std::log(static_cast<float>(cheat.saving) / lowest) / range : 1);
        if ((to - from).length() < px(2)) {
            board.canvas.fill(Rect::around(to, {px(3), px(3)}), colour);
            continue;
        }
        board.canvas.line(from, to, colour, width);
        if (board.scale >= px(12)) board.canvas.arrowhead(to, to - from, px(4) + 2 * width, colour);
    }
}

LegendEntry jumps_legend(const Jumps& jumps) {
    if (jumps.cheats.empty()) return {"No cheat counts", theme().done, Swatch::line};
    return ramp_entry("Jump's saving (log scale)", grouped(jumps.cheats.front().saving),
                      grouped(jumps.cheats.back().saving), jump_colour);
}

std::string jumps_remark(const Frame& frame, const Jumps& jumps) {
    const SearchState* scan = scan_under_way(frame);
    if (jumps.all() || (scan != nullptr && scan->tally.count == 0)) return {};
    if (jumps.by_area) return "The best jump from each area";
    return fmt::format("The best {} of {} cheats", grouped(std::ssize(jumps.cheats)),
                       grouped(jumps.savings->table.count));
}

} // namespace searchlight::racetrack
