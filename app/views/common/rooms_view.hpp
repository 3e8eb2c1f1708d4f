// The grid of rooms, with the subject's path and the doors that its hash opens.
#pragma once

#include "app/views/vault/view_model.hpp"

namespace searchlight::vault {

class RoomsView {
public:
    // Gives the room that was clicked, if any.
    std::optional<Place> draw(const ui::Frame& frame, const ViewModel& model, const Choices& choices, ui::Rect area);
    [[nodiscard]] std::optional<ui::Vec> locate(Place room) const;

    ui::Camera camera;

private:
    [[nodiscard]] ui::Rect box(Place room) const;
    void paint_floor(const ui::Painter& painter, const ViewModel& model, bool heat) const;
    void paint_labels(const ui::Painter& painter, const ViewModel& model, bool heat) const;
    void paint_paths(const ui::Painter& painter, const ui::Frame& frame, const ViewModel& model, bool numbers) const;
    void paint_doors(const ui::Painter& painter, const ViewModel& model) const;

    Rooms grid_{0, 0}; // of the last frame
};

// Whether the heat layer has anything to show.
bool shows_heat(const ui::Frame& frame, const ViewModel& model, const Choices& choices);

} // namespace searchlight::vault
