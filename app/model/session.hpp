#pragma once

#include "app/model/algorithm_table.hpp"
#include "app/model/answers.hpp"
#include "app/model/document.hpp"
#include "app/model/history.hpp"
#include "app/model/playback.hpp"

namespace searchlight {

// What the side column and the picture are about. Test, diagnose and check are the reports of My solver.
enum class Mode { watch, test, diagnose, check, play, edit };

// One open input and everything that follows from it. Any change drops what no longer belongs at once.
class Session {
public:
    using MakeRun = std::function<std::unique_ptr<AlgorithmRun>(const Question&, const SearchBudget&)>;

    // Revisions count on from `last_revision`, so that none is used by two sessions.
    Session(Workers& workers, const Document& document, const SearchBudget& budget, std::uint64_t& last_revision);

    void update(double now, Clock::time_point deadline);
    // Stops every search where it is, keeping its bound.
    void stop_work();
    [[nodiscard]] bool working() const;

    void set_part(int part);
    // These refuse what the puzzle cannot do, and then change nothing.
    Result<void> set_algorithm(std::string_view name);
    Result<void> set_compared(std::string_view name);
    Result<void> set_task(const Task& wanted);
    // A stand-in, such as a log, takes the algorithm's place until an algorithm is chosen or an empty one is set.
    void set_stand_in(MakeRun make);
    // Makes the runs afresh, with the moment's comparison, selection and step.
    void restart_at(const Moment& moment);
    // With `merge`, a change continues the last one, as a drag does, and is undone with it.
    Result<void> set_parameter(std::string_view name, const Value& value, bool merge = false);
    Result<void> edit(InputPtr input, bool merge = false);
    void reset_parameters();
    // Playing by hand has a history of its own, which undo follows in that mode.
    void set_moves(std::vector<Place> moves) { moves_.change(std::move(moves)); }
    void undo();
    void redo();
    void set_mode(Mode mode);
    void select(const Selection& selection);

    [[nodiscard]] const Puzzle& puzzle() const { return *question_.puzzle; }
    [[nodiscard]] const Question& question() const { return question_; }
    [[nodiscard]] const InputPtr& input() const { return question_.input; }
    [[nodiscard]] const Task& task() const { return question_.task; }
    [[nodiscard]] const SearchBudget& budget() const { return budget_; }
    [[nodiscard]] const Places& places() const { return places_; }
    [[nodiscard]] const Overrides& overrides() const { return setup_.now().overrides; }
    [[nodiscard]] const std::string& algorithm() const { return algorithm_; }
    [[nodiscard]] const std::string& compared() const { return compared_; }
    [[nodiscard]] bool has_stand_in() const { return static_cast<bool>(stand_in_); }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const std::vector<Place>& moves() const { return moves_.now(); }
    [[nodiscard]] bool can_undo() const { return mode_ == Mode::play ? moves_.can_undo() : setup_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return mode_ == Mode::play ? moves_.can_redo() : setup_.can_redo(); }
    // Keys for what is derived. The first changes with the question, and the second also with the steps.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint64_t search_revision() const { return search_revision_; }
    // The current moment, without cameras or layers, which the views own.
    [[nodiscard]] Moment moment() const;

    Playback playback;
    Answers answers;
    AlgorithmTable algorithm_table;
    std::string tab; // the one chosen in the side column

private:
    struct Setup {
        InputPtr input;
        Overrides overrides;
    };

    Result<void> change(Setup setup, bool merge);
    void ask();
    void restart_runs();
    void switch_first_run(std::string_view algorithm, MakeRun stand_in);

    Workers& workers_;
    SearchBudget budget_;
    History<Setup> setup_;
    History<std::vector<Place>> moves_;
    Question question_;
    Places places_;
    int part_;
    std::string algorithm_;
    std::string compared_;
    MakeRun stand_in_;
    // Breakpoints that mean nothing now are kept for when they do again: those on lines by their algorithm, and those
    // on places by the count of places.
    std::map<std::string, std::vector<Breakpoint>> idle_lines_;
    std::map<Place, std::vector<Breakpoint>> idle_places_;
    Mode mode_ = Mode::watch;
    Selection selection_;
    std::uint64_t& last_revision_;
    std::uint64_t revision_ = 0;
    std::uint64_t search_revision_ = 0;
};

} // namespace searchlight
