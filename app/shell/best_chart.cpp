// The best so far against steps, for each side: the answer to "could I have stopped yet?".
#include <fmt/format.h>

#include "app/shell/panels.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

Colour side_colour(Shell& shell, std::size_t side) { return shell.scene.sides() > 1 ? category(side) : theme().found; }

// A staircase from step 0 to `last`, without the corners that are too close to see.
std::vector<Vec> curve(const Plot& plot, const Index& index, std::int64_t last) {
    std::vector<Vec> points{{plot.x(0), plot.y(0)}};
    float level = points[0].y;
    for (const BestSoFar& change : index.bests) {
        if (change.position > last) break;
        const Vec at{plot.x(static_cast<double>(change.position)), plot.y(static_cast<double>(change.best))};
        if (at.x - points.back().x > px(2)) points.emplace_back(at.x, level);
        if ((at - points.back()).length() > px(2)) points.push_back(at);
        level = at.y;
    }
    points.emplace_back(plot.x(static_cast<double>(last)), level);
    return points;
}

std::string verdict(const Frame& frame, bool named, bool brief) {
    const Index& index = *frame.index;
    const AlgorithmInfo& algorithm = frame.algorithm_run.algorithm();
    const std::string name = named ? fmt::format("{}: ", algorithm.name) : "";
    if (!index.complete()) return fmt::format("{}not proved by step {}", name, grouped(index.total));
    const std::string ending =
        fmt::format("{} at {}", algorithm.exact ? "proved" : "ends unproved", grouped(index.total));
    if (index.bests.empty() || brief) return name + ending;
    return fmt::format("{}best at {}, {}", name, grouped(index.bests.back().position), ending);
}

// At the right of the strip, in the order of the sides. All are shortened if they do not fit together.
void paint_verdicts(Shell& shell, const Canvas& canvas, Rect head) {
    const std::size_t runs = shell.scene.sides();
    const auto words = [&](std::size_t side, bool brief) {
        const Frame frame = shell.scene.frame(side);
        return frame.index == nullptr ? "" : verdict(frame, runs > 1, brief);
    };
    TextStyle style{0, {1, 0}, px(small_text)};
    float wanted = 0;
    for (std::size_t side = 0; side < runs; ++side) wanted += measure(words(side, false), style).x + px(14);
    const bool brief = wanted > head.width();
    for (std::size_t side = runs; side-- > 0;) {
        style.colour = side_colour(shell, side);
        const std::string fitted = elided(words(side, brief), head.width(), style);
        head.cut_right(canvas.text(head.point(1, 0), fitted, style).width() + px(14));
    }
}

} // namespace

void draw_best_chart(Shell& shell, Rect area) {
    const Canvas canvas("Best so far chart", area);
    const Frame first = shell.scene.frame();
    if (first.run == nullptr) return;
    const Playback& playback = first.session.playback;
    std::int64_t highest = 1;
    std::int64_t earliest = playback.total();
    for (const auto& side : playback.runs()) {
        if (side->index() == nullptr) continue;
        for (const BestSoFar& change : side->index()->bests) highest = std::max(highest, change.best);
        earliest =
            std::min(earliest, side->index()->bests.empty() ? side->total() : side->index()->bests.back().position);
    }
    // What is settled early would be a sliver on a straight axis.
    const bool logarithmic = earliest * 12 < playback.total();
    const Plot plot(
        canvas, area,
        {0, static_cast<double>(playback.total()), logarithmic ? "steps (log scale)" : "steps", logarithmic},
        {0, static_cast<double>(highest) * 1.08, first.run->search().info().best, false, !first.spoilers.hidden()});

    Rect head = area.inset(px(12), px(6));
    head.cut_left(measure(first.run->search().info().best).x);
    paint_verdicts(shell, canvas, head);
    for (std::size_t side = 0; side < shell.scene.sides(); ++side) {
        const Frame frame = shell.scene.frame(side);
        if (frame.index == nullptr) continue;
        const Index& index = *frame.index;
        const Colour colour = side_colour(shell, side);
        const auto whole = curve(plot, index, index.total);
        const auto so_far = curve(plot, index, std::min(frame.position(), index.total));
        canvas.polyline(whole, fade(colour, 0.3F), px(1.5F));
        canvas.polyline(so_far, colour, px(2));
        if (index.complete()) paint_swatch(canvas, whole.back(), Swatch::diamond, colour);
        if (!index.bests.empty())
            canvas.ring({plot.x(static_cast<double>(index.bests.back().position)), whole.back().y}, px(4), colour,
                        px(1.5F));
    }
    if (!first.solved) plot.rule(static_cast<double>(playback.position()), {}, theme().current);
    const std::int64_t pointed = std::llround(plot.value_at(canvas.mouse.x));
    if (canvas.held) first.act([pointed](Session& open) { open.playback.go_to(pointed); });
    if (canvas.hovered && !canvas.held) {
        show_tooltip(
            fmt::format("Go to step {}\nA ring marks the last improvement, a diamond the end.", grouped(pointed)));
    }
}

} // namespace searchlight::shell
