// Tests the user's own program: finds an input on which it fails, shrinks that, and names the mistake if it is known.
#pragma once

#include <algorithm>
#include <functional>

#include "app/tester/program.hpp"
#include "app/tester/record.hpp"
#include "solvers/engine/pattern.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

struct TestSetup {
    static constexpr double default_seconds = 300; // for the whole test

    const Puzzle* puzzle = nullptr;
    std::array<Task, 2> tasks;
    int part = 0; // 0: whichever the program answers
    Program program;

    // The user's own input, if they gave one, with its file and that file's bytes, if it has one.
    InputPtr own;
    std::filesystem::path own_path;
    std::string own_bytes;
    InputPtr first; // an input that failed before, which is tried ahead of the others

    int runs = 200;
    std::uint64_t seed = 1;
    int jobs = 0;                    // 0: one for each core
    std::optional<double> run_limit; // seconds
    std::size_t memory = 0;          // bytes, for all runs together; 0: half of the machine's
    std::string match;
    std::array<int, 2> answers{}; // by part: the number of one of a question's choices, or 0
    bool wild = false;
    std::filesystem::path keep_in; // the folder in which a failing input is kept; empty for none

    [[nodiscard]] const Testing& testing() const { return *puzzle->testing; }
    // Part 0 stands for both.
    [[nodiscard]] const Task& task(int of_part) const { return tasks[std::max(of_part, 1) - 1]; }
    [[nodiscard]] InputSize size(const InputPtr& input, int of_part) const {
        return testing().size(input, task(of_part));
    }
};

// A question for the user, where the tester cannot tell which value is the answer to a part.
struct AnswerQuestion {
    static constexpr std::ptrdiff_t most_choices = 9;

    struct Option {
        int number = 0; // from the end of the output
        std::string value;
        std::string line;
    };

    int part = 1;
    std::vector<Option> choices; // in the order printed
};

enum class FailureKind { wrong, crash, timeout };

struct TestFailure {
    FailureKind kind = FailureKind::wrong;
    Question question; // of the part that is wrong, or that it never answered
    std::string text;  // of the input, as the program got it
    std::string size;  // "17x17, 3 cheats"
    bool is_own = false;
    Answer right;
    Answer got;
    std::filesystem::path file; // where the input is kept; empty if it is not
    std::string output;         // the end of its standard output
    std::string errors;         // the end of its standard error, if it did not end well or printed nothing else
    std::string cause;          // a sentence, if the way in which lines end is to blame
    Workings workings;
    std::vector<Mistake> mistakes;  // those that give its answer on every input that was run
    std::optional<Pattern> pattern; // none if a known mistake says it all
    RecordedFailure recorded;
};

struct TestReport {
    std::optional<AnswerQuestion> question; // if there is one, nothing was judged
    std::string headline;                   // the verdict and what was judged, in a sentence that gives no answer away
    int runs = 0;                           // generated inputs, shrinking included
    std::optional<TestFailure> failure;
    std::array<std::string, 2> lines_read; // by part: where its answer was found; empty if it was not judged
    std::string on_own_input;              // a sentence
    std::vector<std::string> notes;
    bool stopped = false;       // by the limits
    Stop own_stop = Stop::none; // what ended the run on the user's input before it had answered
    Patched patched = Patched::those_named;
};

struct TestProgress {
    enum class Stage { starting, searching, waiting, shrinking, naming, refuting, recording };

    Stage stage = Stage::starting;
    int runs = 0;
    Question shown; // the last input that was tried, or the smallest that fails
    std::string shown_size;

    // "Shrinking: 17x17, 3 cheats, after 61 runs"
    [[nodiscard]] std::string text() const;
};

// Where the user's tests keep their failing inputs. Empty if there is no such place.
std::filesystem::path folder_for_failing_inputs();

// Refuses if the program cannot be started, does not read what it is given, or prints no answer that can be found.
// `show` is called from any thread, one call at a time.
Result<TestReport> test_program(TestSetup setup, const Limits& limits,
                                const std::function<void(const TestProgress&)>& show);

} // namespace searchlight
