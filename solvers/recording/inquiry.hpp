// Asks of a recording why the program did not do what a right one would. A puzzle knows what to look for, and these
// steps are the same for all.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "solvers/engine/search.hpp"
#include "solvers/engine/testing.hpp"
#include "solvers/recording/table.hpp"

namespace searchlight::recording {

// A line as an edit leaves it.
struct EditedLine {
    int number = 0;
    std::string code; // it may be several lines
};

struct Suspect {
    Tick tick = 0;
    std::string why; // it ends with a colon, and the line follows
    std::optional<PathMark> subject;
    std::vector<EditedLine> edit; // that makes the program right, if one is known
};

class Inquiry {
public:
    static constexpr std::size_t most_suspects = 3;

    Inquiry(const Recording& its_recording, Observation its_failure)
        : recording(its_recording), failure(std::move(its_failure)), tables(tables_of(recording)) {}

    const Recording& recording;
    const Observation failure;
    const std::vector<Table> tables;
    const Evidence* evidence = nullptr; // of the known mistake or the pattern, if there is one
    Selection asked;                    // what the user asks about; if it is empty, the puzzle chooses
    std::string question; // that in words; the puzzle leaves it empty if nothing can be asked about the selection
    std::optional<PathMark> subject;   // what the picture shows beside the lines that are accused from now on
    std::set<const CodeLine*> cleared; // lines whose values are all right, so that they are no origin of a fault

    [[nodiscard]] const std::vector<Suspect>& suspects() const { return suspects_; }

    // The ticks of a call that deal with what one of them has assigned: up to the next round of its loop.
    [[nodiscard]] std::vector<Tick> visit(Tick row) const;
    // The test that ended a visit without passing anything on, if one did.
    [[nodiscard]] Tick refusal(std::span<const Tick> visit) const;
    // The last test of a visit whose lines were skipped, if it guards one that counts or keeps something.
    [[nodiscard]] Tick last_skip(std::span<const Tick> visit) const;
    // The visit that goes on with what a function returns or yields at the end of this one; empty if it does neither.
    [[nodiscard]] std::vector<Tick> onward(std::span<const Tick> visit) const;
    // The loops that the tick lies in, from the innermost, also in its callers.
    [[nodiscard]] std::vector<Tick> loops_round(Tick tick) const;

    // Each line is named once, and the first few are kept.
    void accuse(Tick tick, std::string why);
    // Adds the lines from which the tick's line has its values. Those from `since` on come first.
    void accuse_origins(Tick tick, Tick since);

    // A move that a right search makes, and that this one does not follow.
    struct LostMove {
        std::vector<Tick> rows;                // at which it has the state before the move in hand
        std::string so_far;                    // "Your search follows the best plan as far as AA in minute 4"
        std::string move;                      // "the move to BB"
        std::function<bool(Tick)> is_begun_by; // whether the tick takes up that move
        std::string outcome;                   // if it is known what comes of the move: "it arrives in minute 5"
        const Value* wrong_value = nullptr;    // and the value that is wrong then
    };

    // What becomes of the move.
    struct Fate {
        enum class Kind : std::uint8_t { state_dropped, never_begun, refused, made };

        Kind kind = Kind::never_begun;
        Tick tick = no_tick;
        std::vector<Tick> visit; // of the state
        std::vector<Tick> round; // of the move
    };

    [[nodiscard]] Fate fate_of(const LostMove& lost) const;
    // The test that drops one of the rows as seen before, although it differs from each that was kept.
    [[nodiscard]] Tick drop_of_a_twin(std::span<const Tick> rows) const;
    // `meanwhile` may name lines that tell more than those from which the first has its values.
    void accuse_of_losing(const LostMove& lost, const std::function<void(const Fate&)>& meanwhile = {});
    // The same, for a move that it should not have made.
    void accuse_of_making(const LostMove& made);
    // For a program that has the right things in hand, and still gives a wrong answer.
    void accuse_answer(const std::string& so_far, Tick since);
    void accuse_of_crash();
    void accuse_of_no_end();

private:
    [[nodiscard]] std::vector<Tick> with_helpers(std::span<const Tick> visit) const;
    // Where each variable that the line reads was last changed, and what returned to the line.
    [[nodiscard]] std::vector<Variable> origins(Tick tick) const;
    [[nodiscard]] std::vector<Tick> round_of(Tick first) const;
    [[nodiscard]] std::vector<Tick> round_for(const LostMove& lost, std::span<const Tick> visit) const;
    [[nodiscard]] Tick loop_of_moves(std::span<const Tick> visit) const;
    [[nodiscard]] std::string comes_from(const Variable& origin) const;
    [[nodiscard]] Tick refusal_by_helper(std::span<const Tick> visit) const;
    void accuse_early_end(Tick row);

    std::vector<Suspect> suspects_;
};

// Whether the value, or an item in it, passes the test.
bool holds(const Value& value, const std::function<bool(const Value&)>& test, int depth = 1);

// "t=4  pos='AA'": the short values that the line reads or assigns.
std::string values_at(const Recording& recording, Tick tick);

} // namespace searchlight::recording
