// Which inputs a workspace embeds, and what happens when one that it refers to is not there.
#include "tests/model/lesson/lesson_fixture.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Embedding = LessonTest;

TEST_F(Embedding, WhatSearchlightSuppliedIsEmbeddedAndMyFileIsNot) {
    model.lesson.open_tour(InputSource::named("Tour", case_text("../../assets/tours/vault.searchlight")));
    add("on the tour");
    model.open_example(*find_puzzle(all_puzzles(), "valves"));
    add("example");
    model.generate(*find_puzzle(all_puzzles(), "racetrack"), {1, 21, "maze"});
    add("generated");
    open(input);
    add("mine");
    for (const bool embed_own : {false, true, false}) {
        save(embed_own);
        std::vector<bool> embedded;
        const Workspace saved = parse_workspace(file_text(lesson)).value();
        embedded.reserve(saved.inputs.size());
        for (const StoredInput& stored : saved.inputs) embedded.push_back(stored.text.has_value());
        EXPECT_THAT(embedded, ElementsAre(true, true, true, embed_own));
        open(lesson);
    }
}

TEST_F(Embedding, APasscodeTypedIntoTheExampleIsMyOwn) {
    model.open_example(*find_puzzle(all_puzzles(), "vault"));
    model.settle();
    ASSERT_TRUE(session().edit(parsed(session().puzzle(), "mysecret")));
    save(false);
    EXPECT_TRUE(model.alert() && !std::filesystem::exists(lesson));
}

TEST_F(Embedding, AnEmbeddedInputStaysMyOwnWithoutItsFile) {
    open(input);
    add("mine");
    save(true);
    std::filesystem::remove(input);
    open(lesson);
    EXPECT_EQ(answer(2), Answer(370));
    EXPECT_EQ(model.lesson.input_without_file(), "in.txt");
}

// A lesson whose first and last bookmarks have lost their input.
struct MovedInput : LessonTest {
    void SetUp() override {
        open(input, {.algorithm = "dfs"});
        playback().go_to(5);
        add("first");
        open(folder.put("other.txt", "kglvqrro"));
        add("other");
        open(input);
        add("last");
        save(false);
        model.close();
        std::filesystem::rename(input, moved);
        open(lesson);
    }
    void try_file(const std::filesystem::path& file) {
        model.lesson.input_request.value().try_file(workers, all_puzzles(), file);
        model.settle();
    }

    const std::filesystem::path moved = folder / "moved.txt";
};

TEST_F(MovedInput, TheRestOpensAndEveryBookmarkCanBeWalked) {
    EXPECT_THAT(titles(), ElementsAre("first", "other", "last"));
    EXPECT_EQ(answer(2), Answer(492));
    EXPECT_EQ(model.lesson.input_request.value().index(), 0);
    go_to(2);
    EXPECT_EQ(model.lesson.input_request.value().index(), 2);
    EXPECT_EQ(model.lesson.shown_bookmark(), nullptr);
    go_to(model.lesson.bookmarks.neighbour(false).value());
    EXPECT_TRUE(!model.lesson.input_request && model.lesson.shown_bookmark()->annotation.title == "other");
}

TEST_F(MovedInput, SavingAgainLosesNothingWhereverItIsSaved) {
    const std::string before = file_text(lesson);
    std::filesystem::remove(lesson);
    save(false);
    EXPECT_EQ(file_text(lesson), before);

    std::filesystem::create_directory(folder / "below");
    model.lesson.save_workspace(folder / "below/copy.searchlight", {}, true);
    model.settle();
    std::filesystem::rename(moved, input);
    open(folder / "below/copy.searchlight");
    EXPECT_FALSE(model.lesson.input_request);
    EXPECT_TRUE(shown() == 5 && session().algorithm() == "dfs");
}

TEST_F(MovedInput, PointingToTheFileMendsAllItsBookmarks) {
    try_file(case_path("examples/valves.txt"));
    EXPECT_FALSE(model.lesson.input_request.value().missing().changed);
    try_file(folder / "other.txt");
    EXPECT_TRUE(model.lesson.input_request.value().missing().changed);
    try_file(moved);
    EXPECT_TRUE(!model.lesson.input_request && model.lesson.bookmarks.unsaved());
    EXPECT_TRUE(shown() == 5 && answer(2) == Answer(370));
    save(false);
    open(lesson);
    EXPECT_FALSE(model.lesson.input_request);
    EXPECT_EQ(model.lesson.bookmarks.all().at(2).input.path, moved);
}

TEST_F(MovedInput, ALessonWithNoInputLeftKeepsItsBookmarks) {
    std::filesystem::remove(folder / "other.txt");
    open(lesson);
    EXPECT_TRUE(model.session() == nullptr && titles().size() == 3);
    try_file(moved);
    EXPECT_EQ(shown(), 5);
}

TEST_F(MovedInput, OnlyABookmarkThatNeedsItIsRefusedByNumber) {
    EXPECT_TRUE(open_source(InputSource::file(lesson), all_puzzles(), {.bookmark = 1}));
    EXPECT_THAT(open_source(InputSource::file(lesson), all_puzzles(), {.bookmark = 2}).error().diagnostic.cause,
                testing::AllOf(HasSubstr("bookmark 3: "), HasSubstr("in.txt is missing")));
}

TEST_F(MovedInput, APictureOpensOnceItsInputIsFound) {
    open(folder.put("picture.searchlight", case_text("stored/workspace-1.searchlight")));
    try_file(case_path("examples/racetrack.txt"));
    EXPECT_EQ(shown(), 900);
    EXPECT_EQ(titles().size(), 3);
}

TEST_F(MovedInput, AChangedInputThatABookmarkCannotUseIsNotTaken) {
    model.lesson.bookmarks.reset({});
    open(folder.put("cave.txt", case_text("examples/valves.txt")), {.overrides = {{"start", "JJ"}}});
    add("from JJ");
    save(false);
    model.close();
    folder.put("cave.txt",
               "Valve AA has flow rate=0; tunnel leads to valve BB\n"
               "Valve BB has flow rate=9; tunnel leads to valve AA\n");
    open(lesson);
    model.lesson.supply_input(InputFile(model.lesson.input_request.value().missing().changed.value()));
    EXPECT_TRUE(model.alert() && model.lesson.input_request && model.lesson.bookmarks.all().at(0).input.missing);
}

TEST_F(MovedInput, AnInputOfAnUnknownPuzzleIsKeptToo) {
    std::string text = case_text("stored/workspace-3.searchlight");
    text.replace(text.find("\"vault\""), 7, "\"later\"");
    open(folder.put("lesson.searchlight", text));
    model.lesson.bookmarks.erase(0);
    save(false);
    EXPECT_THAT(parse_workspace(file_text(lesson))->inputs, ElementsAre(parse_workspace(text)->inputs[1]));
}

} // namespace
} // namespace searchlight::test
