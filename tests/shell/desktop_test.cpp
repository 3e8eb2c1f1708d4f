#include "app/io/process.hpp"
#include "app/ui/imgui_compat.hpp"
#include "app/ui/system_fonts.hpp"
#include "app/ui/widgets.hpp"
#include "tests/shell/desktop_fixture.hpp"
#include "tests/support/pattern.hpp"

namespace searchlight::test {
namespace {

using namespace ui;
using testing::HasSubstr;

TEST_F(Desktop, TheStartScreenOpensExamplesAndFullSizeInputs) {
    ui.settle();
    const Rect card = ui.find("Racetrack card");
    const Image before = ui.image();
    ui.pass(1);
    EXPECT_FALSE(ui.image() == before) << "the thumbnails are live";
    ui.click(card.centre());
    EXPECT_TRUE(ui.shows("\n15x15\n"));
    ui.press({'W', true});
    ui.click("Full size");
    EXPECT_TRUE(ui.shows("Generated, seed 1"));
    ui.press({'G', true});
    ui.click("Racetrack");
    ui.click("maze");
    ui.enter("Size", "31");
    ui.click("Generate");
    EXPECT_EQ(ui.session().input()->text(), ui.session().puzzle().generate({1, 31, "maze"}));
}

TEST_F(Desktop, TheStartScreenLeadsEachKindOfUserToTheirPlace) {
    folder.put("input.txt", case_text("examples/racetrack.txt"));
    ui.model.settings.test_command = "sh last.sh";
    ui.click("Find out why…");
    name_file("input.txt");
    ui.type("43\n");
    EXPECT_TRUE(ui.shows("43 is too high"));
    ui.press({'W', true});
    ui.click("Step through it…");
    name_file("input.txt");
    EXPECT_TRUE(shows_log(ui.session()) && ui.has("Copy the @visit line"));
}

TEST_F(Desktop, LoadsByPasteDropBrowserAndRecent) {
    ui.clipboard = "Your puzzle input is kglvqrro.";
    ui.press({'V', true});
    EXPECT_TRUE(ui.shows("492\n"));
    ui.drop(folder.put("100%s ## пещера.txt", "Notes\n" + case_text("examples/valves.txt")));
    EXPECT_TRUE(ui.shows("100%s ## пещера.txt") && ui.shows("1,707"));
    ui.click("1 warning");
    EXPECT_TRUE(ui.shows("Line 1, column 1"));
    ui.press(key::escape);

    std::filesystem::create_directory(folder / "inner");
    folder.put("inner/code.txt", "ulqzkmiv");
    ui.press({'O', true});
    ui.click("inner");
    ui.click("code.txt");
    EXPECT_TRUE(ui.shows("830\n"));
    ui.press({'W', true});
    ui.click("100%s ## пещера.txt");
    EXPECT_TRUE(ui.shows("1,651"));
}

TEST_F(Desktop, AsksZenityAndFallsBackWhenItFails) {
    if (!is_linux) GTEST_SKIP() << "needs zenity";
    folder.put_script("zenity", "echo " + case_path("examples/valves.txt").string(), "");
    const Variable path("PATH", folder.path());
    ui.app().shell().desktop.choose_file = show_file_dialog;
    ui.press({'O', true});
    EXPECT_TRUE(ui.shows("1,651"));
    folder.put("zenity", "#!/bin/sh\necho 'Gtk-WARNING: this display has no portal' >&2\nexit 1");
    ui.press({'O', true});
    EXPECT_FALSE(ui.has("File name"));
    folder.put("zenity", "#!/bin/sh\nexit 127");
    ui.press({'O', true});
    EXPECT_TRUE(ui.has("File name"));
}

TEST_F(Desktop, ShowsBadInputWithItsLineAndKeepsThePuzzle) {
    ui.open("ihgpwlah");
    ui.open("#####\n#S.x#\n#..E#\n#####\n");
    EXPECT_TRUE(ui.shows("Line 2, column 4") && ui.shows("#S.x#"));
    ui.press(key::enter);
    EXPECT_TRUE(ui.shows("370\n") && !ui.shows("Line 2"));
}

TEST_F(Desktop, NoSpoilersHidesTheAnswersInEveryTabAtTheEnd) {
    ui.press({'H', true});
    const std::array<std::array<std::string, 3>, 3> puzzles{{{case_text("examples/valves.txt"), "1,651", "1,707"},
                                                             {"ihgpwlah", "DDRRRD", "370"},
                                                             {case_text("examples/racetrack.txt"), "285", "285"}}};
    for (const auto& [text, first, second] : puzzles) {
        ui.open(text, {.overrides = first == "285" ? Parameters{{"min-saving", 50}} : Parameters{}});
        for (const int key : {int{'1'}, int{key::end}, int{'2'}, int{key::end}}) {
            ui.press(key);
            std::vector<std::string_view> tabs{"Best so far", "Step list"};
            shell::Scene& scene = ui.app().shell().scene;
            for (const Tab& tab : scene.view().tabs(scene.frame(), {{}, {1000, 500}})) tabs.push_back(tab.name);
            for (const auto tab : tabs) {
                ui.click(tab);
                for (const std::string& secret : {first, second}) {
                    EXPECT_THAT(ui.text(), testing::Not(HasPattern("(^|[^0-9A-Z,])" + secret + "[^0-9A-Z,]"))) << tab;
                }
            }
        }
    }
    ui.open(case_text("examples/valves.txt"));
    ui.click("My solver");
    ui.type("1595\n");
    EXPECT_THAT(ui.text(), testing::AllOf(HasSubstr("greedy-gain"), testing::Not(HasSubstr("1,651"))));
}

TEST_F(Desktop, NoSpoilersHidesWhatWouldAddUpToTheAnswer) {
    ui.open(case_text("examples/racetrack.txt"), {.overrides = {{"min-saving", 2}}});
    ui.choose("My work");
    ui.type("7 7 5 7\n");
    ui.press(key::escape);
    EXPECT_TRUE(ui.shows("43 missing"));
    ui.press({'H', true});
    EXPECT_TRUE(ui.shows("••• missing") && !ui.shows("43 missing"));
}

TEST_F(Desktop, AnAddedEndingNeverReplacesAFileUnasked) {
    ui.open("ihgpwlah");
    folder.put("race.gif", "precious");
    ui.press({'E', true});
    ui.press(key::enter);
    name_file("race");
    EXPECT_TRUE(ui.shows("race.gif exists"));
    EXPECT_EQ(file_text(folder / "race.gif"), "precious");

    have_desktop_choose("race");
    ui.click("Cancel");
    ui.press({'E', true});
    ui.press(key::enter);
    ui.click("Save");
    EXPECT_TRUE(ui.shows("race.gif exists"));
    EXPECT_EQ(file_text(folder / "race.gif"), "precious");
}

TEST_F(Desktop, ANameWithoutAnEndingGetsOneUnlessItIsAnInput) {
    ui.open("ihgpwlah");
    ui.press({'S', true});
    name_file("input"); // the name that many give theirs
    EXPECT_EQ(file_text(folder / "input"), "ihgpwlah\n");

    // The next dialog starts in the same folder, and typing replaces its suggestion.
    ui.press({'S', true, true});
    ui.press(key::enter);
    ui.type("two\n");
    EXPECT_TRUE(std::filesystem::exists(folder / "two.searchlight"));

    have_desktop_choose("three");
    ui.press({'S', true, true});
    ui.press(key::enter);
    EXPECT_TRUE(std::filesystem::exists(folder / "three.searchlight"));
}

TEST_F(Desktop, AKeyStraightAfterADialogIsNotLost) {
    ui.open("ihgpwlah");
    for (const int closing : {key::escape, key::enter}) {
        ui.press('1');
        ui.press({'S', true});
        ui.type((folder / "input").string());
        ui.app().post(Chord{closing});
        ui.press('2');
        EXPECT_EQ(ui.session().task().part, 2) << closing;
    }
}

TEST_F(Desktop, AsksBeforeLosingEditsAndSavesThem) {
    ui.open("ihgpwlah");
    ASSERT_TRUE(ui.model.session()->edit(parsed(ui.session().puzzle(), "kglvqrro")));
    ui.app().post(CloseRequest{});
    ui.settle();
    ui.click("Cancel");
    EXPECT_FALSE(ui.model.quitting());
    ui.press({'Q', true});
    ui.click("Save as…");
    folder.put("old.txt", "precious");
    name_file("old.txt");
    EXPECT_EQ(file_text(folder / "old.txt"), "precious");
    ui.click("Replace");
    EXPECT_EQ(file_text(folder / "old.txt"), "kglvqrro\n");
    EXPECT_TRUE(ui.model.quitting());
}

TEST_F(Desktop, AWorkspaceReopensToTheSamePicture) {
    for (const char* name : {"racetrack.txt", "vault-ihgpwlah.txt", "valves.txt"}) {
        ui.drop(folder.put(name, case_text(std::string("examples/") + name)));
        ui.press('2');
        ui.enter("Step", "150");
        ui.click(ui.locate(1));
        const Rect area = ui.find("picture");
        ui.wheel(area.point(0.3F, 0.4F), 2);
        const auto picture = [&] {
            ui.model.dismiss_notice();
            ui.hover({0, 0});
            ui.pass(0.5);
            std::vector<Colour> pixels;
            pixels.reserve(100 * 100);
            for (int i = 0; i < 100 * 100; ++i)
                pixels.push_back(ui.pixel(
                    area.point(static_cast<float>(i % 100) / 100, std::floor(static_cast<float>(i) / 100) / 100)));
            return pixels;
        };
        const auto before = picture();
        const std::string workspace = name + std::string(workspace_extension);
        ui.choose("Save workspace…");
        ui.click("Save…");
        name_file(workspace);
        ui.press({'E', true});
        ui.click("This picture");
        export_to(workspace + ".exported.png");

        ui.drop(folder / workspace);
        EXPECT_TRUE(picture() == before) << name;
        EXPECT_TRUE(rendered(folder / workspace) == file_text(folder / (workspace + ".exported.png"))) << name;
        EXPECT_FALSE(rendered(folder / workspace) == rendered(folder / name));
    }
}

TEST_F(Desktop, ThePaletteAndTheSheetComeFromTheCommandTable) {
    ui.open("ihgpwlah");
    ui.press({'P', true, true});
    ui.type("part");
    ui.press(key::down);
    ui.press(key::enter);
    EXPECT_EQ(ui.session().task().part, 2);
    ui.click("View");
    ui.press(key::escape);
    EXPECT_FALSE(ui.has("Light theme"));
    ui.press(key::f1);
    EXPECT_TRUE(ui.shows("Shift+Right") && ui.shows("Ctrl+Shift+P"));
    ui.press(key::escape);
    EXPECT_FALSE(ui.shows("Shift+Right"));
}

TEST_F(Desktop, ADialogClosesWithItsPuzzle) {
    ui.open("ihgpwlah");
    ui.choose("Save workspace…");
    ui.model.close();
    ui.settle();
    EXPECT_FALSE(ui.has("Embed my own input"));
}

TEST_F(Desktop, ASizeThatThereIsNoRoomToDrawNeverReachesTheDriver) {
    if (!std::string_view(SEARCHLIGHT_SANITIZE).empty()) GTEST_SKIP() << "a sanitizer aborts on such an allocation";
    ui.set_screen(1 << 28, 1 << 28);
    EXPECT_THROW(ui.frame(), std::bad_alloc);
}

TEST_F(Desktop, StillDrawsAfterTheFontsAreRebuilt) {
    ui.open(case_text("examples/valves.txt"));
    const auto play_button_pixels = [&] { return ui.count(ui.find("Play or pause"), theme().accent); };
    EXPECT_GT(play_button_pixels(), 300);
    ui.press({'=', true});
    EXPECT_GT(play_button_pixels(), 300);
    ui.drop(folder.put("пещера.txt", "hijkl"));
    EXPECT_GT(play_button_pixels(), 300);
}

// Each font in tests/cases/fonts has one glyph, a square for ⅔, which Inter lacks.
TEST_F(Desktop, ANameTakesItsGlyphsFromAFontThatCanBeRead) {
    if (!is_linux) GTEST_SKIP() << "needs fontconfig";
    const Variable config("FONTCONFIG_FILE", folder.put("fonts.conf", R"(<fontconfig><dir prefix="relative">.</dir>
        <cachedir prefix="relative">cache</cachedir>
        <alias><family>sans-serif</family><prefer><family>Square CFF2</family></prefer></alias></fontconfig>)"));
    std::filesystem::copy(case_path("fonts/square-cff2.otf"), folder.path());
    EXPECT_TRUE(system_fonts_for({u'⅔'}).empty());
    ui.drop(folder.put("day⅔.txt", "ihgpwlah"));
    EXPECT_TRUE(ui.shows("day⅔.txt"));

    std::filesystem::copy(case_path("fonts/square.ttf"), folder.path());
    std::filesystem::remove_all(folder / "cache");
    ui.press({'=', true}); // builds the fonts again
    EXPECT_TRUE(compat::has_glyph(font(Face::strong, px(body_text)), u'⅔'));
}

TEST_F(Desktop, WhateverIsDrawnGetsItsGlyphsInEveryStyle) {
    Gui& gui = ui.app().shell().gui;
    const auto lacks_glyphs = [&](const std::function<void(Rect)>& draw) {
        gui.compose({800, 500}, 0.1F, draw);
        return gui.lacks_glyphs();
    };
    for (const Face face : {Face::body, Face::strong, Face::mono}) {
        for (const float size : {small_text, title_text}) {
            const auto draw = [&](Rect area) { Painter().text(area.min, "Ошибка ✓", {.size = size, .face = face}); };
            EXPECT_TRUE(!lacks_glyphs(draw) || !lacks_glyphs(draw));
            EXPECT_TRUE(compat::has_glyph(font(face, size), u'ш') && compat::has_glyph(font(face, size), u'✓'));
        }
    }
    std::string typed = "λ\uFDD0"; // no font has the second
    const auto draw_box = [&](Rect) { text_box("Box", typed); };
    EXPECT_TRUE(lacks_glyphs(draw_box));
    EXPECT_FALSE(lacks_glyphs(draw_box));
    EXPECT_TRUE(compat::has_glyph(font(Face::body, body_text), u'λ'));
}

TEST_F(Desktop, PanelsResizeCollapseScaleAndChangeTheme) {
    ui.open(case_text("examples/racetrack.txt"));
    const Rect picture = ui.find("picture");
    const Rect tabs = ui.find("Tabs splitter");
    ui.drag(tabs.centre(), tabs.centre() - Vec{0, 50});
    EXPECT_NEAR(ui.find("Tabs splitter").min.y, tabs.min.y - 50, 3);
    ui.drag(ui.find("Column splitter").centre(), ui.find("Column splitter").centre() + Vec{60, 0});
    EXPECT_NEAR(ui.find("picture").max.x, picture.max.x + 60, 3);
    for (const char panel : {'L', 'R', 'J'}) ui.press({panel, true});
    EXPECT_EQ(ui.find("picture").max.x, 1280);
    const float button = ui.find("Step on").height();
    ui.press({'=', true});
    ui.press({'=', true});
    EXPECT_GT(ui.find("Step on").height(), button * 1.1F);
    ui.press({'0', true});
    ui.resize(2560, 1600, 2);
    EXPECT_EQ(ui.find("Step on").height(), 2 * button);
    ui.resize(1024, 640);
    ui.press({'T', true});
    EXPECT_EQ(ui.pixel({2, 100}), rgb(0xFFFFFF));
}

} // namespace
} // namespace searchlight::test
