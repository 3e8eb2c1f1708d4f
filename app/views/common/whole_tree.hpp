// The whole search tree, with depth across, which zooms down to single labelled nodes.
#pragma once

#include "app/views/common/tree_raster.hpp"
#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

class TreeView {
public:
    void prepare(const ui::Stage& stage);
    void draw(const ui::Stage& stage, const Subject& subject, ui::Rect area);
    // Of this search, as far as it has been indexed; null until there is one.
    [[nodiscard]] const TreeLayout* layout(const ui::Stage& stage) const;

    ui::Camera camera;

private:
    using Spot = TreeLayout::Spot;

    [[nodiscard]] ui::Vec on_screen(const Spot& spot) const;
    [[nodiscard]] float node_radius() const;
    void draw_nodes(const ui::Stage& stage, const Subject& subject, ui::Rect area);
    void paint_axis(const ui::Painter& painter, ui::Rect strip, std::size_t levels) const;
    void paint_node(const ui::Painter& painter, const TreeLayout& tree, const TreeSight& sight, const Spot& spot,
                    ui::Colour on_path) const;
    void paint_route(const ui::Painter& painter, std::span<const Spot* const> chain, ui::Colour colour) const;
    void paint_paths(const ui::Canvas& canvas, const ui::Stage& stage, const Subject& subject, const TreeSight& sight,
                     bool detailed);
    void pick(const ui::Canvas& canvas, const ui::Stage& stage, const TreeSight& sight) const;

    struct Version {
        std::uint64_t search;
        Node nodes;
        bool ended;
        bool operator==(const Version&) const = default;
    };
    Derived<Version, TreeLayout> layout_;
    TreeRaster raster_;
    std::optional<ui::Vec> followed_; // the node that the camera last kept in view
};

} // namespace searchlight::vault
