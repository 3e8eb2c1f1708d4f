// Random commands without waiting for the workers. Under ThreadSanitizer this looks for races.
#include "tests/support/monkey.hpp"

#include "tests/model/fixture.hpp"
#include "tests/monkey/situations.hpp"

namespace searchlight::test {
namespace {

void act_on(AppModel& model, Random& random) {
    Session& session = *model.session();
    const PuzzleInfo& info = session.puzzle().info;
    Playback& playback = session.playback;
    const PlayDirection direction = random.chance(60) ? PlayDirection::forward : PlayDirection::back;
    const Place place = random.below(session.places().count);
    const std::string_view algorithm = info.algorithms[random.below(info.algorithms.size())].name;
    const ParameterInfo& parameter = info.parameters[random.below(info.parameters.size())];
    const int number = random.below(40);
    const std::array<std::function<void()>, 27> actions{
        [&] { playback.play(direction); },
        [&] { playback.step(direction); },
        [&] { playback.go_to(random.below(playback.total() + 10)); },
        [&] { playback.jump_to_find(direction); },
        [&] { playback.jump_to_item(direction); },
        [&] { playback.jump_to_breakpoint(direction); },
        [&] { playback.jump_to_discovery({.place = place}); },
        [&] { playback.set_speed(std::pow(10, number % 10)); },
        [&] { playback.toggle_breakpoint(number < 20 ? Breakpoint::at_line(number) : Breakpoint::at_place(place)); },
        [&] { session.set_part(1 + number % 2); },
        [&] { std::ignore = session.set_algorithm(algorithm); },
        [&] { std::ignore = session.set_compared(number < 20 ? algorithm : ""); },
        [&] {
            std::ignore =
                session.set_parameter(parameter.name, number % (parameter.slider_highest / 2 + 1), number < 9);
        },
        [&] {
            const GeneratorOptions options{random.next(), info.generator.smallest + number % 8,
                                           std::string(info.generator.styles[0])};
            std::ignore = session.edit(parsed(session.puzzle(), session.puzzle().generate(options)));
        },
        [&] { playback.play_on_to(random.below(playback.total() + 10)); },
        [&] { model.lesson.prediction.set_on(number < 30); },
        [&] { model.select({.place = place}); },
        [&] { model.feed.set_shown(number < 20); },
        [&] { model.feed.set_read_options({.order = static_cast<CellOrder>(number % 2)}); },
        [&] { model.feed.jump_to_next_false_claim(); },
        [&] { model.select({.node = random.below<Node>(40)}); },
        [&] {
            if (model.feed.shows_branch() || model.feed.can_show_branch()) model.feed.toggle_branch();
        },
        [&] { session.undo(); },
        [&] { session.redo(); },
        [&] { model.diagnoser.diagnose(std::to_string(number)); },
        [&] { model.diagnoser.check(number < 20 ? "1 1 3 1" : "DDRRRD"); },
        [&] { session.stop_work(); }};
    actions[random.below(actions.size())]();
}

TEST_F(ModelTest, MonkeyNeverSeesAStaleAnswer) {
    Random random(monkey_setting("MONKEY_SEED", 1));
    AnswerAudit audit;
    const Situations situations;
    constexpr std::array entered{Situation::bookmarks,       Situation::log,          Situation::states,
                                 Situation::running_program, Situation::running_test, Situation::failed_test};
    constexpr int actions_in_a_situation = 75;
    model.budget.seconds = 0.2;
    for (int left = monkey_setting("MONKEY_ACTIONS", 1500); left > 0 && !HasFailure(); --left) {
        if (left % actions_in_a_situation == 0)
            situations.enter(entered[left / actions_in_a_situation % entered.size()], model, random);
        if (random.chance(3) || model.session() == nullptr) model.open(InputSource::file(random_case(random)));
        if (model.unsaved_prompt()) random.chance(70) ? model.proceed_from_prompt() : model.cancel_prompt();
        if (model.session() != nullptr && !lacks_puzzle(session())) act_on(model, random);
        if (model.session() != nullptr && random.chance(3)) model.lesson.add_bookmark({}, "A bookmark");
        if (const auto next = model.lesson.bookmarks.neighbour(random.chance(50)); next && random.chance(3))
            model.lesson.go_to_bookmark(*next);
        if (model.lesson.can_undo() && random.chance(1)) model.lesson.undo();
        if (random.chance(1)) model.feed.step_program();
        if (random.chance(1)) random.chance(50) ? model.test.open_tested_input() : model.test.open_failing_input();
        if (random.chance(1)) model.lesson.save_workspace(folder / "saved.searchlight", {}, true);
        if (random.chance(1)) model.save_input(folder / "saved.txt");
        if (random.chance(25)) workers.wait_for_update(workers.updates());
        model.update(model.now() + 0.02);
        if (model.session() != nullptr) audit.check(session());
    }
    EXPECT_GT(audit.audits, 0);
}

} // namespace
} // namespace searchlight::test
