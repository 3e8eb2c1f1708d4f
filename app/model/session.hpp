#pragma once

#include "app/model/algorithm_table.hpp"
#include "app/model/answers.hpp"
#include "app/model/document.hpp"
#include "app/model/history.hpp"
#include "app/model/lesson/prediction.hpp"
#include "app/model/own_solver/diagnoser.hpp"

namespace searchlight {

enum class Mode { watch, test, diagnose, check, play, edit };

// One open input and everything that follows from it. Any change drops what no longer belongs at once.
class Session {
public:
    // Revisions count on from `last_revision`, so that none is used by two sessions.
    Session(Workers& workers, const Document& document, const SearchBudget& budget, std::uint64_t& last_revision,
            std::shared_ptr<const events::LiveLog> log = nullptr);

    void update(double now, Clock::time_point deadline);
    // Stops every search where it is, keeping its bound.
    void stop_work();
    [[nodiscard]] bool working() const;

    void set_part(int part);
    // These refuse what the puzzle cannot do, and then change nothing.
    Result<void> set_algorithm(std::string_view name);
    Result<void> set_compared(std::string_view name);
    // The user's events take the algorithm's place while they are shown.
    void set_log(std::shared_ptr<const events::LiveLog> log);
    void set_shows_log(bool shown);
    // Takes on the part and the parameters of a trace when it arrives. One of another input is refused, and put away.
    Result<void> follow_trace();
    void set_read_options(const events::ReadOptions& options);
    // With `merge`, a change continues the last one, as a drag does, and is undone with it.
    Result<void> set_parameter(std::string_view name, const Value& value, bool merge = false);
    Result<void> edit(InputPtr input, bool merge = false);
    void reset_parameters();
    // Playing by hand has a history of its own, which undo follows in that mode.
    void set_moves(std::vector<Place> moves) { moves_.change(std::move(moves)); }
    void undo();
    void redo();
    void set_mode(Mode mode);
    // While a prediction is asked for, a place is taken as the guess instead.
    void select(const Selection& selection);
    // Does what a bookmark does once it is shown.
    void begin(const Annotation& annotation);

    [[nodiscard]] const Puzzle& puzzle() const { return *question_.puzzle; }
    [[nodiscard]] const Question& question() const { return question_; }
    [[nodiscard]] const InputPtr& input() const { return question_.input; }
    [[nodiscard]] const Task& task() const { return question_.task; }
    [[nodiscard]] const SearchBudget& budget() const { return budget_; }
    [[nodiscard]] const Places& places() const { return places_; }
    [[nodiscard]] const Overrides& overrides() const { return setup_.now().overrides; }
    [[nodiscard]] const std::string& algorithm() const { return algorithm_; }
    [[nodiscard]] const std::string& compared() const { return compared_; }
    [[nodiscard]] bool shows_log() const { return shows_log_; }
    // It is empty until one is set.
    [[nodiscard]] const std::shared_ptr<const events::LiveLog>& log() const { return log_; }
    [[nodiscard]] const events::ReadOptions& read_options() const { return read_options_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const std::vector<Place>& moves() const { return moves_.now(); }
    [[nodiscard]] bool can_undo() const { return mode_ == Mode::play ? moves_.can_undo() : setup_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return mode_ == Mode::play ? moves_.can_redo() : setup_.can_redo(); }
    // Unique to a question; and to a question with its algorithms. Both serve as keys for what is derived.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint64_t search_revision() const { return search_revision_; }
    // All but the view.
    [[nodiscard]] Moment moment() const;
    // Without what makes sense only beside the log, which a workspace does not hold.
    [[nodiscard]] Moment stored_moment() const;

    Playback playback;
    Prediction prediction;
    Answers answers;
    Diagnoser diagnoser;
    AlgorithmTable algorithm_table;
    std::string tab; // the one chosen under the picture

private:
    struct Setup {
        InputPtr input;
        Overrides overrides;
    };

    void put_parameter(Setup& setup, const ParameterInfo& parameter, const Value& value) const;
    Result<void> change(Setup setup, bool merge);
    void ask();
    void restart_runs();
    void restart_runs_in_place();
    void switch_first_run(std::string_view algorithm, bool log);

    Workers& workers_;
    SearchBudget budget_;
    History<Setup> setup_;
    History<std::vector<Place>> moves_;
    Question question_;
    Places places_;
    int part_;
    std::string algorithm_;
    std::string compared_;
    std::shared_ptr<const events::LiveLog> log_;
    InputPtr traced_input_; // with which the log, if it is a trace, was last compared
    bool shows_log_;
    events::ReadOptions read_options_;
    // Breakpoints that mean nothing now, kept for when they do again: lines by algorithm, and places by their count.
    std::map<std::string, std::vector<Breakpoint>> idle_lines_;
    std::map<Place, std::vector<Breakpoint>> idle_places_;
    Mode mode_ = Mode::watch;
    Selection selection_;
    std::uint64_t& last_revision_;
    std::uint64_t revision_ = 0;
    std::uint64_t search_revision_ = 0;
};

} // namespace searchlight
