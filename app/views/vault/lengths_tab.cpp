#include <fmt/format.h>

#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/vault/view.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

struct Bar {
    std::int64_t so_far = 0;
    std::int64_t in_all = 0; // keeps the scale steady while the search plays
    Node first = no_node;
};

} // namespace

void draw_lengths(const Frame& frame, const ViewModel& model, const TreeLayout* tree, Rect area) {
    const Canvas canvas("lengths", area);
    const auto say = [&](std::string_view words) { canvas.text(area.centre(), words, {theme().muted, align::centre}); };
    if (frame.spoilers.hidden()) return say("The lengths are hidden: they would give the answers away.");
    if (tree == nullptr) return;
    if (tree->finds.empty()) return say("No path of this search reaches the vault.");

    // Every path to the vault is odd, or every one even, so a bar spans an even number of lengths.
    const std::size_t longest = tree->nodes[tree->finds.back()].depth;
    const std::size_t span = 2 * (static_cast<std::size_t>(static_cast<float>(longest) * px(3) / area.width()) + 1);
    const std::size_t odd = longest % 2;
    std::vector<Bar> bars(longest / span + 1);
    for (const std::uint32_t arrival : tree->finds) {
        const LaidOutNode& node = tree->nodes[arrival];
        Bar& bar = bars[node.depth / span];
        ++bar.in_all;
        if (node.opened <= frame.position() && bar.so_far++ == 0) bar.first = node.number;
    }
    const auto tallest = static_cast<double>(std::ranges::max(bars, {}, &Bar::in_all).in_all);
    const Plot plot(canvas, area, {0, static_cast<double>(bars.size() * span + 2), "moves"},
                    {0, tallest * 1.3, "paths that arrive"});

    for (std::size_t i = 0; i < bars.size(); ++i) {
        if (bars[i].so_far == 0) continue;
        const auto low = static_cast<std::int64_t>(i * span + odd);
        const auto high = low + static_cast<std::int64_t>(span) - 2;
        const Rect column{{std::round(plot.x(low - 1.0)), plot.inner().min.y},
                          {std::round(plot.x(high + 1.0)) - 1, plot.inner().max.y}};
        const Rect bar{{column.min.x, std::min(plot.y(static_cast<double>(bars[i].so_far)), column.max.y - px(2))},
                       column.max};
        const bool under_mouse = canvas.hovered && canvas.mouse.x >= column.min.x && canvas.mouse.x < column.max.x + 1;
        canvas.fill(bar, under_mouse ? theme().text : fade(theme().found, 0.8F));
        record_area(fmt::format("length {}", low), bar);
        if (!under_mouse) continue;
        show_tooltip(fmt::format("{} of {}{} moves", counted(bars[i].so_far, "path"), grouped(low),
                                 high > low ? " to " + grouped(high) : ""));
        if (canvas.clicked) frame.select_node(bars[i].first);
    }
    for (const PathMark& best : model.bests) {
        if (std::cmp_greater(best.duration(), longest)) continue;
        plot.rule(best.duration(), fmt::format("{} {}", best.label, grouped(best.duration())), colour_of(best),
                  !is_shortest(best) && !frame.solved ? 1 : 0);
    }
    if (const auto selected = selected_path(frame); selected && selected->size() <= longest) {
        plot.rule(static_cast<double>(selected->size()), "selected", theme().text, 2);
    }
    if (frame.task.part == 1 && tree->finds.size() == 1 && area.width() > px(480)) {
        canvas.text(plot.inner().point(0.02F, 0.5F), "Part 1 needs one arrival; part 2 finds them all.",
                    {theme().muted, align::left, px(small_text)});
    }
}

} // namespace searchlight::vault
