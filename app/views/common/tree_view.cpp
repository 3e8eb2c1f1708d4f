#include "app/views/common/tree_view.hpp"

#include <ranges>

#include "app/ui/widgets.hpp"

namespace searchlight::ui {

void TreeView::prepare(const Frame& frame) {
    if (frame.index == nullptr) return;
    layout_.get(frame.workers, {frame.search_revision, frame.index->tree.size(), frame.index->ended, frame.poster},
                [index = frame.algorithm_run.shared_index(), search = frame.algorithm_run.search(),
                 revision = frame.search_revision, poster = frame.poster](const auto& stop) {
                    return lay_out_tree(*index, search->info(), revision, poster, stop);
                });
}

const TreeLayout* TreeView::layout(const Frame& frame) const {
    const TreeLayout* latest = layout_.latest().get();
    return latest != nullptr && latest->revision == frame.search_revision && !latest->nodes.empty() ? latest : nullptr;
}

void TreeView::draw(const Frame& frame, const Marks& marks, Rect area) {
    prepare(frame);
    const bool whole = mode_ == Mode::whole || frame.poster;
    whole ? draw_whole(frame, marks, area) : draw_folded(frame, marks, area);
    if (frame.standalone || layout(frame) == nullptr || area.width() < px(260)) return;
    const Canvas toggle("Tree mode", area.cut_top(px(22)).cut_right(px(64)));
    toggle.text(toggle.area.inset(px(6), 0).point(1, 0.5F), whole ? "Fold" : "Unfold",
                small(toggle.hovered ? theme().text : theme().accent, align::right));
    if (toggle.hovered)
        show_tooltip(whole ? "Show one branch, with the other subtrees as triangles" : "Show every node at once");
    if (toggle.clicked) mode_ = whole ? Mode::folded : Mode::whole;
}

void TreeView::offer_tab(const Frame& frame, std::vector<Tab>& tabs, bool whole_in_picture) {
    // While a worker makes the next search there is no run, and the tab stays as it was.
    if (frame.run != nullptr) offered_ = frame.run->search().info().has_tree();
    if (!offered_) return;
    tabs.push_back({"Tree", [this, &frame, whole_in_picture](Rect area) {
                        whole_in_picture ? draw_folded(frame, frame.marks(), area) : draw(frame, frame.marks(), area);
                    }});
}

void TreeView::persist(const ViewStore& store) {
    camera_.persist(store, "tree");
    store.keep("tree.mode", mode_, Mode::whole, Mode::folded);
}

Node best_node(const Frame& frame) {
    const Index* index = frame.spoilers.allow(frame.index);
    if (index == nullptr) return no_node;
    for (const BestSoFar& best : index->bests | std::views::reverse) {
        const Node opened = best.position <= frame.position() ? index->tree.opened_by(best.position) : 0;
        if (opened == 0) continue;
        const TreeNode& node = index->tree[opened - 1];
        if (node.value == best.best && frame.run->search().info().kinds[node.kind].role != Role::cut) return opened - 1;
    }
    return no_node;
}

std::string node_name(const Frame& frame, Node number) {
    const TreeNode& node = frame.index->tree[number];
    if (frame.hides_branches() && node.parent != no_node) return "?";
    if (std::string own = frame.run->search().node_name(node); !own.empty()) return own;
    return node.place < frame.places.count ? frame.as_written(frame.places.label(node.place))
           : node.parent == no_node        ? "Start"
                                           : "";
}

std::string describe_node(const Frame& frame, Node number) {
    const Search& search = frame.run->search();
    Sentence sentence = search.describe_node(frame.index->tree, number, frame.position());
    if (sentence.full.empty()) {
        const TreeNode& node = frame.index->tree[number];
        const KindInfo& kind = search.info().kinds[node.kind];
        sentence = fmt::format("Step {}: {} {}", grouped(node.opened), kind.name, node_name(frame, number));
        if (!kind.value.empty()) sentence = compose("{}, {} {}", sentence, kind.value, short_secret(node.value));
    }
    return frame.spoilers.text(sentence);
}

} // namespace searchlight::ui
