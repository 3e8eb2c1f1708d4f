// What a monkey would never come to by chance, since it takes a real program or several right moves in a row.
#pragma once

#include <gtest/gtest.h>

#include "app/model/app_model.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/monkey.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/toy_searches.hpp"

namespace searchlight::test {

enum class Situation { bookmarks, log, states, running_program, running_test, failed_test };

class Situations {
public:
    Situations() {
        // It prints events, some of them false, and fails: by wrong answers that depend on its input, or by a crash.
        folder_.put_script("solver",
                           "sum=$(cksum)\ncat events.log\necho \"Part 1: ${sum% *}\"\necho \"Part 2: 1${sum% *}\"\n",
                           "type events.log\ntype %1 >nul\nexit 3\n");
    }

    // Whatever the model was doing, on a random puzzle. It fails the test unless it gets there.
    void enter(Situation situation, AppModel& model, Random& random) const {
        const Puzzle& puzzle = *model.puzzles()[random.below(model.puzzles().size())];
        const auto log =
            folder_.put("events.log", case_text("../fuzz/seeds/events/" + std::string(puzzle.info.name) + ".log"));
        model.stop_work();
        model.cancel_prompt();
        model.test.form = {.command = "./solver {}", .folder = folder_.path().string()};
        model.adopt(document_for(situation, puzzle, model.puzzles()));
        switch (situation) {
            case Situation::bookmarks:
                EXPECT_NE(model.lesson.shown_bookmark(), nullptr);
                break;
            case Situation::log:
                model.feed.open_log(log);
                model.settle();
                EXPECT_TRUE(shows_log(*model.session()) && model.feed.log()->has_events());
                break;
            case Situation::states:
                open_states(model, random);
                break;
            case Situation::running_program:
                model.feed.step_program();
                EXPECT_TRUE(model.feed.working());
                break;
            case Situation::running_test:
                start_test(model);
                break;
            case Situation::failed_test:
                start_test(model);
                model.settle();
                EXPECT_TRUE(model.test.shows_failing_input());
                break;
        }
    }

private:
    static Document document_for(Situation situation, const Puzzle& puzzle, const Puzzles& puzzles) {
        if (situation == Situation::bookmarks)
            return open_source(InputSource::file(case_path("stored/workspace-3.searchlight")), puzzles).value();
        return open_source(InputSource::named("Example", std::string(puzzle.info.example)), puzzles,
                           {.puzzle = &puzzle})
            .value();
    }

    // A search that may be wrong, on its map or as a graph.
    void open_states(AppModel& model, Random& random) const {
        CartSearch search{.grid = digit_grid(random, 7, 5), .most_taken = 300};
        search.order = static_cast<CartSearch::Order>(random.below(4));
        search.seen = static_cast<CartSearch::Seen>(random.below(5));
        const OpenOptions options{.events = {.log = folder_.put("states.log", search.log() + search.log())}};
        model.adopt(
            open_source(InputSource::named("Input", random.chance(50) ? search.grid : ""), model.puzzles(), options)
                .value());
        model.settle();
        EXPECT_TRUE(shows_own_rules(*model.session()));
    }

    static void start_test(AppModel& model) {
        model.session()->set_mode(Mode::test);
        model.test.start();
        EXPECT_TRUE(model.test.working());
    }

    Scratch folder_;
};

} // namespace searchlight::test
