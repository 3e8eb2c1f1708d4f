#include "app/views/racetrack/view.hpp"

#include <fmt/format.h>

#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

// Savings are even, so a bar's edges lie on the odd numbers round the savings that it holds.
Rect bar(const Plot& plot, const SavingsHistogram& savings, std::size_t bin) {
    const double left = static_cast<double>(bin) * savings.bin_width + 1;
    const Rect rect{{std::round(plot.x(left)), plot.y(static_cast<double>(savings.bins[bin]))},
                    {std::round(plot.x(left + savings.bin_width)), plot.inner().max.y}};
    return {{rect.min.x, std::min(rect.min.y, rect.max.y - px(2))}, rect.max - Vec(rect.width() > 3 ? 1 : 0, 0)};
}

void draw_bars(const Canvas& canvas, const Plot& plot, const SavingsHistogram& savings, Colour colour) {
    for (std::size_t bin = 0; bin < savings.bins.size(); ++bin) {
        if (savings.bins[bin] > 0) canvas.fill(bar(plot, savings, bin), colour);
    }
}

Sentence describe_bin(const SavingsHistogram& savings, std::size_t bin) {
    const auto highest = static_cast<std::int64_t>(bin + 1) * savings.bin_width;
    const std::string range = savings.bin_width == 2
                                  ? grouped(highest)
                                  : fmt::format("{} to {}", grouped(highest - savings.bin_width + 2), grouped(highest));
    return compose("{} {}. Drag to filter.",
                   secret(counted(savings.bins[bin], "cheat saves", "cheats save"), "These save"), range);
}

} // namespace

void HistogramView::draw(const Frame& frame, Rect area, const SavingsHistogram& whole, const SavingsHistogram* shown,
                         std::optional<int> selected_saving) {
    const Canvas canvas("histogram", area);
    if (whole.bins.empty()) {
        canvas.text(area.centre(), "No cheat saves any time.", {theme().muted, align::centre});
        return;
    }
    const int minimum = Rules::of(frame.task).minimum;
    const double right = static_cast<double>(whole.bins.size()) * whole.bin_width + 2;
    const auto tallest = static_cast<double>(std::ranges::max(whole.bins));
    const bool logarithmic = tallest > 200;
    const Plot plot(canvas, area, {.high = right, .label = "saving"},
                    {.high = tallest,
                     .label = logarithmic ? "cheats (log scale)" : "cheats",
                     .logarithmic = logarithmic,
                     .numbered = !frame.spoilers.hidden()});
    const Rect inner = plot.inner();
    record_area("histogram bars", inner);

    const double pointed = plot.value_at(canvas.mouse.x);
    if (canvas.pressed) anchor_ = pointed;
    if (canvas.dragging) {
        brush = SavingRange{std::max(1, static_cast<int>(std::lround(std::min(anchor_, pointed)))),
                            std::max(1, static_cast<int>(std::lround(std::max(anchor_, pointed))))};
    }
    if (canvas.clicked) brush.reset();

    const auto band = [&](int lowest, int highest) {
        const auto edge = [&](int saving) { return std::round(plot.x(std::min<double>(saving, right))); };
        return Rect{{edge((lowest - 1) | 1), inner.min.y}, {edge(highest | 1), inner.max.y}};
    };
    const Rect chosen = brush ? band(brush->lowest, brush->highest) : band(1, max_saving);
    if (brush)
        canvas.fill({chosen.min, {std::max(chosen.max.x, chosen.min.x + 1), chosen.max.y}},
                    fade(theme().accent, 0.16F));
    if (brush || shown != &whole) draw_bars(canvas, plot, whole, theme().raised);
    if (shown != nullptr) {
        const Clip in_brush(chosen);
        const Rect counting = band(minimum, max_saving);
        {
            const Clip too_low({inner.min, {counting.min.x, inner.max.y}});
            draw_bars(canvas, plot, *shown, theme().done);
        }
        const Clip high_enough(counting);
        draw_bars(canvas, plot, *shown, theme().found);
    }
    plot.rule(std::min<double>(minimum - 1, right), fmt::format("minimum {}", grouped(minimum)), theme().text);
    if (selected_saving && *selected_saving > 0 && *selected_saving <= right) {
        plot.rule(*selected_saving, fmt::format("saves {}", grouped(*selected_saving)), theme().accent, 1);
    }
    const auto bin = static_cast<std::size_t>(std::max(0.0, pointed - 1) / whole.bin_width);
    if (canvas.hovered && !canvas.held && inner.contains(canvas.mouse) && shown != nullptr &&
        bin < shown->bins.size()) {
        show_tooltip(frame.spoilers.text(describe_bin(*shown, bin)));
    }
}

} // namespace searchlight::racetrack
