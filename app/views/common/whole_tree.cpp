#include "app/views/common/whole_tree.hpp"

#include <fmt/core.h>

#include "app/ui/recorder.hpp"
#include "app/ui/shapes.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/vault/doors.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;
using Ending = TreeLayout::Ending;

// More than this in view, and the tree is a texture.
constexpr std::size_t most_shapes = 700;

std::string_view name_of(Ending ending) {
    return std::array{"", ", a dead end", ", an arrival", ", too long to win"}[static_cast<std::size_t>(ending)];
}

void paint_title(const Painter& painter, const Frame& frame, Rect strip) {
    const Rect title =
        painter.text(strip.point(0, 0.5F), "Search tree", {theme().text, align::left, px(small_text), Face::strong});
    if (frame.index == nullptr) return;
    const SearchTree& tree = frame.index->tree;
    const Node shown = tree.opened_by(frame.position());
    const bool cut_short = shown == tree.size() && (tree.truncated() || frame.index->stop != Stop::none);
    const TextStyle style{theme().muted, align::left, px(small_text)};
    const float left_edge = title.max.x + px(8);
    painter.text({left_edge, strip.centre().y},
                 elided((cut_short ? "the first " : "") + counted(shown, "path"), strip.max.x - left_edge, style),
                 style);
}

} // namespace

void TreeView::prepare(const Frame& frame) {
    if (frame.index == nullptr) return;
    const Version version{frame.session.search_revision(), frame.index->tree.size(), frame.index->ended};
    layout_.get(frame.workers, version,
                [index = frame.algorithm_run.shared_index(), grid = Rooms::of(frame.session.task()),
                 version](const auto& stop) { return lay_out(*index, grid, version.search, stop); });
}

const TreeLayout* TreeView::layout(const Frame& frame) const {
    const TreeLayout* latest = layout_.latest();
    return latest != nullptr && latest->revision == frame.session.search_revision() && !latest->spots.empty() ? latest
                                                                                                              : nullptr;
}

Vec TreeView::on_screen(const LaidOutNode& laid) const {
    return camera.to_screen({static_cast<float>(laid.depth), laid.y});
}

float TreeView::node_radius() const {
    return std::clamp(std::min(camera.scale().x, camera.scale().y) * 0.4F, px(1.5F), px(11));
}

void TreeView::paint_axis(const Painter& painter, Rect strip, std::size_t levels) const {
    const Clip clip(strip);
    const TextStyle style{theme().muted, align::centre, px(11)};
    const Rect label =
        painter.text(strip.point(1, 0.5F) - Vec{px(4), 0}, "moves", {theme().muted, align::right, px(11)});
    const std::int64_t stride =
        round_stride([&](std::int64_t apart) { return static_cast<float>(apart) * camera.scale().x >= px(36); });
    const auto first = static_cast<std::int64_t>(std::max(0.0F, camera.visible().min.x)) / stride * stride;
    for (std::int64_t depth = first; std::cmp_less(depth, levels); depth += stride) {
        const float x = camera.to_screen({static_cast<float>(depth), 0}).x;
        if (x > label.min.x - px(14)) break;
        if (x > strip.min.x + px(4)) painter.text({x, strip.centre().y}, grouped(depth), style);
    }
}

void TreeView::paint_node(const Painter& painter, const TreeLayout& tree, const TreeViewport& viewport,
                          const LaidOutNode& laid, Colour on_path) const {
    const Vec at = on_screen(laid);
    const float radius = node_radius();
    const bool labelled = radius >= px(6);
    const bool waiting = viewport.waiting(laid);
    const bool cut = !waiting && (laid.ending == Ending::dead_end || laid.ending == Ending::too_long);
    Colour colour = on_path != 0 ? on_path : waiting ? theme().frontier : theme().done;
    if (laid.ending == Ending::arrival) {
        colour = theme().found;
        paint_diamond(painter, at, radius * 1.35F, colour);
    } else if (cut && !labelled) {
        paint_cross(painter, at, radius * 0.7F, theme().cut);
    } else {
        if (cut && on_path == 0) colour = mix(theme().canvas, theme().cut, 0.3F);
        painter.disc(at, labelled ? radius : radius * 0.7F, colour);
        if (cut) paint_cross(painter, at + Vec{radius * 1.45F, 0}, radius * 0.3F, theme().cut);
    }
    if (laid.room == viewport.marked) painter.ring(at, radius + px(1.5F), theme().text, px(1.5F));
    if (!labelled || laid.depth == 0) return;
    const char move = letter(tree.grid.door_between(tree.spots[laid.parent].room, laid.room));
    painter.text(at, std::string(1, move),
                 {text_colour_on(colour), align::centre, px(radius < px(9) ? 11 : small_text), Face::strong});
    if (camera.scale().x >= px(100)) {
        painter.text(at + Vec{2.1F * radius, 0}, tree.grid.name(laid.room), {theme().text, align::left, px(11)});
    } else if (camera.scale().x >= px(56) && camera.scale().y >= px(34)) {
        painter.text(at + Vec{0, radius + px(1)}, tree.grid.name(laid.room), {theme().muted, align::top, px(11)});
    }
}

void TreeView::paint_route(const Painter& painter, std::span<const LaidOutNode* const> chain, Colour colour) const {
    const Rect seen = camera.visible().inset(-1);
    const auto clamped = [&](float depth) {
        return static_cast<std::size_t>(std::clamp(depth, 0.0F, static_cast<float>(chain.size() - 1)));
    };
    const auto stride = static_cast<std::size_t>(std::max(1.0F, px(3) / camera.scale().x));
    std::vector<Vec> points;
    for (std::size_t depth = clamped(seen.min.x); depth < clamped(seen.max.x); depth += stride)
        points.push_back(on_screen(*chain[depth]));
    points.push_back(on_screen(*chain[clamped(seen.max.x)]));
    painter.polyline(points, colour, std::clamp(node_radius() * 0.35F, px(2), px(3.5F)));
}

void TreeView::paint_paths(const Canvas& canvas, const Frame& frame, const ViewModel& model,
                           const TreeViewport& viewport, bool detailed) {
    const TreeLayout& tree = *layout(frame);
    const auto paint = [&](std::string_view path, Colour colour) -> const LaidOutNode* {
        const auto chain = tree.follow(path);
        paint_route(canvas, chain, colour);
        for (const LaidOutNode* laid : chain) {
            if (detailed && canvas.area.inset(-px(16)).contains(on_screen(*laid)))
                paint_node(canvas, tree, viewport, *laid, colour);
        }
        return chain.size() > path.size() ? chain.back() : nullptr;
    };
    std::vector<std::pair<PathKind, const LaidOutNode*>> ends; // labelled once both paths are drawn
    for (const Route& best : model.bests) {
        const bool unasked = best.kind == PathKind::longest && frame.session.task().part == 1;
        if (unasked || tree.follow(best.path).size() <= best.path.size()) continue;
        ends.emplace_back(best.kind, paint(best.path, colour_of(best.kind)));
    }
    for (const auto& [kind, last] : ends) {
        const LaidOutNode& end = *last;
        if (!detailed) paint_diamond(canvas, on_screen(end), px(5.5F), colour_of(kind));
        if (frame.too_fast() || !canvas.area.contains(on_screen(end)) || canvas.area.height() < px(110)) continue;
        const bool shortest = kind == PathKind::shortest;
        canvas.tag(on_screen(end) + Vec{0, (node_radius() + px(8)) * (shortest ? 1.0F : -1.0F)},
                   fmt::format("{} {}", shortest ? "shortest" : "longest", grouped(end.depth)),
                   {colour_of(kind), shortest ? align::top : align::bottom, px(small_text)});
    }
    if (const auto selected = selected_path(frame)) {
        if (const auto chain = tree.follow(*selected); chain.size() > selected->size()) {
            canvas.ring(on_screen(*chain.back()), node_radius() + px(5), theme().text, px(2));
        }
    }

    const bool whole_best =
        model.source == ViewModel::Source::best && model.walked >= model.route.path.size() && !frame.result_progress;
    if (whole_best || model.source == ViewModel::Source::nothing || frame.too_fast()) return;
    const auto walked = std::string_view(model.route.path).substr(0, static_cast<std::size_t>(std::ceil(model.walked)));
    const LaidOutNode* tip = paint(walked, theme().current);
    if (tip == nullptr) return;
    if (!detailed) canvas.disc(on_screen(*tip), px(4), theme().current);
    canvas.ring(on_screen(*tip), std::max(node_radius() + px(2), px(6)), theme().current, px(1.5F));
    record_area("tree tip", Rect::around(on_screen(*tip), {1, 1}));
    const Vec point{static_cast<float>(tip->depth), tip->y};
    if (const auto before = std::exchange(followed_, point); before && before != point) camera.reveal(point);
}

void TreeView::pick(const Canvas& canvas, const Frame& frame, const TreeViewport& viewport) const {
    const TreeLayout& tree = *layout(frame);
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
    const std::string path = tree.path_to(*nearest);
    canvas.ring(on_screen(*nearest), node_radius() + px(3), theme().text, px(1.5F));
    show_tooltip(fmt::format("{}\n{} to room {}{}", abridged(path), counted(nearest->depth, "move"),
                             tree.grid.name(nearest->room),
                             viewport.waiting(*nearest) ? "" : name_of(nearest->ending)));
    if (canvas.clicked) select_path(frame, path);
}

void TreeView::draw(const Frame& frame, const ViewModel& model, Rect area) {
    const bool roomy = area.height() > px(110);
    if (roomy) paint_title(Painter(), frame, area.cut_top(px(22)).inset(px(4), 0));
    const Rect axis = area.cut_bottom(roomy ? px(16) : 0);
    area = {area.min.rounded(), area.max.rounded()};
    const TreeLayout* tree = layout(frame);
    if (tree == nullptr || area.width() < 8 || area.height() < 8) return;

    draw_nodes(frame, model, area);
    if (frame.spoilers && roomy) paint_axis(Painter(), axis, tree->levels());
}

void TreeView::draw_nodes(const Frame& frame, const ViewModel& model, Rect area) {
    const TreeLayout* tree = layout(frame);
    const Canvas canvas("tree", area);
    const Rect world{{-0.3F, tree->top - 0.5F}, {static_cast<float>(tree->levels()) - 0.5F, tree->bottom + 0.5F}};
    // The edges of a wide tree are steep, so its levels go farther apart.
    const Vec most_scale = tree->bottom - tree->top > 40 ? Vec{px(140), px(26)} : Vec{px(64), px(40)};
    camera.set_area(area, world, {.most_scale = most_scale, .stretch = true, .margin = px(8)});
    camera.handle_mouse(canvas);
    const Selection& selection = frame.session.selection();
    const TreeViewport viewport{.corner = camera.to_world(area.min),
                                .scale = camera.scale(),
                                .size = area.size(),
                                .position = frame.position(),
                                .arrivals = frame.spoilers,
                                .marked = selection.node == no_node ? selection.place : nowhere,
                                .light = theme().light};

    const auto levels = viewport.visible(*tree);
    std::size_t count = 0;
    for (const auto level : levels) count += level.size();
    const bool detailed = count <= most_shapes && std::min(viewport.scale.x, viewport.scale.y) >= px(4);
    if (detailed) {
        const auto each_spot = [&](const auto& visit) {
            for (const auto level : levels) {
                for (const LaidOutNode& laid : level) {
                    if (viewport.shows(laid)) visit(laid);
                }
            }
        };
        each_spot([&](const LaidOutNode& laid) {
            canvas.line(on_screen(tree->spots[laid.parent]), on_screen(laid), theme().done, std::round(px(1)));
        });
        each_spot([&](const LaidOutNode& laid) { paint_node(canvas, *tree, viewport, laid, 0); });
    } else {
        raster_.draw(canvas, area.min, *tree, viewport);
    }
    paint_paths(canvas, frame, model, viewport, detailed);
    if (canvas.hovered && !canvas.dragging) pick(canvas, frame, viewport);
}

} // namespace searchlight::vault
