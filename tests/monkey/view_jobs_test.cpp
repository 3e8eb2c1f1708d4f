// Starts, replaces and abandons the views' background jobs without waiting for them, for ThreadSanitizer to watch.
#include <gmock/gmock.h>

#include "solvers/kit/random.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

struct Example {
    std::string_view puzzle;
    GeneratorOptions options;
    std::string_view parameter;
    std::int64_t lowest;
};

void disturb(Session& session, const Example& example, Random& random) {
    const auto& algorithms = session.puzzle().info.algorithms;
    const Place from = random.below(session.places().count);
    const Place to = random.below(session.places().count);
    switch (random.below(7)) {
        case 0:
            return session.set_part(random.between(1, 2));
        case 1:
            EXPECT_TRUE(session.set_parameter(example.parameter, example.lowest + random.below(3)));
            return;
        case 2:
            EXPECT_TRUE(session.set_compared(random.chance(50) ? algorithms[1].name : ""));
            return;
        case 3:
            return session.select({from, example.puzzle == "racetrack" ? to : nowhere});
        case 4:
            return session.playback.go_to(random.below(session.playback.total() + 1));
        case 5:
            return session.playback.play(PlayDirection::forward);
        default:
            return session.playback.show_solved();
    }
}

class ViewJobs : public testing::TestWithParam<Example> {};

TEST_P(ViewJobs, EndOnThePictureOfTheLastQuestion) {
    Driver ui;
    Random random(1);
    const Puzzle& puzzle = *find_puzzle(ui.model.puzzles(), GetParam().puzzle);
    GeneratorOptions options = GetParam().options;
    ui.open(puzzle.generate(options));
    for (int action = 1; action <= 120; ++action) {
        disturb(*ui.model.session(), GetParam(), random);
        if (action % 25 == 0) {
            ++options.seed;
            ui.model.generate(puzzle, options);
        }
        for (int frames = random.between(1, 3); frames > 0; --frames) ui.frame(0.05);
        if (action % 10 == 0) ui.settle(); // so that results arrive too
    }
    ui.model.session()->playback.show_solved();
    ui.settle();
    const Task& task = ui.session().task();
    EXPECT_TRUE(ui.shows(solved(puzzle, ui.session().input(), task.part, task.parameters).text()));
    EXPECT_TRUE(ui.app().shell().scene.view().locate(0));
    EXPECT_FALSE(ui.model.notice() && ui.model.notice()->problem);
}

INSTANTIATE_TEST_SUITE_P(All, ViewJobs,
                         testing::Values(Example{"racetrack", {1, 31, "loops"}, "min-saving", 2},
                                         Example{"vault", {1, 8, "small"}, "width", 2},
                                         Example{"valves", {1, 20, "official"}, "minutes", 12},
                                         Example{"valves", {1, 280, "large"}, "minutes", 8}),
                         [](const auto& example) {
                             return std::string(example.param.puzzle) + std::to_string(example.param.options.size);
                         });

} // namespace
} // namespace searchlight::test
