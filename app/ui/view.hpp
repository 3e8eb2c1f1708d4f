// The contract of a puzzle's view: a function from a Frame to a picture, which asks for changes and makes none.
#pragma once

#include <filesystem>
#include <memory>

#include "app/ui/camera.hpp"
#include "app/ui/frame.hpp"
#include "app/ui/input.hpp"
#include "app/ui/legend.hpp"
#include "app/ui/shapes.hpp"

namespace searchlight::ui {

// A view in the side column. Its window does not scroll.
struct Tab {
    std::string_view name;
    std::function<void(Rect)> draw; // lasts for the frame
};

// A piece of the picture that an export may include or leave out.
struct ExportView {
    std::string_view name; // for `render --views`
    std::string_view label;
};

// The one number on a poster, and what it counts.
struct Counter {
    std::string number;
    std::string noun;
};

// Drawing functions run inside an ImGui window, which flows from the top.
class View {
public:
    struct Traits {
        bool playable_by_hand = false;
        bool has_table = false;               // for table_writer
        int poster_part = 1;                  // whose search makes the better poster
        std::string_view result_animation;    // "Race it"; empty if it has none
        std::vector<ExportView> export_views; // empty if the picture is one piece
    };

    explicit View(const Traits& its_traits) : traits(its_traits) {}
    virtual ~View() = default;

    const Traits traits;

    // Starts and collects background work. Runs before a frame is drawn, and again after its changes are made.
    virtual void prepare(const Frame& frame) = 0;
    // Draws the puzzle, large.
    virtual void picture(const Frame& frame, Rect area) = 0;
    [[nodiscard]] virtual Legend legend(const Frame& frame) const = 0;
    // Replaces the step's sentence: on the solved picture, in the result's animation, and when playing or editing.
    [[nodiscard]] virtual Sentence caption(const Frame& /*frame*/) const { return {}; }
    // Replaces the work done, on a poster. It must give no spoiler away.
    [[nodiscard]] virtual Counter counter(const Frame& /*frame*/) const { return {}; }
    // What has no room in the picture may be a tab.
    virtual std::vector<Tab> tabs(const Frame& /*frame*/, Rect /*picture*/) { return {}; }
    // Draws the switches for what the picture shows.
    virtual void layers(const Frame& /*frame*/) {}
    // Draws the sum or reason of what is selected, or else a hint on how to select.
    virtual void selection(const Frame& frame) = 0;
    // Draws the side panel in the modes `play` and `edit`.
    virtual void tools(const Frame& /*frame*/) {}
    // The view is offered each key before the command table, and gives true if it takes it.
    virtual bool key(const Frame& /*frame*/, Chord /*chord*/) { return false; }
    // Where the last frame drew a place.
    [[nodiscard]] virtual std::optional<Vec> locate(Place place) const = 0;
    // Writes its table as CSV.
    [[nodiscard]] virtual FileWriter table_writer(const Frame& /*frame*/, const std::filesystem::path& /*path*/) const {
        return nullptr;
    }
    virtual void fit() = 0;
    // Cameras, layers and dragged places, for workspaces and exports. Restoring comes before the first frame.
    virtual void persist(const ViewStore& store) = 0;
};

using ViewFactory = std::function<std::unique_ptr<View>(const Puzzle&)>;

} // namespace searchlight::ui
