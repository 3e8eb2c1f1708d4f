// The tree view's folded mode.
#include <fmt/format.h>

#include <tuple>

#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/tree_view.hpp"

namespace searchlight::ui {
namespace {

// The node to which the tree is unfolded.
Node focus_of(const Frame& frame, const TreeLayout& tree, Node in_hand, Node best) {
    const auto shown = [&](Node node) { return node < tree.nodes.size() && frame.shows(node); };
    if (frame.rate == 0 && frame.side == 0 && shown(frame.selection.node)) return frame.selection.node;
    if (frame.step() == nullptr || in_hand == no_node) return shown(best) ? best : 0;
    if (in_hand < tree.nodes.size()) return shown(in_hand) ? in_hand : 0;
    // The tree is truncated before this node, so the last kept node that is still open stands in for it.
    const LaidOutNode* node = &tree[tree.nodes.size() - 1];
    while (node->depth > 0 && frame.index->tree[node->number].closed <= frame.position())
        node = &tree.nodes[node->parent];
    return node->number;
}

// The children of one node on the open path.
struct Column {
    Node open = no_node; // the one that the path goes through
    std::vector<Node> folded;
    float left = 0;
    float width = 0;
};

class FoldedTree {
public:
    FoldedTree(const Frame& frame, const Canvas& canvas, const TreeLayout& layout, Node in_hand)
        : frame_(frame),
          canvas_(canvas),
          info_(frame.run->search().info()),
          tree_(frame.index->tree),
          layout_(layout),
          best_(layout.branch_to(best_node(frame))),
          focus_(focus_of(frame, layout, in_hand, best_.empty() ? no_node : best_.back()->number)) {
        const Step* step = frame.step();
        const bool folding = step != nullptr && info_.kinds[step->kind].tree == TreeAction::close &&
                             step->node == focus_ && frame.selection.node != focus_;
        Branch path = layout.branch_to(focus_);
        if (path.size() > 1 && (is_cut(focus_) || folding)) path.pop_back();
        columns_.push_back({.open = path[0]->number});
        for (std::size_t depth = 0; depth < path.size(); ++depth) {
            Column column{.open = depth + 1 < path.size() ? path[depth + 1]->number : no_node};
            for (const LaidOutNode& child : layout.children(*path[depth])) {
                if (child.number != column.open && frame.shows(child.number)) column.folded.push_back(child.number);
            }
            // The focus comes first, so that it is in view. Subtrees follow, and then cuts.
            std::ranges::sort(column.folded, {},
                              [&](Node node) { return std::tuple(node != focus_, is_cut(node), node); });
            if (column.open != no_node || !column.folded.empty()) columns_.push_back(std::move(column));
        }
        for (Column& column : columns_) {
            column.left = extent_.x;
            column.width = px(&column == columns_.data() ? 62 : column.open == no_node ? 250 : 108);
            extent_ = {extent_.x + column.width, std::max(extent_.y, row_top(column.folded.size()))};
        }
    }

    [[nodiscard]] Node focus() const { return focus_; }
    // How far it can scroll in this room. The farthest is to the edge of a column, so that none is cut in half.
    [[nodiscard]] Vec most_scroll(Vec room) const {
        const auto first = std::ranges::lower_bound(columns_, extent_.x - room.x, {}, &Column::left);
        return {(first == columns_.end() ? columns_.back() : *first).left, std::max(extent_.y - room.y, 0.0F)};
    }

    // Gives the node under the mouse.
    Node paint(Vec corner) {
        for (const Column& column : columns_) {
            const Vec origin = corner + Vec{column.left, 0};
            if (origin.x > canvas_.area.max.x || origin.x + column.width < canvas_.area.min.x) continue;
            const float spine = origin.y + px(10);
            const Colour wire = mix(theme().border, theme().done, 0.5F);
            if (!column.folded.empty()) {
                canvas_.line({origin.x - px(7), spine},
                             {origin.x - px(7), origin.y + row_top(column.folded.size()) - px(8)}, wire);
            }
            if (&column != columns_.data())
                canvas_.line({origin.x - px(14), spine}, {origin.x - px(column.open == no_node ? 7 : 0), spine},
                             theme().done, px(2));
            if (column.open != no_node) unfolded(column.open, Rect::at(origin, {column.width - px(14), px(20)}));
            for (std::size_t i = 0; i < column.folded.size(); ++i) {
                const Rect rect = Rect::at(origin + Vec{0, row_top(i)}, {column.width - px(10), px(16)});
                if (!rect.overlaps(canvas_.area)) continue;
                canvas_.line(rect.point(0, 0.5F) - Vec{px(7), 0}, rect.point(0, 0.5F), wire);
                folded(column.folded[i], rect, column.open == no_node);
            }
        }
        return hovered_;
    }

private:
    static float row_top(std::size_t row) { return px(24) + px(16) * static_cast<float>(row); }
    [[nodiscard]] const KindInfo& kind_of(Node node) const { return info_.kinds[tree_[node].kind]; }
    [[nodiscard]] bool is_cut(Node node) const { return kind_of(node).role == Role::cut; }
    [[nodiscard]] bool holds_best(Node node) const {
        return tree_[node].depth < best_.size() && best_[tree_[node].depth]->number == node;
    }

    void outline_and_hit_test(Node node, Rect rect) {
        if (is_gui_recorded()) record_area(fmt::format("node {}", node), rect);
        if (canvas_.hovered && rect.contains(canvas_.mouse)) hovered_ = node;
        if (frame_.step() != nullptr && frame_.step()->node == node)
            canvas_.outline(rect, theme().current, px(1.6F), px(5));
        const Selection& selection = frame_.selection;
        if ((frame_.side == 0 && node == selection.node) || node == hovered_ ||
            (selection.place != nowhere && selection.place == tree_[node].place)) {
            canvas_.outline(rect, node == hovered_ ? theme().muted : theme().text, px(1.4F), px(5));
        }
    }

    void unfolded(Node node, Rect rect) {
        const TreeNode& entry = tree_[node];
        const Colour colour = holds_best(node) ? mix(theme().panel, theme().found, 0.4F) : theme().raised;
        canvas_.fill(rect, colour, px(5));
        const TextStyle style = small(theme().text, align::left, Face::strong);
        const Rect inner = rect.inset(px(6), 0);
        float room = inner.width();
        if (kind_of(node).role == Role::current && !kind_of(node).value.empty() && !frame_.spoilers.hidden()) {
            room -= canvas_.text(inner.point(1, 0.5F), brief(entry.value), small(theme().text, align::right)).width();
        }
        canvas_.text(inner.point(0, 0.5F), elided(node_name(frame_, node), room, style), style);
        outline_and_hit_test(node, rect);
    }

    void folded(Node node, Rect rect, bool roomy) {
        const TreeNode& entry = tree_[node];
        const Node size = layout_[node].size;
        const Colour colour = is_cut(node) ? theme().cut : holds_best(node) ? theme().found : theme().done;
        const float half = px(3 + std::min(4.5F, 1.1F * std::log10(static_cast<float>(size)) + (size > 1 ? 1 : 0)));
        const Vec tip = rect.point(0, 0.5F) + Vec{px(1), 0};
        canvas_.triangle(tip, tip + Vec{half * 1.7F, -half}, tip + Vec{half * 1.7F, half}, colour);
        std::string note = roomy ? counted(size, "node") : abbreviated(size);
        if (is_cut(node) && (kind_of(node).value == "bound" || kind_of(node).extra == "bound")) {
            const std::int64_t bound = kind_of(node).value == "bound" ? entry.value : entry.extra;
            const bool most = info_.aim == Aim::most;
            note = roomy ? frame_.spoilers.text(compose("at {} {}, best is {}", most ? "most" : "least",
                                                        short_secret(bound), short_secret(entry.closing_best)))
                         : (most ? "≤ " : "≥ ") + brief(bound);
        }
        Rect inner = rect.inset(px(2), 0);
        inner.cut_left(px(14));
        const TextStyle style = small(theme().text, align::left);
        const TextStyle aside = small(is_cut(node) ? theme().cut : theme().muted, align::left);
        const float room = inner.width() - measure(note, aside).x;
        const Rect name = canvas_.text(inner.point(0, 0.5F), elided(node_name(frame_, node), room, style), style);
        canvas_.text({std::max(name.max.x + px(3), inner.min.x + px(25)), inner.centre().y}, note, aside);
        outline_and_hit_test(node, rect);
    }

    [[nodiscard]] std::string brief(std::int64_t score) const {
        return frame_.spoilers.text(
            secret(score < 100'000 ? grouped(score) : abbreviated(static_cast<double>(score)), "?"));
    }

    const Frame& frame_;
    const Canvas& canvas_;
    const SearchInfo& info_;
    const SearchTree& tree_;
    const TreeLayout& layout_;
    Branch best_;
    Node focus_;
    Node hovered_ = no_node;
    std::vector<Column> columns_;
    Vec extent_;
};

} // namespace

void TreeView::draw_folded(const Frame& frame, const Marks& marks, Rect area) {
    if (frame.node(0) == nullptr) return say(area, while_empty_);
    if (layout(frame) == nullptr) return;
    const SearchTree& tree = frame.index->tree;
    Legend legend{{"Finished: its nodes", theme().done, Swatch::triangle},
                  {"Cut: its bound", theme().cut, Swatch::triangle}};
    if (!frame.spoilers.hidden()) legend.push_back({"Holds the best", theme().found, Swatch::triangle});
    if (tree.truncated()) legend.push_back({fmt::format("Only the first {} nodes are kept", grouped(tree.size())), 0});
    if (area.height() > px(110)) strip_legend(legend, area);

    const Canvas canvas("tree", area);
    FoldedTree picture(frame, canvas, *layout(frame),
                       frame.step() != nullptr && marks.node == no_node ? frame.step()->node : marks.node);
    const Rect inner = area.inset(px(16), px(6));
    const Vec most = picture.most_scroll(inner.size());
    if (followed_node_ != picture.focus()) scroll_ = {most.x, 0};
    followed_node_ = picture.focus();
    if (canvas.dragging || canvas.panning) scroll_ = scroll_ - ImGui::GetIO().MouseDelta;
    (most.x > 0 ? scroll_.x : scroll_.y) -= canvas.wheel * px(54);
    scroll_ = {std::clamp(scroll_.x, 0.0F, most.x), std::clamp(scroll_.y, 0.0F, most.y)};

    const Node hovered = picture.paint((inner.min - scroll_).rounded());
    if (hovered != no_node && !canvas.held) show_tooltip(describe_node(frame, hovered));
    if (canvas.clicked)
        frame.side == 0 || hovered == no_node ? frame.select({.node = hovered}) : frame.select_node(hovered);
}

} // namespace searchlight::ui
