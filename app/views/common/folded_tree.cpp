#include "app/views/common/folded_tree.hpp"

#include <fmt/core.h>

#include <ranges>
#include <tuple>

#include "app/ui/plot.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::valves {
namespace {

using namespace ui;

Kind opening_of(const TreeNode& node) { return static_cast<Kind>(node.kind); }
bool is_cut(const TreeNode& node) { return opening_of(node) == Kind::cut || opening_of(node) == Kind::mirror; }

// "DD", "Elephant" or "Start".
std::string node_name(const ViewModel& model, const TreeNode& node) {
    if (opening_of(node) == Kind::begin) return "Start";
    if (opening_of(node) == Kind::hand_over) return agent_name(static_cast<int>(node.extra));
    return node.place == nowhere ? "Next" : model.name(node.place);
}

// With the node itself. Nodes are numbered as they open, so its subtree is the run of numbers that begins with it.
Node size_of(const SearchTree& tree, Node node) {
    if (is_cut(tree[node])) return 1;
    return tree[node].closed == never ? tree.size() - node : static_cast<Node>(tree[node].closing_extra);
}

// The node of the best plan so far, if the tree holds it and it is no secret.
Node best_node(const Frame& frame) {
    const Index& index = *frame.index;
    if (!frame.spoilers) return no_node;
    for (const BestSoFar& best : index.bests | std::views::reverse) {
        if (best.position > frame.position()) continue;
        const Node opened = index.tree.opened_by(best.position);
        if (opened > 0 && index.tree[opened - 1].value == best.best && !is_cut(index.tree[opened - 1]))
            return opened - 1;
    }
    return no_node;
}

// The node to which the tree is unfolded.
Node focus_of(const ViewModel& model, Node best) {
    const Frame& frame = model.frame;
    const Node selected = frame.session.selection().node;
    if (frame.rate == 0 && reached_node(frame, selected) != nullptr) return selected;
    if (model.step != nullptr && !model.state->stack.empty()) {
        if (reached_node(frame, model.step->node) != nullptr) return model.step->node;
        for (const StackEntry& entry : model.state->stack | std::views::reverse) {
            if (reached_node(frame, entry.node) != nullptr) return entry.node;
        }
    }
    return best == no_node ? 0 : best;
}

// The children of one node on the open path.
struct Column {
    Node open = no_node; // the one that the path goes through
    std::vector<Node> folded;
    float left = 0;
    float width = 0;
};

class Unfolding {
public:
    Unfolding(const ViewModel& model, const Canvas& canvas)
        : model_(model),
          canvas_(canvas),
          tree_(model.frame.index->tree),
          best_(best_node(model.frame)),
          focus_(focus_of(model, best_)) {
        const bool folding = model.step != nullptr && kind_of(*model.step) == Kind::back &&
                             model.step->node == focus_ && model.frame.session.selection().node != focus_;
        std::vector<Node> path;
        for (Node node = is_cut(tree_[focus_]) || folding ? tree_[focus_].parent : focus_; node != no_node;
             node = tree_[node].parent) {
            path.push_back(node);
        }
        std::ranges::reverse(path);
        columns_.push_back({.open = 0});
        for (std::size_t depth = 0; depth < path.size(); ++depth) {
            Column column{.open = depth + 1 < path.size() ? path[depth + 1] : no_node};
            const Node end = path[depth] + size_of(tree_, path[depth]);
            for (Node child = path[depth] + 1; child < end && reached_node(model.frame, child) != nullptr;
                 child += size_of(tree_, child)) {
                if (child != column.open) column.folded.push_back(child);
            }
            // Subtrees come before cuts, and the focus before all, so that it is in view.
            std::ranges::sort(column.folded, {},
                              [&](Node node) { return std::tuple(node != focus_, is_cut(tree_[node]), node); });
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
            if (column.open != 0)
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
    [[nodiscard]] bool holds_best(Node node) const { return best_ >= node && best_ - node < size_of(tree_, node); }

    void offer(Node node, Rect rect) {
        const Frame& frame = model_.frame;
        if (Recorder::active != nullptr) record_area(fmt::format("node {}", node), rect);
        if (canvas_.hovered && rect.contains(canvas_.mouse)) hovered_ = node;
        if (model_.step != nullptr && model_.step->node == node)
            canvas_.outline(rect, theme().current, px(1.6F), px(5));
        const Selection& selection = frame.session.selection();
        if (node == selection.node || node == hovered_ ||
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
        if (opening_of(entry) == Kind::open && model_.frame.spoilers) {
            room -= canvas_.text(inner.point(1, 0.5F), brief(entry.value), small(theme().text, align::right)).width();
        }
        canvas_.text(inner.point(0, 0.5F), elided(node_name(model_, entry), room, style), style);
        offer(node, rect);
    }

    void folded(Node node, Rect rect, bool roomy) {
        const TreeNode& entry = tree_[node];
        const Node size = size_of(tree_, node);
        const Colour colour = is_cut(entry) ? theme().cut : holds_best(node) ? theme().found : theme().done;
        const float half = px(3 + std::min(4.5F, 1.1F * std::log10(static_cast<float>(size)) + (size > 1 ? 1 : 0)));
        const Vec tip = rect.point(0, 0.5F) + Vec{px(1), 0};
        canvas_.triangle(tip, tip + Vec{half * 1.7F, -half}, tip + Vec{half * 1.7F, half}, colour);
        std::string note = roomy ? counted(size, "node") : abbreviated(size);
        if (is_cut(entry)) {
            note = roomy ? fmt::format("at most {}, best is {}", model_.figure(entry.value),
                                       model_.figure(entry.closing_best))
                         : "≤ " + brief(entry.value);
        }
        Rect inner = rect.inset(px(2), 0);
        inner.cut_left(px(14));
        const TextStyle style = small(theme().text, align::left);
        const TextStyle aside = small(is_cut(entry) ? theme().cut : theme().muted, align::left);
        const float room = inner.width() - measure(note, aside).x;
        const Rect name = canvas_.text(inner.point(0, 0.5F), elided(node_name(model_, entry), room, style), style);
        canvas_.text({std::max(name.max.x + px(3), inner.min.x + px(25)), inner.centre().y}, note, aside);
        offer(node, rect);
    }

    [[nodiscard]] std::string brief(std::int64_t score) const {
        return score < 100'000 || !model_.frame.spoilers ? model_.figure(score)
                                                         : abbreviated(static_cast<double>(score));
    }

    const ViewModel& model_;
    const Canvas& canvas_;
    const SearchTree& tree_;
    Node best_;
    Node focus_;
    Node hovered_ = no_node;
    std::vector<Column> columns_;
    Vec extent_;
};

} // namespace

std::string node_story(const ViewModel& model, const TreeNode& node) {
    if (is_cut(node)) {
        const auto move =
            node.place == nowhere ? "Handing over to the next agent" : "Opening " + model.name(node.place);
        return fmt::format("{} was cut: at most {}{}, best is {}.", move, model.figure(node.value),
                           opening_of(node) == Kind::mirror ? " with the larger share first" : "",
                           model.figure(node.closing_best));
    }
    std::string story = "The root.";
    if (opening_of(node) == Kind::open) {
        story = fmt::format("{} is opened with {} left, for a total of {}.", model.name(node.place),
                            counted(node.extra, "minute"), model.figure(node.value));
    } else if (opening_of(node) == Kind::hand_over) {
        story = fmt::format("The hand-over, with {} in hand.", model.figure(node.value));
    }
    if (node.closed == never || node.closed > model.frame.position())
        return story + " Its subtree is still being searched.";
    return fmt::format("{} Its subtree was finished in {}.", story, counted(node.closing_extra, "node"));
}

void TreeView::draw(const ViewModel& model, Rect area) {
    const Frame& frame = model.frame;
    if (reached_node(frame, 0) == nullptr)
        return say(Painter(), area, "The tree grows once the distances are known and the search begins.");
    const SearchTree& tree = frame.index->tree;
    Legend legend{{"Finished: its nodes", theme().done, Swatch::triangle},
                  {"Cut: its bound", theme().cut, Swatch::triangle}};
    if (frame.spoilers) legend.push_back({"Holds the best", theme().found, Swatch::triangle});
    if (tree.truncated()) legend.push_back({fmt::format("Only the first {} nodes are kept", grouped(tree.size())), 0});
    if (area.height() > px(110)) strip_legend(legend, area);

    const Canvas canvas("tree", area);
    Unfolding unfolding(model, canvas);
    const Rect inner = area.inset(px(16), px(6));
    const Vec most = unfolding.most_scroll(inner.size());
    if (followed_ != unfolding.focus()) scroll_ = {most.x, 0};
    followed_ = unfolding.focus();
    if (canvas.dragging || canvas.panning) scroll_ = scroll_ - ImGui::GetIO().MouseDelta;
    (most.x > 0 ? scroll_.x : scroll_.y) -= canvas.wheel * px(54);
    scroll_ = {std::clamp(scroll_.x, 0.0F, most.x), std::clamp(scroll_.y, 0.0F, most.y)};

    const Node hovered = unfolding.paint((inner.min - scroll_).rounded());
    if (hovered != no_node && !canvas.held) show_tooltip(node_story(model, tree[hovered]));
    if (canvas.clicked) frame.select({.node = hovered});
}

} // namespace searchlight::valves
