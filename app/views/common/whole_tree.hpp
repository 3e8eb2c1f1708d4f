// The whole search tree, with depth across, which zooms down to single labelled nodes.
#pragma once

#include "app/views/common/tree_raster.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

class TreeView {
public:
    void prepare(const ui::Frame& frame);
    void draw(const ui::Frame& frame, const ViewModel& model, ui::Rect area);
    // Of this search, as far as it has been indexed; null until there is one.
    [[nodiscard]] const TreeLayout* layout(const ui::Frame& frame) const;

    ui::Camera camera;

private:
    using LaidOutNode = TreeLayout::LaidOutNode;

    [[nodiscard]] ui::Vec on_screen(const LaidOutNode& laid) const;
    [[nodiscard]] float node_radius() const;
    void draw_nodes(const ui::Frame& frame, const ViewModel& model, ui::Rect area);
    void paint_axis(const ui::Painter& painter, ui::Rect strip, std::size_t levels) const;
    void paint_node(const ui::Painter& painter, const TreeLayout& tree, const TreeViewport& viewport,
                    const LaidOutNode& laid, ui::Colour on_path) const;
    void paint_route(const ui::Painter& painter, std::span<const LaidOutNode* const> chain, ui::Colour colour) const;
    void paint_paths(const ui::Canvas& canvas, const ui::Frame& frame, const ViewModel& model,
                     const TreeViewport& viewport, bool detailed);
    void pick(const ui::Canvas& canvas, const ui::Frame& frame, const TreeViewport& viewport) const;

    struct Version {
        std::uint64_t search;
        Node nodes;
        bool ended;
        bool operator==(const Version&) const = default;
    };
    AsyncValue<Version, TreeLayout> layout_;
    TreeRaster raster_;
    std::optional<ui::Vec> followed_; // the node that the camera last kept in view
};

} // namespace searchlight::vault
