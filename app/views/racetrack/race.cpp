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

// Where the legs of a race meet: at the start, the jump, the landing, the cheater's finish and the other's.
struct Legs {
    std::array<int, 5> times;
    std::array<double, 5> fractions{}; // of the animation
};

// At an even pace a jump of 20 picoseconds in a race of 9,000 would pass unseen, so short legs are slowed down.
Legs legs_of(const Highlight& highlight) {
    const int jump = highlight.shaded->measured.before(highlight.cheat.from);
    const int cheater = finish_time(highlight.cheater);
    Legs legs{{0, jump, jump + highlight.cheat.length(), cheater, std::max(cheater, finish_time(highlight.honest))}};
    constexpr std::array least{0.25, 0.35, 0.15, 0.0}; // of the whole race's time
    for (std::size_t leg = 0; leg < least.size(); ++leg)
        legs.fractions[leg + 1] =
            legs.fractions[leg] + legs.times[leg + 1] - legs.times[leg] + least[leg] * legs.times.back();
    for (double& fraction : legs.fractions) fraction /= legs.fractions.back();
    return legs;
}

void draw_car(const MapBoard& board, const std::vector<Cell>& route, double time, Colour colour, bool cheater,
              std::optional<Vec> name_side) {
    const Canvas& canvas = board.canvas;
    const float radius = std::clamp(board.scale * 0.36F, px(7), px(16));
    const Vec at = position(board, route, time);
    const int trail = std::clamp(static_cast<int>(px(110) / board.scale), 2, 80);
    std::vector<Spark> sparks;
    for (int back = trail; back > 0; --back) {
        sparks.push_back({position(board, route, std::ceil(time) - back),
                          position(board, route, std::min(time, std::ceil(time) - back + 1)), radius * 1.3F, colour,
                          static_cast<float>(back) / static_cast<float>(trail + 1)});
    }
    canvas.glow(std::move(sparks));
    // Their shapes differ too, and the cheater's fits inside the other while they drive together.
    if (cheater) {
        for (const auto& [size, fill] : {std::pair{radius + px(3), theme().canvas}, {radius, colour}}) {
            paint_diamond(canvas, at, size, fill);
        }
    } else {
        canvas.disc(at, radius + px(4), theme().canvas);
        canvas.disc(at, radius + px(2), colour);
    }
    if (!name_side || !canvas.area.contains(at)) return;
    const std::string label = fmt::format("{} {}", cheater ? "cheater" : "honest",
                                          grouped(std::min<int>(static_cast<int>(time), finish_time(route))));
    canvas.tag(at + *name_side * (radius + px(8)), label, strong(colour, Vec(0.5F, 0.5F) - *name_side / 2));
}

} // namespace

double race_time(const Highlight& highlight, float fraction) {
    const auto [times, fractions] = legs_of(highlight);
    for (std::size_t leg = 1; leg < times.size(); ++leg) {
        if (fraction < fractions[leg])
            return std::lerp(times[leg - 1], times[leg],
                             (fraction - fractions[leg - 1]) / (fractions[leg] - fractions[leg - 1]));
    }
    return times.back();
}

bool is_near_jump(const Highlight& highlight, float fraction) {
    const auto [times, fractions] = legs_of(highlight);
    // The camera stays for the finish if that is near.
    const double after = times[3] - times[2] < 10 ? 0.08 : 0.01;
    return fraction > std::max(fractions[1] - 0.08, 0.0) && fraction < std::min(fractions[2] + after, 0.9);
}

void draw_race(const MapBoard& board, const Highlight& highlight, double time) {
    // Once both have finished, their names would cover the cheat.
    const bool named = time < std::max(finish_time(highlight.honest), finish_time(highlight.cheater));
    // They stand on either side of the jump's line.
    const Cell jump = highlight.cheat.to - highlight.cheat.from;
    const Vec side = std::abs(jump.x) >= std::abs(jump.y) ? Vec(0, 1) : Vec(1, 0);
    draw_car(board, highlight.honest, time, honest_colour(), false, named ? std::optional(side) : std::nullopt);
    draw_car(board, highlight.cheater, time, theme().highlight, true, named ? std::optional(side * -1) : std::nullopt);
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
