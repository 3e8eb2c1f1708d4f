#include "app/views/common/tree_raster.hpp"

#include "app/ui/changed_tiles.hpp"

namespace searchlight::ui {
namespace {

using Ending = LaidOutNode::Ending;

// Like `mix`, but in whole numbers, since it runs for thousands of dots a frame.
Colour blend(Colour under, Colour over, std::uint32_t share) {
    const auto part = [&](std::uint32_t mask) {
        return ((under & mask) * (256 - share) + (over & mask) * share) >> 8 & mask;
    };
    return 0xFF000000 | part(0xFF00FF) | part(0xFF00);
}

constexpr int full_ink = 1024; // of a pixel that one plain edge crosses

// Visits the nodes that are drawn, each with its pixel.
template <class Visit>
void each_node(const TreeLayout& layout, const TreeViewport& viewport, const Visit& visit) {
    const std::size_t stride = stride_for(viewport.scale.y);
    for (const auto level : viewport.visible(layout)) {
        for (std::size_t i = 0; i < level.size(); i += stride) {
            if (viewport.shows(level[i]))
                visit(level[i], viewport.pixel(static_cast<float>(level[i].depth), level[i].y));
        }
    }
}

} // namespace

// Goes a pixel at a time along the longer axis. The ink is shared between the two nearest pixels across it, which
// smooths the line.
void TreeRaster::add_edge(Vec from, Vec to, float strength) {
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (steep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (from.x > to.x) std::swap(from, to);
    const int along = steep ? width_ : 1;
    const int across = steep ? 1 : width_;
    const auto last_across = static_cast<float>((steep ? width_ : height_) - 1);
    const float slope = (to.y - from.y) / std::max(to.x - from.x, 1e-3F);
    const auto end = static_cast<int>(std::clamp(to.x + 1, 0.0F, static_cast<float>(steep ? height_ : width_)));
    for (auto i = static_cast<int>(std::clamp(from.x, 0.0F, static_cast<float>(end))); i < end; ++i) {
        const float enters = std::max(from.x, static_cast<float>(i));
        const float leaves = std::max(enters, std::min(to.x, static_cast<float>(i + 1)));
        const float at = from.y + ((enters + leaves) / 2 - from.x) * slope - 0.5F;
        if (at < 0 || at >= last_across) continue;
        const auto nearer = static_cast<int>(at);
        const float amount = strength * (leaves - enters) * full_ink;
        const float beyond = amount * (at - static_cast<float>(nearer));
        ink_[i * along + nearer * across] += static_cast<std::int32_t>(amount - beyond);
        ink_[i * along + (nearer + 1) * across] += static_cast<std::int32_t>(beyond);
    }
}

void TreeRaster::add_dot(Vec centre, int size, Colour colour, float opacity) {
    const Vec corner = centre - Vec{0.5F, 0.5F} * static_cast<float>(size - 1);
    if (corner.x < 0 || corner.y < 0 || corner.x + size > width_ || corner.y + size > height_) return;
    Colour* line = &pixels_[static_cast<int>(corner.y) * width_ + static_cast<int>(corner.x)];
    for (int y = 0; y < size; ++y, line += width_) {
        for (int x = 0; x < size; ++x) line[x] = blend(line[x], colour, static_cast<std::uint32_t>(opacity * 256));
    }
}

void TreeRaster::move_ink(const TreeLayout& layout, TreeViewport viewport, std::int64_t from, std::int64_t to) {
    // Where nodes crowd, short branches fade so that those that go far stand out.
    const float apart = viewport.scale.y * static_cast<float>(stride_for(viewport.scale.y));
    const float least = std::min(0.7F, 0.13F * apart);
    const float extra = std::min(1.5F, 1.1F * apart);
    const auto levels_back = static_cast<float>(stride_for(viewport.scale.x));
    const float sign = to < from ? -1 : 1;
    viewport.position = std::max(from, to);
    each_node(layout, viewport, [&](const LaidOutNode& node, Vec at) {
        if (node.opened <= std::min(from, to) || node.depth == 0) return;
        const float weight = static_cast<float>(node.weight) / 255;
        add_edge(viewport.pixel(static_cast<float>(node.depth) - levels_back, node.parent_y), at,
                 sign * (least + extra * weight * weight * weight));
    });
}

void TreeRaster::colour_in(const TreeLayout& layout, const TreeViewport& viewport) {
    std::array<Colour, 128> shades{};
    const Colour brightest = mix(theme().done, theme().text, 0.6F);
    for (std::size_t i = 0; i < shades.size(); ++i) {
        const float amount = static_cast<float>(i) / 64;
        shades[i] = amount < 0.7F ? mix(theme().canvas, theme().done, amount / 0.7F)
                                  : mix(theme().done, brightest, (amount - 0.7F) / 1.3F);
    }
    pixels_.resize(ink_.size());
    constexpr int band = 12; // rows of one colour
    for (int top = 0; top < height_; top += band) {
        // Mountains are coloured by their height, in few shades, which a GIF can hold.
        const Colour peak =
            ramp((theme().light ? 0.85F : 1) * (1 - 0.8F * static_cast<float>(top) / static_cast<float>(height_)));
        for (std::size_t i = 0; layout.as_mountains && i < shades.size(); ++i)
            shades[i] = mix(theme().canvas, peak, i < 4 ? 0 : 0.5F + 0.1F * std::floor(static_cast<float>(i) / 12));
        const auto rows = std::span(ink_).subspan(static_cast<std::size_t>(top) * width_,
                                                  static_cast<std::size_t>(std::min(band, height_ - top)) * width_);
        std::ranges::transform(rows, pixels_.begin() + static_cast<std::ptrdiff_t>(top) * width_,
                               [&](std::int32_t ink) {
                                   return shades[std::min(static_cast<std::uint32_t>(ink) / (full_ink / 64), 127U)];
                               });
    }
    if (layout.as_mountains) return;

    // The room that one node has, among those that are drawn.
    const float room =
        std::sqrt(viewport.scale.x * viewport.scale.y * static_cast<float>(stride_for(viewport.scale.y)));
    const int dot = static_cast<int>(std::lround(std::clamp(room * 0.5F, px(1), px(3))));
    const Theme& colours = theme();
    each_node(layout, viewport, [&](const LaidOutNode& node, Vec at) {
        if (viewport.is_marked(node)) {
            add_dot(at, dot, colours.text, 0.9F);
        } else if (node.ending == Ending::found) {
            add_dot(at, room < 0.6F ? dot : dot + 1, colours.found, 0.95F);
        } else if (viewport.waiting(node)) {
            add_dot(at, dot + 1, colours.frontier, 0.9F);
        } else if (node.ending != Ending::goes_on) {
            add_dot(at, dot, colours.cut, std::clamp(room * 0.16F, 0.1F, 0.8F));
        }
    });
}

void TreeRaster::draw(const Painter& painter, Vec corner, const TreeLayout& layout, const TreeViewport& viewport) {
    // While the search plays only the position changes, and then only the difference is inked.
    TreeViewport unmoved = viewport;
    unmoved.position = viewport_.position;
    const bool anew = unmoved != viewport_ || layout.steps != steps_ || layout.revision != revision_;
    if (anew) {
        width_ = static_cast<int>(viewport.size.x);
        height_ = static_cast<int>(viewport.size.y);
        ink_.assign(static_cast<std::size_t>(width_) * height_, 0);
    }
    if (anew || viewport.position != viewport_.position) {
        move_ink(layout, viewport, anew ? 0 : viewport_.position, viewport.position);
        colour_in(layout, viewport);
        texture_.upload(width_, height_, gfx::Format::rgba8, pixels_.data());
    }
    viewport_ = viewport;
    steps_ = layout.steps;
    revision_ = layout.revision;
    // Most of a growing tree stands still, and an animation draws only the parts whose hash changes.
    const auto hash_of = [this, corner](Rect part) {
        const auto column = [&](float x) { return std::clamp(static_cast<int>(x - corner.x), 0, width_); };
        const auto row = [&](float y) { return std::clamp(static_cast<int>(y - corner.y), 0, height_); };
        std::uint64_t hash = 0;
        for (int y = row(part.min.y); y < row(part.max.y); ++y) {
            const Colour* first = pixels_.data() + static_cast<std::ptrdiff_t>(y) * width_ + column(part.min.x);
            const std::size_t bytes = sizeof(Colour) * (column(part.max.x) - column(part.min.x));
            hash = hash_in(hash, std::hash<std::string_view>()({reinterpret_cast<const char*>(first), bytes}));
        }
        return hash;
    };
    if (!shader_) shader_.emplace("shaders/image.frag");
    painter.shade(
        Rect::at(corner, Vec(width_, height_)), *shader_,
        [this](gfx::Shader& shader) { shader.set("image", texture_); }, hash_of);
}

} // namespace searchlight::ui
