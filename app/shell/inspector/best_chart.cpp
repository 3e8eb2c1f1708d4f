#include "app/shell/inspector/best_chart.hpp"

#include <fmt/format.h>

#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

// A staircase up to the step `last` and its `work`, without the corners that are too close to see.
std::vector<Vec> curve(const Plot& plot, const Index& index, std::int64_t last, std::int64_t work) {
    std::vector<Vec> points{{plot.x(0), plot.y(0)}};
    float level = points[0].y;
    for (const BestSoFar& change : index.bests) {
        if (change.position > last) break;
        const Vec at{plot.x(static_cast<double>(change.work)), plot.y(static_cast<double>(change.best))};
        if (at.x - points.back().x > px(2)) points.emplace_back(at.x, level);
        if ((at - points.back()).length() > px(2)) points.push_back(at);
        level = at.y;
    }
    points.emplace_back(plot.x(static_cast<double>(work)), level);
    return points;
}

void stroke(const Canvas& canvas, std::span<const Vec> points, std::size_t side, Colour colour) {
    if (side_swatch(side) == Swatch::line) return canvas.polyline(points, colour, px(2));
    // The corners may be closer than a dash is long.
    float along = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const int pieces = static_cast<int>((points[i] - points[i - 1]).length() / px(2)) + 1;
        const Vec piece = (points[i] - points[i - 1]) / static_cast<float>(pieces);
        for (int n = 0; n < pieces; ++n, along += piece.length()) {
            const Vec from = points[i - 1] + piece * static_cast<float>(n);
            if (std::fmod(along, px(11)) < px(6)) canvas.line(from, from + piece, colour, px(2));
        }
    }
}

std::string verdict(const Frame& frame) {
    const Index& index = *frame.index;
    const AlgorithmInfo& algorithm = frame.algorithm_run.algorithm();
    const std::string name = frame.is_compared() ? fmt::format("{}: ", algorithm.name) : "";
    if (frame.log != nullptr)
        return fmt::format("{}{} at {}", name, index.ended ? "ends" : "so far", grouped(index.work));
    if (!index.complete()) return fmt::format("{}not proved by {}", name, grouped(index.work));
    return fmt::format("{}{} at {}", name, frame.algorithm_run.is_exact() ? "proved" : "ends unproved",
                       grouped(index.work));
}

// The verdicts stand at the right of the strip, in the order of the sides.
void paint_verdicts(Shell& shell, const Canvas& canvas, Rect head) {
    for (std::size_t side = shell.scene.sides(); side-- > 0;) {
        const Frame frame = shell.scene.frame(side);
        if (frame.index == nullptr) continue;
        canvas.take_label(head, verdict(frame), small(theme().found, align::right), 0);
        paint_swatch(canvas, head.cut_right(px(36)).point(0.66F, 0.5F), side_swatch(side), theme().found);
    }
}

} // namespace

void draw_best_chart(Shell& shell, Rect area) {
    const Canvas canvas("Best so far chart", area);
    const Frame first = shell.scene.frame();
    if (first.run == nullptr) return;
    const Playback& playback = first.session.playback;
    std::int64_t highest = 1;
    std::int64_t earliest = playback.total_work();
    for (const auto& side : playback.runs()) {
        if (side->index() == nullptr) continue;
        for (const BestSoFar& change : side->index()->bests) highest = std::max(highest, change.best);
        earliest =
            std::min(earliest, side->index()->bests.empty() ? side->total_work() : side->index()->bests.back().work);
    }
    // If the best is found early, its curve would be a sliver on a straight axis.
    const bool logarithmic = earliest * 12 < playback.total_work();
    const std::string_view unit = first.session.puzzle().info.work_unit;
    const std::string across = fmt::format("{}{}", unit, logarithmic ? " (log scale)" : "");
    const Plot plot(
        canvas, area, {0, static_cast<double>(playback.total_work()), across, logarithmic},
        {0, static_cast<double>(highest) * 1.08, first.run->search().info().best, false, !first.spoilers.hidden()});

    Rect head = area.inset(px(12), px(6)).cut_top(px(small_text));
    head.cut_left(measure(first.run->search().info().best).x);
    paint_verdicts(shell, canvas, head);
    for (std::size_t side = 0; side < shell.scene.sides(); ++side) {
        const Frame frame = shell.scene.frame(side);
        if (frame.index == nullptr) continue;
        const Index& index = *frame.index;
        const Colour colour = theme().found;
        const auto whole = curve(plot, index, index.total, index.work);
        const auto so_far =
            curve(plot, index, frame.position(), frame.solved ? index.work : frame.algorithm_run.work());
        stroke(canvas, whole, side, fade(colour, 0.3F));
        stroke(canvas, so_far, side, colour);
        if (index.complete()) paint_swatch(canvas, whole.back(), Swatch::diamond, colour);
        if (!index.bests.empty())
            canvas.ring({plot.x(static_cast<double>(index.bests.back().work)), whole.back().y}, px(4), colour,
                        px(1.5F));
    }
    if (!first.solved) plot.rule(static_cast<double>(playback.work()), {}, theme().current);
    const std::int64_t pointed = std::llround(plot.value_at(canvas.mouse.x));
    if (canvas.held) first.act([pointed](Session& open) { open.playback.go_to_work(pointed); });
    if (canvas.hovered && !canvas.held) {
        show_tooltip(
            fmt::format("Go to {} {}\nA ring marks the last improvement, a diamond the end.", grouped(pointed), unit));
    }
}

} // namespace searchlight::shell
