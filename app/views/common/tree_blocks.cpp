#include "app/views/common/tree_blocks.hpp"

namespace searchlight::ui {
namespace {

// Colours one level from top to bottom, in every `stride`th of the texels.
void colour_level(std::span<const LaidOutNode> level, const TreeViewport& viewport, std::span<Colour> texels,
                  std::size_t stride) {
    const Theme& colours = theme();
    const Colour expanded = mix(colours.canvas, colours.done, 0.75F);
    const Colour cut = mix(colours.canvas, colours.cut, 0.7F);
    const Colour waiting = mix(colours.canvas, colours.frontier, 0.6F);
    auto after = level.begin();
    for (std::size_t row = 0; row * stride < texels.size(); ++row) {
        const float y = viewport.corner.y + (static_cast<float>(row) + 0.5F) / viewport.scale.y + 0.5F;
        if (after != level.end() && after->y <= y)
            after = std::ranges::upper_bound(after, level.end(), y, {}, &LaidOutNode::y);
        if (after == level.begin()) continue;
        const LaidOutNode& node = *std::prev(after);
        const float height = static_cast<float>(node.leaves) * viewport.scale.y;
        const float gap = height > 4 ? 1 : 0;
        if ((y - node.y) * viewport.scale.y >= height - gap || !viewport.shows(node)) continue;
        texels[row * stride] = viewport.is_marked(node)                  ? colours.text
                               : viewport.waiting(node)                  ? waiting
                               : node.ending == LaidOutNode::Ending::cut ? cut
                                                                         : expanded;
    }
}

} // namespace

void TreeBlocks::draw(const Painter& painter, Vec corner, const TreeLayout& layout, const TreeViewport& viewport) {
    struct Column {
        std::size_t depth;
        Rect rect;
    };
    std::vector<Column> columns;
    for (std::size_t depth = 0; depth < layout.levels(); ++depth) {
        const auto x = [&](float offset) {
            return std::floor(
                std::clamp(viewport.pixel(static_cast<float>(depth) + offset, 0).x, 0.0F, viewport.size.x));
        };
        const Rect rect{corner + Vec{x(-0.46F), 0}, corner + Vec{x(0.46F), viewport.size.y}};
        if (rect.width() > 0) columns.push_back({depth, rect});
    }
    if (columns.empty()) return;

    const auto height = static_cast<int>(viewport.size.y);
    std::vector<Colour> texels(columns.size() * height, theme().canvas);
    for (std::size_t i = 0; i < columns.size(); ++i)
        colour_level(layout.level(columns[i].depth), viewport, std::span(texels).subspan(i), columns.size());
    texture_.upload(static_cast<int>(columns.size()), height, gfx::Format::rgba8, texels.data());
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const float middle = (static_cast<float>(i) + 0.5F) / static_cast<float>(columns.size());
        painter.image(columns[i].rect, texture_, {{middle, 0}, {middle, 1}});
    }
}

} // namespace searchlight::ui
