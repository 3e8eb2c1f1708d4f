// What a view is given to draw, and how it asks for changes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/model/model.hpp"
#include "app/model/spoilers.hpp"

namespace searchlight::ui {

// Changes that were asked for while a frame was drawn. They are made after it, so one frame shows one state.
using Actions = std::vector<std::function<void()>>;

// What one frame shows of one algorithm's run. Its references last for the frame; a job must capture copies.
class Frame {
public:
    Frame(Model& model, std::size_t side_number, Actions& actions);

    const Session& session; // for what the rest leaves out
    Workers& workers;
    const std::shared_ptr<SharedResults>& shared;
    const InputPtr& input;
    const Task& task;
    const Places& places;
    Mode mode;
    const Selection& selection;
    const std::vector<Place>& moves; // made by hand
    // Keys for what is derived from the input and the task, and from the search as well.
    std::uint64_t revision;
    std::uint64_t search_revision;
    Spoilers spoilers;

    // The side is 1 on the right of a comparison. A selected node is numbered as in side 0's tree.
    std::size_t side;
    const AlgorithmRun& algorithm_run;
    // Both are null for a moment after each change, while a worker makes the search.
    const Run* run;
    const Index* index;
    // Null unless the search is the user's events.
    const events::CheckedLog* log;
    // A false claim at this step, or at the end what was never claimed. Its witness is the `evidence`.
    const Discrepancy* discrepancy = nullptr;
    // Draw the whole solved picture with the best highlighted, rather than the search's current step.
    bool solved;
    // On the solved picture, from 0 to 1 through the result's animation.
    std::optional<float> result_progress;
    // From 0 to 1 while gliding from the previous step to the current one.
    float ease;
    // The rate is in steps a second, and 0 when paused.
    double rate;
    // In seconds, on any clock. A frame that follows no other has none, and its camera does not glide.
    std::optional<double> now;
    // None unless playback is paced.
    std::optional<double> seconds_in_phase;
    // The witness of the chosen mistake, or the checked work, and its sentence.
    const Evidence* evidence = nullptr;
    Sentence evidence_caption;
    // An export or a thumbnail: there are no tabs beside the picture, no mouse and no controls.
    bool standalone = false;
    // An export for a feed: one subject fills the picture, with next to no words.
    bool poster = false;
    // Those of View::Traits::export_views that an export was asked for; empty for the usual ones.
    std::span<const std::string> views;

    [[nodiscard]] bool asks_for(std::string_view view) const { return std::ranges::count(views, view) > 0; }
    [[nodiscard]] bool allows(std::string_view view) const { return views.empty() || asks_for(view); }

    // Drops the discrepancy, at a rate at which it would only flash.
    void hide_discrepancy();

    // The fast solver's solution is null while it works, and while spoilers are hidden.
    [[nodiscard]] const Solution* solution(int part = 0) const { return spoilers.allow(secret_solution(part)); }
    // Gives the solution even if it is hidden, to compare with and never to show. Part 0 means the task's part.
    [[nodiscard]] const Solution* secret_solution(int part = 0) const {
        return session.answers.of(part > 0 ? part : task.part);
    }

    // Steps pass too fast to follow, so marks on a single step would flash.
    [[nodiscard]] bool too_fast() const { return rate > 40; }
    // Each step stays long enough for its sentence and its numbers to be read.
    [[nodiscard]] bool readable() const { return rate <= 6; }
    // Null unless the search is a log that names states.
    [[nodiscard]] const events::StateGraph* states() const {
        return log != nullptr && log->names_states() ? &*log->graph : nullptr;
    }
    // Whether the search has no map or graph of the puzzle's to be drawn on, so that its states are the picture.
    [[nodiscard]] bool is_off_map() const {
        return places.count == 0 ||
               (states() != nullptr && mode == Mode::watch && !states()->search_at(position()).is_on_map);
    }
    // Null unless the discrepancy is one.
    [[nodiscard]] const events::Contradiction* contradiction() const {
        return discrepancy != nullptr && log != nullptr ? log->contradiction_at(position() - 1) : nullptr;
    }
    [[nodiscard]] bool is_compared() const { return session.playback.runs().size() > 1; }
    // The steps taken, for filtering the tree and tables; `never` on the solved picture.
    [[nodiscard]] std::int64_t position() const { return solved ? never : run->position(); }
    [[nodiscard]] bool hides_step() const { return !solved && spoilers.hides_step(*run); }
    [[nodiscard]] bool hides_branches() const {
        return run != nullptr && spoilers.hides_branches(run->search().info());
    }
    // Null unless there is a single step to mark.
    [[nodiscard]] const Step* step() const {
        return solved || too_fast() || run->position() == 0 || hides_step() ? nullptr : &run->step();
    }
    // On the solved picture, the marks are those of the search's end.
    [[nodiscard]] Marks marks() const;
    // Gives the state for a puzzle's own panels, or null if the search has another type of state.
    template <class T>
    [[nodiscard]] const T* state() const {
        return run != nullptr ? run->state().as<T>() : nullptr;
    }
    // Null unless the search has reached the node by now.
    [[nodiscard]] const TreeNode* node(Node number) const;
    [[nodiscard]] bool shows(Node number) const {
        return node(number) != nullptr && !spoilers.hides(*node(number), run->search().info());
    }
    // The places from the root to the selected node; empty if there is none to show.
    [[nodiscard]] std::vector<Place> selected_branch() const;

    // Our own words, with each "(x, y)" as the log on show writes its cells. The log's sentences already are.
    [[nodiscard]] std::string as_written(std::string words) const;

    void select(const Selection& chosen) const;
    void select_node(Node number) const;
    // These tell the user if they are refused. With `merge`, undo takes the change back together with the last.
    void edit(InputPtr edited, bool merge = false) const;
    void set_parameter(std::string_view name, Value value, bool merge = false) const;
    void notify(std::string text, bool problem = false) const;
    // Asks for any other change: act([](Session& open) { open.playback.animate_result(); }).
    void act(std::function<void(Session&)> change) const;

private:
    Model& model_;
    Actions& actions_;
    CellNotation notation_;
    const Marks* witness_marks_ = nullptr;
};

} // namespace searchlight::ui
