// The tree view's whole mode.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/marks.hpp"
#include "app/views/common/recent_steps.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::ui {
namespace {

// With more nodes than this in view, the tree is drawn into a texture.
constexpr std::size_t most_shapes = 700;

void paint_title(const Frame& frame, const TreeLayout* layout, Rect strip) {
    const Painter painter;
    painter.take_label(strip, "Search tree", small(theme().text, align::left, Face::strong), px(8));
    if (frame.index == nullptr) return;
    const SearchTree& tree = frame.index->tree;
    const Node shown = tree.opened_by(frame.position());
    const bool cut_short = shown == tree.size() && (tree.truncated() || frame.index->stop != Stop::none);
    const SearchInfo& info = frame.run->search().info();
    painter.take_label(strip, (cut_short ? "the first " : "") + counted(shown, info.node), small(theme().muted), px(8));
    if (layout == nullptr || info.cut.empty()) return;
    const auto cuts = std::ranges::upper_bound(layout->cuts, frame.position()) - layout->cuts.begin();
    if (cuts > 0) painter.label(strip, fmt::format("{} {}", grouped(cuts), info.cut), small(theme().cut));
}

void paint_axis(const Camera& camera, Rect strip, std::size_t levels, std::string_view name) {
    const Painter painter;
    const Clip clip(strip);
    const TextStyle style{theme().muted, align::centre, px(11)};
    const Rect label = painter.text(strip.point(1, 0.5F) - Vec{px(4), 0}, name, {theme().muted, align::right, px(11)});
    const std::int64_t stride =
        round_stride([&](std::int64_t apart) { return static_cast<float>(apart) * camera.scale().x >= px(36); });
    const auto first = static_cast<std::int64_t>(std::max(0.0F, camera.visible().min.x)) / stride * stride;
    for (std::int64_t depth = first; std::cmp_less(depth, levels); depth += stride) {
        const float x = camera.to_screen({static_cast<float>(depth), 0}).x;
        if (x > label.min.x - px(14)) break;
        if (x > strip.min.x + px(4)) painter.text({x, strip.centre().y}, grouped(depth), style);
    }
}

struct WholeTree {
    using Ending = LaidOutNode::Ending;

    const Frame& frame;
    const Canvas& canvas;
    const Camera& camera;
    const TreeLayout& tree;
    TreeViewport viewport;
    bool detailed = false; // each node is a shape
    float radius = std::clamp(std::min(camera.scale().x, camera.scale().y) * 0.4F, px(1.5F), px(11));

    [[nodiscard]] Vec on_screen(const LaidOutNode& node) const {
        return camera.to_screen({static_cast<float>(node.depth), node.y});
    }

    void paint_node(const LaidOutNode& node, Colour on_branch) const {
        const Vec at = on_screen(node);
        const bool labelled = radius >= px(6);
        const bool waiting = viewport.waiting(node);
        const bool cut = !waiting && node.ending == Ending::cut;
        Colour colour = on_branch != 0 ? on_branch : waiting ? theme().frontier : theme().done;
        if (node.ending == Ending::found) {
            colour = theme().found;
            paint_diamond(canvas, at, radius * 1.35F, colour);
        } else if (cut && !labelled) {
            paint_cross(canvas, at, radius * 0.7F, theme().cut);
        } else {
            if (cut && on_branch == 0) colour = mix(theme().canvas, theme().cut, 0.3F);
            canvas.disc(at, labelled ? radius : radius * 0.7F, colour);
            if (cut) paint_cross(canvas, at + Vec{radius * 1.45F, 0}, radius * 0.3F, theme().cut);
        }
        if (viewport.is_marked(node)) canvas.ring(at, radius + px(1.5F), theme().text, px(1.5F));
        if (!labelled || node.depth == 0 || frame.hides_branches()) return;

        const std::string name = node_name(frame, node.number);
        const TextStyle style{text_colour_on(colour), align::centre, px(radius < px(9) ? 11 : small_text),
                              Face::strong};
        const bool fits = measure(name, style).x <= 2.2F * radius;
        if (fits) canvas.text(at, name, style);
        const std::string aside =
            fits && node.place < frame.places.count ? frame.as_written(frame.places.label(node.place)) : name;
        if (fits && aside == name) return;
        if (camera.scale().x >= px(100)) {
            canvas.text(at + Vec{2.1F * radius, 0}, aside, {theme().text, align::left, px(11)});
        } else if (camera.scale().x >= px(56) && camera.scale().y >= px(34)) {
            canvas.text(at + Vec{0, radius + px(1)}, aside, {theme().muted, align::top, px(11)});
        }
    }

    void paint_nodes(std::span<const std::span<const LaidOutNode>> levels) const {
        auto shown =
            levels | std::views::join | std::views::filter([&](const auto& node) { return viewport.shows(node); });
        for (const LaidOutNode& node : shown) {
            canvas.line(on_screen(tree.nodes[node.parent]), on_screen(node), theme().done, std::round(px(1)));
        }
        for (const LaidOutNode& node : shown) paint_node(node, 0);
    }

    void paint_branch(const Branch& branch, Colour colour) const {
        const Rect seen = camera.visible().inset(-1);
        const auto clamped = [&](float depth) {
            return static_cast<std::size_t>(std::clamp(depth, 0.0F, static_cast<float>(branch.size() - 1)));
        };
        const auto stride = static_cast<std::size_t>(std::max(1.0F, px(3) / camera.scale().x));
        std::vector<Vec> points;
        for (std::size_t depth = clamped(seen.min.x); depth < clamped(seen.max.x); depth += stride)
            points.push_back(on_screen(*branch[depth]));
        points.push_back(on_screen(*branch[clamped(seen.max.x)]));
        if (tree.as_mountains) {
            canvas.glow(glow_along(points, px(11), colour));
        } else {
            canvas.polyline(points, colour, std::clamp(radius * 0.35F, px(2), px(3.5F)));
        }
        for (const LaidOutNode* node : branch) {
            if (detailed && canvas.area.inset(-px(16)).contains(on_screen(*node))) paint_node(*node, colour);
        }
    }

    // The branch for the part of a path that is drawn in full, and whether the tree holds all of that part.
    [[nodiscard]] std::pair<Branch, bool> branch_of(const PathMark& path) const {
        std::vector<Place> places;
        for (const auto& waypoint : path.waypoints) {
            if (static_cast<float>(waypoint.time - 1) < path.until) places.push_back(waypoint.place);
        }
        Branch branch = tree.follow(places);
        const bool whole = branch.size() == places.size();
        return {std::move(branch), whole};
    }

    // Paints the found paths that lie in the tree. A search without such paths gets the branch of its best so far.
    void paint_bests(const Marks& marks) const {
        const bool has_paths = std::ranges::any_of(marks.paths, &PathMark::in_tree);
        std::vector<std::pair<const LaidOutNode*, const PathMark*>> ends; // labelled once all are drawn
        for (const PathMark& path : marks.paths) {
            if (!path.in_tree || path.role != Role::found) continue;
            const auto [branch, whole] = branch_of(path);
            if (!whole) continue;
            paint_branch(branch, colour_of(path));
            ends.emplace_back(branch.back(), &path);
        }
        const Node best = marks.best != no_node ? marks.best : has_paths || frame.poster ? no_node : best_node(frame);
        if (Branch branch = tree.branch_to(best); !branch.empty()) {
            const float share = frame.result_progress.value_or(1);
            if (best == marks.best) branch.resize(1 + std::lround(share * static_cast<float>(branch.size() - 1)));
            paint_branch(branch, theme().found);
        }
        for (const auto& [end, path] : ends) {
            const Vec at = on_screen(*end);
            if (!detailed) paint_diamond(canvas, at, px(5.5F), colour_of(*path));
            // A path that is still being drawn has no length yet, and among single nodes a lone path needs no label.
            if (path->until < static_cast<float>(path->duration()) || (detailed && ends.size() == 1)) continue;
            if (frame.too_fast() || !canvas.area.contains(at) || canvas.area.height() < px(110)) continue;
            const bool below = path->category < 0 && !tree.as_mountains;
            canvas.tag(at + Vec{0, (radius + px(8)) * (below ? 1.0F : -1.0F)},
                       fmt::format("{} {}", path->label, grouped(end->depth)),
                       (frame.poster ? large(colour_of(*path), below ? align::top : align::bottom)
                                     : small(colour_of(*path), below ? align::top : align::bottom)));
        }
    }

    // Returns the current step's node, if it was drawn.
    [[nodiscard]] const LaidOutNode* paint_marks(const Marks& marks) const {
        paint_bests(marks);
        const std::vector<Place> places = frame.selected_branch();
        const Branch selected = frame.side == 0 ? tree.branch_to(frame.selection.node) : tree.follow(places);
        if (!places.empty() && selected.size() == places.size())
            canvas.ring(on_screen(*selected.back()), radius + px(5), theme().text, px(2));

        std::pair in_hand(frame.solved || !frame.shows(marks.node) ? Branch() : tree.branch_to(marks.node), true);
        for (const PathMark& path : marks.paths) {
            if (path.in_tree && path.role == Role::current) in_hand = branch_of(path);
        }
        if (in_hand.first.empty() || frame.too_fast()) return nullptr;
        paint_branch(in_hand.first, theme().current);
        if (!in_hand.second) return nullptr;
        const Vec tip = on_screen(*in_hand.first.back());
        if (!detailed) canvas.disc(tip, px(4), theme().current);
        canvas.ring(tip, std::max(radius + px(2), px(6)), theme().current, px(1.5F));
        record_area("tree tip", Rect::around(tip, {1, 1}));
        return in_hand.first.back();
    }

    void paint_light() const {
        std::vector<Spark> sparks;
        for (const RecentStep& step : recent_steps(frame, 700)) {
            if (step.node >= tree.nodes.size()) continue;
            const Vec at = on_screen(tree[step.node]);
            sparks.push_back(
                {at, at, std::max(px(7), radius * 2.4F), fade(glow_colour(), detailed ? 1 : 0.5F), step.age});
        }
        canvas.glow(std::move(sparks));
    }

    void pick() const {
        const float reach = px(14);
        TreeViewport around = viewport;
        around.corner = camera.to_world(canvas.mouse - Vec{reach, reach});
        around.size = {2 * reach, 2 * reach};
        const LaidOutNode* nearest = nullptr;
        float distance = reach;
        const float y = camera.to_world(canvas.mouse).y;
        for (const auto level : around.visible(tree)) {
            const auto below =
                static_cast<std::size_t>(std::ranges::lower_bound(level, y, {}, &LaidOutNode::y) - level.begin());
            for (std::size_t i = below - std::min<std::size_t>(below, 1); i < std::min(below + 1, level.size()); ++i) {
                const float away = (on_screen(level[i]) - canvas.mouse).length();
                if (away >= distance || !viewport.shows(level[i])) continue;
                distance = away;
                nearest = &level[i];
            }
        }
        if (nearest == nullptr) return;
        canvas.ring(on_screen(*nearest), radius + px(3), theme().text, px(1.5F));
        show_tooltip(describe_node(frame, nearest->number));
        if (canvas.clicked) frame.select_node(nearest->number);
    }
};

} // namespace

// Until the user zooms or pans, the view holds little more than has opened, so that the first steps are not a speck.
void TreeView::move_camera(const Frame& frame, const Canvas& canvas, const TreeLayout& tree) {
    const auto look_at = [&](const TreeExtent& extent) {
        const Rect world{{-0.3F, extent.top - 0.5F}, {static_cast<float>(extent.levels) - 0.5F, extent.bottom + 0.5F}};
        // The edges of a wide tree are steep, so its levels go farther apart.
        const Vec most_scale = extent.bottom - extent.top > 40 ? Vec{px(140), px(26)} : Vec{px(64), px(40)};
        camera_.set_area(canvas.area, world, {.most_scale = most_scale, .stretch = true, .margin = px(8)});
    };
    if (camera_.fitted() && !frame.poster) {
        const Node opened = frame.index->tree.opened_by(frame.position());
        const auto extent =
            std::ranges::lower_bound(tree.extents.begin(), tree.extents.end() - 1, opened, {}, &TreeExtent::nodes);
        look_at(*extent);
        if (canvas.wheel == 0 && !canvas.dragging && !canvas.panning) return;
        if (extent->nodes != tree.extents.back().nodes) {
            const Vec under_mouse = camera_.to_world(canvas.mouse);
            const float scale = camera_.scale().x;
            look_at(tree.extents.back());
            camera_.zoom_to(under_mouse, scale);
            camera_.pan(canvas.area.centre() - canvas.mouse);
        }
    }
    look_at(tree.extents.back());
    camera_.handle_mouse(canvas);
}

void TreeView::draw_whole(const Frame& frame, const Marks& marks, Rect area) {
    const bool roomy = area.height() > px(110) && !frame.poster;
    if (roomy) paint_title(frame, layout(frame), area.cut_top(px(22)).inset(px(4), 0));
    const Rect axis = area.cut_bottom(roomy ? px(16) : 0);
    area = {area.min.rounded(), area.max.rounded()};
    const TreeLayout* tree = layout(frame);
    if (tree == nullptr || area.width() < 8 || area.height() < 8) return;
    const bool finds = !frame.spoilers.hidden();
    {
        const Canvas canvas("tree", area);
        move_camera(frame, canvas, *tree);
        const TreeViewport viewport{.corner = camera_.to_world(area.min),
                                    .scale = camera_.scale(),
                                    .size = area.size(),
                                    .position = frame.position(),
                                    .finds = finds,
                                    .marked = frame.selection.node == no_node ? frame.selection.place : nowhere,
                                    .light = theme().light};
        const auto levels = viewport.visible(*tree);
        std::size_t count = 0;
        for (const auto level : levels) count += level.size();
        const bool detailed = count <= most_shapes && std::min(viewport.scale.x, viewport.scale.y) >= px(4);
        const WholeTree picture{frame, canvas, camera_, *tree, viewport, detailed};
        if (detailed) {
            picture.paint_nodes(levels);
        } else {
            raster_.draw(canvas, area.min, *tree, viewport);
        }
        picture.paint_light();
        if (const LaidOutNode* tip = picture.paint_marks(marks)) {
            const Vec point{static_cast<float>(tip->depth), tip->y};
            if (const auto before = std::exchange(followed_point_, point);
                before && before != point && !camera_.fitted())
                camera_.reveal(point);
        }
        if (canvas.hovered && !canvas.dragging) picture.pick();
    }
    if (finds && roomy) paint_axis(camera_, axis, tree->levels(), frame.run->search().info().depth);
}

} // namespace searchlight::ui
