#include "app/views/racetrack/picture.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

int finish_time(const std::vector<Cell>& route) { return static_cast<int>(route.size()) - 1; }

Vec position(const MapBoard& board, const std::vector<Cell>& route, double time) {
    time = std::clamp<double>(time, 0, finish_time(route));
    const auto whole = static_cast<std::size_t>(time);
    return lerp(board.centre(route[whole]), board.centre(route[std::min(whole + 1, route.size() - 1)]),
                static_cast<float>(time - static_cast<double>(whole)));
}

void draw_car(const MapBoard& board, const std::vector<Cell>& route, double time, Colour colour, bool cheater) {
    const Canvas& canvas = board.canvas;
    const float radius = std::clamp(board.scale * 0.36F, px(7), px(16));
    const Vec at = position(board, route, time);
    const int trail = std::clamp(static_cast<int>(px(110) / board.scale), 2, 80);
    for (int back = trail; back > 0; --back) {
        const float strength = 1 - static_cast<float>(back) / static_cast<float>(trail + 1);
        canvas.line(position(board, route, std::ceil(time) - back),
                    position(board, route, std::min(time, std::ceil(time) - back + 1)), fade(colour, strength),
                    radius * 0.7F);
    }
    // Their shapes differ too, and the cheater's fits inside the other while they drive together.
    if (cheater) {
        for (const auto& [size, fill] : {std::pair{radius + px(3), theme().canvas}, {radius, colour}}) {
            paint_diamond(canvas, at, size, fill);
        }
    } else {
        canvas.disc(at, radius + px(4), theme().canvas);
        canvas.disc(at, radius + px(2), colour);
    }
    if (!canvas.area.contains(at)) return;
    const std::string label = fmt::format("{} {}", cheater ? "cheater" : "honest",
                                          grouped(std::min<int>(static_cast<int>(time), finish_time(route))));
    canvas.tag(at + Vec(0, (radius + px(8)) * (cheater ? -1.0F : 1.0F)), label,
               {colour, cheater ? align::bottom : align::top, px(small_text), Face::strong});
}

} // namespace

// At an even pace a jump of 20 picoseconds in a race of 9,000 would pass unseen, so short legs are slowed down.
double race_time(const Highlight& highlight, float fraction) {
    const int jump = highlight.shaded->measured.before(highlight.cheat.from);
    const int cheater = finish_time(highlight.cheater);
    const std::array<int, 5> legs{0, jump, jump + highlight.cheat.length(), cheater,
                                  std::max(cheater, finish_time(highlight.honest))};
    const auto share = [&](std::size_t leg) {
        const int length = legs[leg + 1] - legs[leg];
        return length == 0 ? 0 : length + legs.back() * (leg == 1 ? 0.25 : 0.12);
    };
    double left = fraction * (share(0) + share(1) + share(2) + share(3));
    for (std::size_t leg = 0; leg + 1 < legs.size() && fraction < 1; ++leg) {
        if (left < share(leg)) return std::lerp(legs[leg], legs[leg + 1], left / share(leg));
        left -= share(leg);
    }
    return legs.back();
}

void draw_race(const MapBoard& board, const Highlight& highlight, double time) {
    draw_car(board, highlight.honest, time, honest_colour(), false);
    draw_car(board, highlight.cheater, time, theme().found, true);
}

std::string race_caption(const Highlight& highlight, double time) {
    const int now = static_cast<int>(time);
    const int honest = finish_time(highlight.honest);
    const int cheater = finish_time(highlight.cheater);
    const int jump = highlight.shaded->measured.before(highlight.cheat.from);
    if (now >= std::max(honest, cheater)) {
        return fmt::format("The honest car takes {} picoseconds and the cheater {}: the cheat {}.", grouped(honest),
                           grouped(cheater), describe_saving(highlight.cheat.saving));
    }
    std::string status = fmt::format("the cheater is back on the track, {} from E", counted(cheater - now, "move"));
    if (now < jump) {
        status = fmt::format("the cheater heads for {}", name(highlight.cheat.from));
    } else if (now < jump + highlight.cheat.length()) {
        status = fmt::format("the cheater cuts through to {}", name(highlight.cheat.to));
    } else if (now >= cheater) {
        status = fmt::format("the cheater finished at {}; the honest car has {} to go", grouped(cheater),
                             grouped(honest - now));
    }
    return fmt::format("Picosecond {}: {}.", grouped(now), status);
}

} // namespace searchlight::racetrack
