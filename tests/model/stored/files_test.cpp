#include <latch>
#include <regex>
#include <thread>

#include "app/io/files.hpp"
#include "tests/model/stored/files_fixture.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

TEST_F(Files, AWorkspaceNamesItsInputAlikeOnEverySystem) {
    std::filesystem::create_directories(folder / "inputs/2016");
    open(folder.put("inputs/2016/día 17.txt", "ihgpwlah\n"));
    model.lesson.save_workspace(folder / "a.searchlight", {}, false);
    model.settle();
    EXPECT_THAT(file_text(folder / "a.searchlight"), HasSubstr(R"("path": "inputs/2016/día 17.txt")"));
}

TEST_F(Files, ARefusalLeavesTheOpenPuzzle) {
    open(input);
    open_case("bad/racetrack-stray.txt");
    EXPECT_GT(model.alert()->refusal.diagnostic.line, 0);
    EXPECT_EQ(answer(1), Answer("DDRRRD"));
    EXPECT_EQ(model.title(), "день 17 日.txt - Searchlight");
}

TEST_F(Files, LowersAMinimumThatWouldShowNothingAndSaysSo) {
    open_case("examples/racetrack.txt");
    EXPECT_GT(std::get<std::int64_t>(answer(1)), 0);
    EXPECT_THAT(model.notice()->text, HasSubstr("100"));
    open_case("examples/racetrack.txt", {.overrides = {{"min-saving", 100}}});
    EXPECT_EQ(answer(1), Answer(0));
}

TEST_F(Files, NeverLosesEditsSilently) {
    open(input);
    edit_to("kglvqrro");
    for (const auto& leave : std::array<std::function<void()>, 3>{[&] { model.quit(); }, [&] { model.close(); },
                                                                  [&] { open_case("examples/valves.txt"); }}) {
        leave();
        ASSERT_TRUE(model.unsaved_prompt());
        model.cancel_prompt();
        EXPECT_FALSE(model.quitting());
        EXPECT_EQ(answer(2), Answer(492));
    }
    model.quit();
    const bool was_full = with_full_disk(0, [&] {
        model.save_input(input);
        model.settle();
    });
    if (!was_full) GTEST_SKIP() << "needs a full disk";
    EXPECT_TRUE(model.alert() && model.unsaved_prompt() && !model.quitting());
    EXPECT_EQ(file_text(input), "ihgpwlah\n");
    model.save_input(folder / "new.txt");
    model.settle();
    EXPECT_TRUE(model.quitting());
    EXPECT_EQ(file_text(folder / "new.txt"), "kglvqrro\n");
}

TEST_F(Files, QuittingWaitsForAnExport) {
    std::latch go(1);
    model.run_file_task(folder / "slow.gif", [&](const auto&, const auto&) {
        go.wait();
        return Result<void>();
    });
    model.quit();
    EXPECT_FALSE(model.quitting());
    go.count_down();
    model.settle();
    EXPECT_TRUE(model.quitting());
}

TEST_F(Files, AFailedWriteNamesItsOwnCause) {
    model.run_file_task(folder / "a",
                        [](const auto&, const auto&) -> Result<void> { throw std::runtime_error("no entropy"); });
    model.settle();
    EXPECT_EQ(cause(), "no entropy");
    model.run_file_task(folder / "a", [](const auto&, const auto&) -> Result<void> { throw std::bad_alloc(); });
    model.settle();
    EXPECT_THAT(cause(), HasSubstr("out of memory"));
}

TEST_F(Files, UndoingEveryEditLeavesNothingToSave) {
    open(input);
    edit_to("kglvqrro");
    session().undo();
    model.quit();
    EXPECT_TRUE(model.quitting());
}

TEST_F(Files, ReloadsAChangedFileUnlessThereAreEdits) {
    open(input, {.part = 2});
    folder.put(input.filename().string(), "kglvqrro\n\n");
    pass(1);
    EXPECT_EQ(answer(2), Answer(492));
    EXPECT_TRUE(session().task().part == 2 && !model.edited());

    edit_to("ihgpwlah");
    folder.put(input.filename().string(), "ulqzkmiv\n\n\n");
    pass(1);
    ASSERT_TRUE(model.unsaved_prompt());
    EXPECT_EQ(answer(2), Answer(370));
    model.proceed_from_prompt();
    EXPECT_EQ(answer(2), Answer(830));
}

TEST_F(Files, OpensAVersion1WorkspaceWhole) {
    open_case("stored/workspace-1.searchlight");
    ASSERT_EQ(cause(), "");
    const Moment expected{
        .part = 2,
        .overrides = {Parameters{{"min-saving", 2}}, Parameters{{"cheat-length", 6}, {"min-saving", 50}}},
        .algorithm = "all-pairs",
        .compared = "diamond",
        .step = 900,
        .selection = {112, 110},
        .breakpoints = {{.on = Breakpoint::On::line, .target = 2, .enabled = false},
                        Breakpoint::at_place(46),
                        {Breakpoint::On::number, 70, "saving", ">="}}};
    EXPECT_TRUE(session().moment() == expected);
    EXPECT_EQ(model.document().moment.view.at("picture.zoom"), 1.5);
    EXPECT_EQ(playback().runs()[1]->work(), playback().runs()[0]->work());
}

TEST_F(Files, OpensAVersion2WorkspaceWhole) {
    open_case("stored/workspace-1.searchlight");
    const Moment expected = session().moment();
    open_case("stored/workspace-2.searchlight");
    EXPECT_TRUE(session().moment() == expected);
    EXPECT_EQ(playback().runs()[1]->work(), playback().runs()[0]->work());
}

TEST_F(Files, AnOldWorkspaceIsSavedAgainAsThePictureThatItWas) {
    for (const char* name : {"stored/workspace-1.searchlight", "stored/workspace-2.searchlight"}) {
        open_case(name);
        const Moment before = model.document().moment;
        EXPECT_TRUE(model.lesson.bookmarks.all().empty());
        model.lesson.save_workspace(folder / "again.searchlight", before.view, false);
        model.settle();
        EXPECT_THAT(file_text(folder / "again.searchlight"), HasSubstr("\"version\": 3"));
        open(folder / "again.searchlight");
        EXPECT_TRUE(model.document().moment == before) << name;
    }
}

TEST_F(Files, OpensAVersion3WorkspaceWhole) {
    using enum Annotation::Then;
    open_case("stored/workspace-2.searchlight");
    Moment first = model.document().moment;
    first.view = {{"map.zoom", 1.5}};
    first.tab = "Best so far";
    first.speed = 25;
    open_case("stored/workspace-3.searchlight");
    const std::vector<Bookmark>& all = model.lesson.bookmarks.all();
    ASSERT_EQ(all.size(), 3);
    EXPECT_TRUE(all[0].moment == first && model.document().moment == first);
    EXPECT_TRUE(all[0].annotation ==
                Annotation("Two at once", "A note with \"quotes\", 100% and ##, in Ελληνικά.", play_on, 950));
    EXPECT_TRUE(all[1].moment == Moment({.algorithm = "dfs", .step = 3}));
    EXPECT_TRUE(all[1].annotation == Annotation("Next room", "", predict));
    EXPECT_TRUE(all[2].moment == Moment({.algorithm = "bfs", .result_progress = 0.5F}));
    EXPECT_TRUE(all[2].annotation == Annotation("The walk", "", animate_result));
    EXPECT_EQ(all[2].input.loaded.input->text(), "ihgpwlah\n");
    const std::string text = case_text("stored/workspace-3.searchlight");
    EXPECT_EQ(to_text(*parse_workspace(text)), std::regex_replace(text, std::regex(" *\"compared_step\".*\n"), ""));
}

TEST_F(Files, AWorkspaceOnTheEventLogOpensOnTheStepList) {
    const std::string text = case_text("stored/workspace-3.searchlight");
    const auto workspace = parse_workspace(std::regex_replace(text, std::regex("Best so far"), "Event log"));
    EXPECT_EQ(workspace->entries[0].moment.tab, "Step list");
}

TEST_F(Files, AWorkspaceRefersToItsInputUnlessAskedToEmbedIt) {
    open(input);
    model.lesson.save_workspace(folder / "refers.searchlight", {}, false);
    model.lesson.save_workspace(folder / "embeds.searchlight", {}, true);
    model.settle();
    EXPECT_THAT(file_text(folder / "refers.searchlight"), testing::Not(HasSubstr("ihgpwlah")));

    const Scratch elsewhere;
    for (const std::string& name : folder.names()) elsewhere.put(name, file_text(folder / name));
    model.close();
    std::filesystem::remove(input);
    open(elsewhere / "refers.searchlight");
    EXPECT_EQ(answer(2), Answer(370));
    open(folder / "refers.searchlight");
    EXPECT_THAT(cause(), HasSubstr("is missing"));
    folder.put(input.filename().string(), "kglvqrro");
    open(folder / "refers.searchlight");
    EXPECT_THAT(cause(), HasSubstr("differs"));
    open(folder / "embeds.searchlight");
    EXPECT_EQ(cause(), "");
    EXPECT_EQ(answer(2), Answer(370));
}

TEST_F(Files, SaysWhatIsWrongWithAWorkspace) {
    std::string good = case_text("stored/workspace-1.searchlight");
    const auto cause_with = [&](std::string_view from, std::string_view to) {
        std::string text = good;
        text.replace(text.find(from), from.size(), to);
        const auto document = open_source({case_path("stored/changed.searchlight"), "changed", text}, all_puzzles());
        return document ? "" : document.error().diagnostic.message("");
    };
    EXPECT_THAT(cause_with("\"version\": 1", "\"version\": 4"), HasSubstr("newer Searchlight"));
    EXPECT_THAT(cause_with("\"part\": 2", "\"part\": 3"), HasSubstr("\"part\""));
    EXPECT_THAT(cause_with("\"part\": 2", "\"part\": }"), HasSubstr(":9:11:"));
    EXPECT_THAT(cause_with("all-pairs", "dfs"), HasSubstr("no algorithm 'dfs'"));
    EXPECT_THAT(cause_with("\"cheat-length\": 6", "\"cheat-length\": 9999"), HasSubstr("8,190"));
    EXPECT_THAT(cause_with("900", std::string(100, '[')), HasSubstr("nested"));
    EXPECT_EQ(cause_with("112", "4000000"), ""); // a selection off the map is dropped

    good = case_text("stored/workspace-3.searchlight");
    EXPECT_THAT(cause_with("\"dfs\"", "\"beam\""), HasSubstr("bookmark 2: "));
    EXPECT_THAT(cause_with("\"predict\"", "\"dance\""),
                HasSubstr("\"then\" is missing or has a wrong value, in bookmark 2"));
    EXPECT_THAT(cause_with("\"input\": 1", "\"input\": 2"), HasSubstr("\"input\""));
    EXPECT_THAT(cause_with("25.0", "0"), HasSubstr("\"speed\""));
    EXPECT_THAT(cause_with("Next room", std::string(81, 'a')), HasSubstr("limit of 80 characters"));
}

TEST(Settings, OpensVersion1Whole) {
    const Settings expected{true,
                            true,
                            1.2,
                            1300,
                            700,
                            480.0 * (250 + 330) / 548,
                            0.4,
                            false,
                            true,
                            false,
                            {"/inputs/day20.txt", "/\xFF.txt"}};
    EXPECT_TRUE(load_settings(case_path("stored/settings-1.json")) == expected);
    const Scratch folder;
    ASSERT_TRUE(save_settings(folder / "new/settings.json", {}, expected));
    EXPECT_TRUE(load_settings(folder / "new/settings.json") == expected);
}

TEST(Settings, OpenTheFieldsThatVersion1Gained) {
    const Settings expected{.column_width = 400, .test_command = "python3 día20.py"};
    EXPECT_TRUE(load_settings(case_path("stored/settings-1-column.json")) == expected);
}

TEST(Settings, SurviveDamageAndKeepWhatTheyDoNotKnow) {
    const Scratch folder;
    const auto path =
        folder.put("settings.json", R"({"zoom": 1e9, "light_theme": 3, "no_spoilers": true, "later": 7})");
    const Settings loaded = load_settings(path);
    EXPECT_TRUE(loaded.zoom == Settings::most_zoom && !loaded.light_theme && loaded.no_spoilers);
    ASSERT_TRUE(save_settings(path, loaded, {}));
    EXPECT_THAT(file_text(path), HasSubstr("\"later\": 7"));

    folder.put("settings.json", "{\"zoom\": ");
    EXPECT_TRUE(load_settings(path) == Settings());
    ASSERT_TRUE(save_settings(path, {}, {.zoom = 2}));
    EXPECT_EQ(file_text(folder / "settings.json.damaged"), "{\"zoom\": ");
    EXPECT_FALSE(save_settings(path / "not a folder/settings.json", {}, {}));
}

TEST(Settings, TwoRunningCopiesKeepEachOthersChanges) {
    const Scratch folder;
    {
        const std::jthread one(
            [&] { EXPECT_TRUE(save_settings(folder / "s.json", {}, {.light_theme = true, .recent = {"/a"}})); });
        const std::jthread two(
            [&] { EXPECT_TRUE(save_settings(folder / "s.json", {}, {.zoom = 2, .recent = {"/b"}})); });
    }
    const Settings both = load_settings(folder / "s.json");
    EXPECT_TRUE(both.light_theme && both.zoom == 2);
    EXPECT_THAT(both.recent, testing::UnorderedElementsAre("/a", "/b"));
}

TEST(Settings, AreSavedOnQuittingOrTheFailureIsTold) {
    const Scratch folder;
    Workers workers;
    SettingsKeeper keeper(folder / "s.json");
    EXPECT_TRUE(keeper.update(workers, {.zoom = 2}, 0));
    EXPECT_TRUE(keeper.flush({.light_theme = true, .zoom = 2}));
    const Settings saved = load_settings(folder / "s.json");
    EXPECT_TRUE(saved.light_theme && saved.zoom == 2);

    SettingsKeeper blocked(folder / "s.json/not a folder/s.json");
    EXPECT_TRUE(blocked.update(workers, {.zoom = 2}, 0));
    EXPECT_FALSE(blocked.flush({.zoom = 2}));
}

} // namespace
} // namespace searchlight::test
