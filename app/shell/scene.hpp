#pragma once

#include "app/ui/view.hpp"

namespace searchlight::shell {

using namespace ui;

// Two algorithms are told apart by a solid and a dashed line, since the pictures need the colours.
inline Swatch side_swatch(std::size_t side) { return side == 0 ? Swatch::line : Swatch::dashes; }

// A model with a view for each of its runs. The window, an export and each thumbnail have one.
class Scene {
public:
    // See Frame::standalone and Frame::poster.
    enum class Use { window, standalone, poster };

    Scene(Model& shown, ViewFactory factory, Use use = Use::window)
        : model(shown), factory_(std::move(factory)), use_(use) {}

    // Makes the changes that were asked for, between frames, and then lets the views catch up.
    void refresh();
    // Refreshes until no background work is left. Gives the cause if some of it failed.
    Result<void> settle();
    // Draws the picture, or two side by side with their names and sentences.
    void pictures(Rect area, const std::function<void(Frame&)>& adjust = {});

    [[nodiscard]] Rect picture_area(Rect area, std::size_t side) const;
    void set_use(Use use) { use_ = use; }
    void later(std::function<void()> action) { actions_.push_back(std::move(action)); }
    [[nodiscard]] Frame frame(std::size_t side = 0);
    [[nodiscard]] View& view(std::size_t side = 0) const { return *views_[side]; }
    [[nodiscard]] std::size_t sides() const { return views_.size(); }
    [[nodiscard]] ViewState view_state() const;
    [[nodiscard]] const ViewFactory& factory() const { return factory_; }

    Model& model;

private:
    ViewFactory factory_;
    Use use_;
    std::vector<std::unique_ptr<View>> views_;
    bool shows_any_search_ = false; // the first view is not the puzzle's own
    std::uint64_t document_number_ = 0;
    Actions actions_;
};

} // namespace searchlight::shell
