// The contract of a puzzle's view: a function from a Frame to a picture, which asks for changes and makes none.
#pragma once

#include "app/model/model.hpp"
#include "app/ui/canvas.hpp"
#include "app/ui/input.hpp"
#include "app/ui/legend.hpp"

namespace searchlight::ui {

// Changes that were asked for while a frame was drawn. They are made after it, so one frame shows one state.
using Actions = std::vector<std::function<void()>>;

// What one frame shows of one lane. Its pointers last for the frame; a job must capture the shared ones.
class Frame {
public:
    Frame(Model& model, std::size_t side, Actions& actions);

    const Session& session;
    const AlgorithmRun& algorithm_run;
    Workers& workers;

    // The fast solver's; null while it works.
    const Solution* solution;
    // Both are null for a moment after each change, while a worker makes the search.
    const Run* run;
    const Index* index;

    // Draw the whole solved picture with the best highlighted, rather than the search's current step.
    bool solved;
    // On the solved picture, from 0 to 1 through the result's animation.
    std::optional<float> result_progress;
    // From 0 to 1 while gliding from lane.previous() to the current step.
    float ease;
    // Steps a second; 0 when paused.
    double rate;
    // False hides the answers and the best routes.
    bool spoilers;
    // The witness of the chosen mistake, or the checked work; null if there is none.
    const Evidence* evidence = nullptr;
    // An export or a thumbnail: the picture stands alone, with no tabs beside it, no mouse and no controls.
    bool standalone = false;

    // Steps pass too fast to follow, so marks on a single step would flash.
    [[nodiscard]] bool too_fast() const { return rate > 40; }
    // The steps taken, for filtering the tree and tables; `never` on the solved picture.
    [[nodiscard]] std::int64_t position() const { return solved ? never : run->position(); }

    void select(const Selection& selection) const;
    // These tell the user if they are refused. With `merge`, undo takes the change back together with the last.
    void edit(InputPtr input, bool merge = false) const;
    void set_parameter(std::string_view name, Value value, bool merge = false) const;
    void notify(std::string text, bool problem = false) const;
    // Anything else: act([](Session& s) { s.playback.animate_result(); }).
    void act(std::function<void(Session&)> change) const;

private:
    Model& model_;
    Actions& actions_;
};

// What a view is called on to do. Drawing functions run inside an ImGui window, which flows from the top.
class View {
public:
    virtual ~View() = default;

    // Starts and collects background work. Runs before a frame is drawn, and again after its changes are made.
    virtual void prepare(const Frame& /*frame*/) {}
    // The puzzle, large.
    virtual void picture(const Frame& frame, Rect area) = 0;
    [[nodiscard]] virtual Legend legend(const Frame& frame) const = 0;
    // Replaces the step's sentence: on the solved picture, in the tour, and when playing or editing.
    [[nodiscard]] virtual std::string caption(const Frame& /*frame*/) const { return {}; }

    // The views under the picture. A tab's window does not scroll.
    [[nodiscard]] virtual std::vector<std::string_view> tabs(const Frame& /*frame*/) const { return {}; }
    virtual void tab(const Frame& /*frame*/, std::string_view /*name*/, Rect /*area*/) {}
    // Switches for what the picture shows.
    virtual void layers(const Frame& /*frame*/) {}
    // The sum or reason of what is selected, or else a hint on how to select.
    virtual void selection(const Frame& /*frame*/) {}
    // The side panel in the modes `play` and `edit`.
    virtual void tools(const Frame& /*frame*/) {}
    // Offered each key before the command table; true if it took it.
    virtual bool key(const Frame& /*frame*/, Chord /*chord*/) { return false; }

    [[nodiscard]] virtual bool playable_by_hand() const { return false; }
    // Its exports look best square, rather than wide.
    [[nodiscard]] virtual bool square() const { return false; }
    // What the result's animation is called: "Race it".
    [[nodiscard]] virtual std::string_view result_animation_name() const { return "Play the result"; }
    // The picture moves by itself, or is still arriving, so more frames are needed.
    [[nodiscard]] virtual bool animating() const { return false; }
    // Where the last frame drew a place.
    [[nodiscard]] virtual std::optional<Vec> locate(Place /*place*/) const { return std::nullopt; }
    // The cheats that the table would list, and the like, as CSV; null if the puzzle has no table.
    [[nodiscard]] virtual FileWork table_writer(const Frame& /*frame*/, const std::filesystem::path& /*path*/) const {
        return nullptr;
    }
    [[nodiscard]] virtual bool has_table() const { return false; }

    virtual void fit() {}
    // Cameras, layers and dragged nodes, for workspaces and exports. Restoring comes before the first frame.
    virtual void save(ViewState& /*state*/) const {}
    virtual void restore(const ViewState& /*state*/) {}
};

// Never null: a puzzle without a view of its own gets a plain one.
using ViewFactory = std::function<std::unique_ptr<View>(const Puzzle&)>;

} // namespace searchlight::ui
