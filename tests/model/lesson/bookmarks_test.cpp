#include "tests/model/lesson/lesson_fixture.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Bookmarks = LessonTest;

TEST_F(Bookmarks, HoldTheWholeMomentAcrossPuzzlesInOneFile) {
    open_case("examples/valves.txt", {.part = 2, .overrides = {{"minutes", 20}}, .algorithm = "memo"});
    ASSERT_TRUE(session().set_compared("greedy"));
    playback().go_to(90);
    playback().set_speed(12);
    model.select({.place = 3});
    session().tab = "Step list";
    model.settle();
    model.lesson.add_bookmark({{"picture.zoom", 2}}, "cave");
    const Moment in_the_cave = session().moment();
    open(input);
    EXPECT_EQ(model.lesson.shown_bookmark(), nullptr);
    add("vault");
    playback().go_to(5);
    add("vault again");
    save(true);
    EXPECT_EQ(parse_workspace(file_text(lesson))->inputs.size(), 2);

    std::filesystem::remove(input);
    model.lesson.bookmarks.reset({});
    open(lesson);
    EXPECT_THAT(titles(), ElementsAre("cave", "vault", "vault again"));
    EXPECT_TRUE(session().moment() == in_the_cave);
    EXPECT_EQ(model.document().moment.view.at("picture.zoom"), 2);
    go_to(2);
    EXPECT_EQ(answer(2), Answer(370));
    EXPECT_EQ(shown(), 5);
    EXPECT_TRUE(playback().fitted() && session().tab.empty());
    EXPECT_FALSE(model.lesson.bookmarks.unsaved());
}

TEST_F(Bookmarks, AreAddedAfterTheCurrentOneAndEveryChangeIsUndone) {
    open(input);
    add("a");
    add("c");
    go_to(0);
    add("b");
    EXPECT_THAT(titles(), ElementsAre("a", "b", "c"));
    model.lesson.bookmarks.swap(1, 2);
    EXPECT_EQ(model.lesson.shown_bookmark()->annotation.title, "b");
    EXPECT_EQ(model.lesson.bookmarks.neighbour(true), std::nullopt);
    model.lesson.bookmarks.erase(0);
    model.lesson.bookmarks.change({});
    for (int change = 0; change < 3; ++change) model.lesson.undo();
    EXPECT_THAT(titles(), ElementsAre("a", "b", "c"));
    model.lesson.redo();
    EXPECT_THAT(titles(), ElementsAre("a", "c", "b"));
}

TEST_F(Bookmarks, UndoTakesBackWhicheverChangedLast) {
    open(input);
    ASSERT_TRUE(session().set_parameter("width", 3));
    add("a");
    model.lesson.undo();
    EXPECT_TRUE(titles().empty() && session().task().number("width") == 3);
    add("b");
    ASSERT_TRUE(session().set_parameter("width", 2));
    model.lesson.undo();
    EXPECT_TRUE(titles().size() == 1 && session().task().number("width") == 3);
    open_case("examples/valves.txt");
    EXPECT_FALSE(model.lesson.can_undo());
}

TEST_F(Bookmarks, AreNeverLostSilently) {
    open(input);
    add("mine");
    EXPECT_TRUE(model.title().starts_with('*'));
    model.close();
    open_case("stored/workspace-1.searchlight");
    EXPECT_THAT(titles(), ElementsAre("mine"));
    open_case("stored/workspace-3.searchlight");
    EXPECT_TRUE(asks_about_bookmarks());
    model.cancel_prompt();

    go_to(0);
    ASSERT_TRUE(session().edit(parsed(session().puzzle(), "kglvqrro")));
    model.quit();
    EXPECT_TRUE(model.unsaved_prompt() && !asks_about_bookmarks());
    model.proceed_from_prompt();
    EXPECT_TRUE(asks_about_bookmarks());
    model.lesson.save_workspace(folder / "no/such/folder.searchlight", {}, true);
    model.settle();
    EXPECT_TRUE(asks_about_bookmarks() && !model.quitting());
    save(false);
    EXPECT_TRUE(model.quitting());
}

TEST_F(Bookmarks, KeepAnEditedInputAndAskBeforeLeavingAnother) {
    open(input);
    add("as saved");
    ASSERT_TRUE(session().edit(parsed(session().puzzle(), "kglvqrro")));
    go_to(0);
    EXPECT_TRUE(model.unsaved_prompt());
    model.cancel_prompt();
    add("edited");
    EXPECT_EQ(model.lesson.input_without_file(), "in.txt, edited");
    go_to(0);
    EXPECT_EQ(answer(2), Answer(370));
    go_to(1);
    EXPECT_EQ(answer(2), Answer(492));
}

TEST_F(Bookmarks, OutliveAChangeToTheirFileAndAreNotSavedToReferToIt) {
    for (const char* changed_to : {"kglvqrro, longer?\n?", "ulqzkmiv\n\n"}) {
        folder.put("in.txt", "ihgpwlah\n");
        model.lesson.bookmarks.reset({});
        open(input);
        add("before");
        folder.put("in.txt", changed_to);
        pass(1);
        save(false);
        EXPECT_TRUE(model.alert() && model.lesson.bookmarks.unsaved() && !std::filesystem::exists(lesson))
            << changed_to;
        go_to(0);
        pass(1);
        EXPECT_EQ(answer(2), Answer(370));
    }
    open_case("examples/valves.txt");
    add("elsewhere");
    model.lesson.save_workspace(case_path("examples/valves.txt"), {}, true);
    EXPECT_THAT(model.alert()->refusal.diagnostic.cause, HasSubstr("overwrite an input"));
}

TEST_F(Bookmarks, AreAskedAboutWhenTheirInputIsOverwrittenAndCanBeOpenedWithIt) {
    open(input);
    add("mine");
    save(false);
    ASSERT_TRUE(session().edit(parsed(session().puzzle(), "kglvqrro")));
    model.save_input(input);
    model.settle();
    EXPECT_TRUE(model.lesson.bookmarks.unsaved());

    model.lesson.bookmarks.reset({});
    open(lesson);
    ASSERT_TRUE(model.lesson.input_request && model.lesson.input_request->missing().changed);
    model.lesson.supply_input(InputFile(*model.lesson.input_request->missing().changed));
    model.settle();
    EXPECT_THAT(titles(), ElementsAre("mine"));
    EXPECT_EQ(answer(2), Answer(492));
}

TEST_F(Bookmarks, PlayOnToALaterStepAtTheirSpeed) {
    open_case("stored/workspace-3.searchlight");
    pass(1);
    EXPECT_TRUE(playback().playing());
    EXPECT_NEAR(static_cast<double>(shown()), 925, 3);
    pass(2);
    EXPECT_FALSE(playback().playing());
    EXPECT_EQ(shown(), 950);
    playback().play(PlayDirection::forward);
    pass(1);
    EXPECT_GT(shown(), 950);
}

TEST_F(Bookmarks, OfATourGoWithItUnlessTheyWereChanged) {
    const InputSource tour = InputSource::named("Tour", case_text("../../assets/tours/vault.searchlight"));
    for (const bool changed : {false, true}) {
        model.lesson.open_tour(tour);
        model.settle();
        if (changed) add("mine");
        open(input);
        EXPECT_EQ(titles().empty(), !changed);
    }
}

struct Predicting : ModelTest {
    Prediction& prediction() { return model.lesson.prediction; }
    Prediction::Stage stage() {
        model.settle();
        return prediction().stage();
    }
};

TEST_F(Predicting, AClickIsTheGuessAndTheSearchAnswers) {
    open_case("examples/valves.txt", {.algorithm = "greedy"});
    playback().go_to(62);
    prediction().set_on(true);
    ASSERT_EQ(stage(), Prediction::Stage::asking);
    model.select({.place = 3});
    ASSERT_EQ(stage(), Prediction::Stage::answered);
    EXPECT_EQ(session().places().name(prediction().taken()), "JJ");
    EXPECT_THAT(run().sentence().full, HasSubstr("You open JJ"));
    EXPECT_TRUE(session().selection().empty());
    prediction().ask_again();
    ASSERT_EQ(stage(), Prediction::Stage::asking);
    model.select({.place = 3});
    EXPECT_TRUE(prediction().guesses() == 2 && prediction().right_guesses() == 1);

    playback().play(PlayDirection::forward);
    EXPECT_EQ(stage(), Prediction::Stage::waiting);
    playback().pause();
    EXPECT_EQ(stage(), Prediction::Stage::asking);
    playback().go_to(never);
    EXPECT_EQ(stage(), Prediction::Stage::nothing_to_ask);
}

TEST_F(Predicting, EveryAlgorithmAsksAboutThePlaceOfAStepToCome) {
    for (const Puzzle* puzzle : all_puzzles()) {
        for (const AlgorithmInfo& algorithm : puzzle->info.algorithms) {
            model.open(InputSource::named("Example", std::string(puzzle->info.example)),
                       {.algorithm = std::string(algorithm.name)});
            model.settle();
            playback().go_to(playback().total() / 2);
            prediction().set_on(true);
            for (int question = 0; question < 4; ++question, prediction().ask_again()) {
                const std::int64_t before = shown();
                ASSERT_EQ(stage(), Prediction::Stage::asking) << algorithm.name;
                prediction().answer(nowhere);
                EXPECT_GT(shown(), before);
                EXPECT_EQ(run().step().place, prediction().taken());
                EXPECT_LT(prediction().taken(), session().places().count);
                EXPECT_FALSE(prediction().choice().reason.empty());
            }
        }
    }
}

} // namespace
} // namespace searchlight::test
