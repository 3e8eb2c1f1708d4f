// The tree of any search whose steps open and close nodes.
#pragma once

#include "app/ui/view.hpp"
#include "app/views/common/tree_raster.hpp"

namespace searchlight::ui {

class TreeView {
public:
    // Whole: every node at once, with depth across, zooming down to single labelled nodes.
    // Folded: one branch lies open along the top, and every other subtree hangs under it as a triangle.
    enum class Mode { whole, folded };

    explicit TreeView(Mode mode, std::string_view while_empty = "The tree grows once the search begins.")
        : mode_(mode), while_empty_(while_empty) {}

    // Starts laying the tree out on a worker. `draw` calls it, but `draw_whole` does not.
    void prepare(const Frame& frame);
    void draw(const Frame& frame, const Marks& marks, Rect area);
    // Draws the whole tree, even if the mode is `folded`.
    void draw_whole(const Frame& frame, const Marks& marks, Rect area);
    // Adds a tab, if the search has a tree. It is folded if the picture shows the tree whole.
    void offer_tab(const Frame& frame, std::vector<Tab>& tabs, bool whole_in_picture = false);
    // The layout of as much of this search as has been indexed. Null until there is one.
    [[nodiscard]] const TreeLayout* layout(const Frame& frame) const;
    void fit() { camera_.fit(); }
    void persist(const ViewStore& store);

private:
    void move_camera(const Frame& frame, const Canvas& canvas, const TreeLayout& tree);
    void draw_folded(const Frame& frame, const Marks& marks, Rect area);

    Mode mode_;
    bool offered_ = false;
    std::string_view while_empty_;
    AsyncValue<std::tuple<std::uint64_t, Node, bool, bool>, TreeLayout> layout_;
    Camera camera_;
    TreeRaster raster_;
    std::optional<Vec> followed_point_; // the point that the camera last kept in view
    Vec scroll_;
    Node followed_node_ = no_node; // the node that the folded tree last scrolled to
};

// The node of the best so far, if the tree holds it and it may be shown.
Node best_node(const Frame& frame);
std::string node_name(const Frame& frame, Node number);
std::string describe_node(const Frame& frame, Node number);

} // namespace searchlight::ui
