#include "app/model/stored/backup.hpp"

#include <fmt/format.h>

#include <set>

#include "app/io/process.hpp"
#include "tests/model/lesson/lesson_fixture.hpp"

namespace searchlight::test {
namespace {

using testing::ElementsAre;

struct Backups : LessonTest {
    // How many files there are, once the backup has caught up.
    std::size_t backed_up() {
        for (int turn = 0; turn < 2; ++turn, model.settle()) EXPECT_TRUE(backup->update(model, now += 2));
        return backups.names().size();
    }
    void edit_to(std::string_view passcode) { ASSERT_TRUE(session().edit(parsed(session().puzzle(), passcode))); }
    // As the next start of the program does, if the user takes its offer.
    void recover() {
        model.close();
        model.proceed_from_prompt();
        model.lesson.bookmarks.reset({});
        Backup(backups.path()).offer_recovered(model);
        model.alert().value().offer.value().take();
        model.settle();
    }

    Scratch backups;
    std::optional<Backup> backup{std::in_place, backups.path()};
    double now = 0;
};

TEST_F(Backups, ExistExactlyWhileSomethingIsUnsaved) {
    open(input);
    EXPECT_EQ(backed_up(), 0);
    add("a");
    EXPECT_EQ(backed_up(), 1);
    save(false);
    EXPECT_EQ(backed_up(), 0);
    edit_to("kglvqrro");
    EXPECT_EQ(backed_up(), 1);
    session().undo();
    EXPECT_EQ(backed_up(), 0);
    edit_to("kglvqrro");
    EXPECT_EQ(backed_up(), 1);
    model.save_input(folder / "edited.txt");
    EXPECT_EQ(backed_up(), 0);
}

TEST_F(Backups, BringBackTheEditAndTheBookmarksAfterACrash) {
    open(input);
    add("a");
    edit_to("ulqzkmiv");
    backed_up();
    edit_to("kglvqrro");
    backed_up();
    const Process other = Process::start({"python3", "-c", "input()"}, Process::Input::pipe).value();
    const std::string still_running = fmt::format("unsaved-{}.searchlight", other.id());
    backups.put(still_running, "");
    recover();
    EXPECT_THAT(titles(), ElementsAre("Your unsaved edit", "a"));
    EXPECT_EQ(answer(2), Answer(492));
    go_to(1);
    EXPECT_EQ(model.document().path, input);
    EXPECT_EQ(file_text(input), "ihgpwlah\n");
    EXPECT_THAT(backups.names(), testing::Contains(still_running));
    EXPECT_THAT(model.settings.recent, testing::Contains(testing::HasSubstr("recovered-")));
}

TEST_F(Backups, AreTriedAgainAfterAFailure) {
    const auto folder_in_the_way = backups.put("later", "");
    backup.emplace(folder_in_the_way);
    open(input);
    edit_to("kglvqrro");
    int failures = 0;
    const auto wait = [&] {
        for (int turn = 0; turn < 4; ++turn, model.settle()) failures += backup->update(model, now += 40) ? 0 : 1;
    };
    wait();
    std::filesystem::remove(folder_in_the_way);
    wait();
    EXPECT_EQ(failures, 1);
    EXPECT_FALSE(std::filesystem::is_empty(folder_in_the_way));
}

TEST_F(Backups, AreOfferedOneByOne) {
    open(input);
    backups.put(fmt::format("unsaved-{}.searchlight", 1'999'999'998), "");
    backups.put(fmt::format("unsaved-{}.searchlight", 1'999'999'999), "");
    Backup next(backups.path());
    std::set<std::string> offered;
    for (int turn = 0; turn < 2; ++turn) {
        next.offer_recovered(model);
        offered.insert(model.settings.recent[0]);
    }
    EXPECT_EQ(offered.size(), 2U);
}

TEST_F(Backups, HaveTheLastChangeWhenTheProgramEndsBeforeTheNextWrite) {
    open(input);
    edit_to("ulqzkmiv");
    ASSERT_TRUE(backup->update(model, now));
    edit_to("kglvqrro");
    ASSERT_TRUE(backup->update(model, now));
    backup.reset();
    recover();
    EXPECT_EQ(answer(2), Answer(492));
}

TEST_F(Backups, HaveRoomForAnEditBesideAFullListOfBookmarks) {
    open(input);
    model.lesson.bookmarks.reset(std::vector(Annotation::most_in_a_workspace, bookmark_of(model, {})));
    model.lesson.bookmarks.mark_unsaved();
    edit_to("kglvqrro");
    backed_up();
    recover();
    EXPECT_EQ(titles().size(), Annotation::most_in_a_workspace + 1);
}

TEST_F(Backups, DoNotMakeAPastedInputFreeToHandOut) {
    model.open(InputSource::named("Pasted text", "kglvqrro"));
    add("a");
    backed_up();
    recover();
    EXPECT_EQ(model.lesson.input_without_file(), "Pasted text");
}

TEST_F(Backups, AreGoneAfterQuittingEvenIfOneCouldNotBeWritten) {
    open(input);
    add("first");
    EXPECT_EQ(backed_up(), 1);
    add("second");
    const bool was_full = with_full_disk(0, [&] {
        EXPECT_TRUE(backup->update(model, now += 2));
        model.settle();
        EXPECT_FALSE(backup->update(model, now));
    });
    if (!was_full) GTEST_SKIP() << "needs a full disk";
    EXPECT_EQ(backups.names().size(), 1);
    backup->forget();
    backup.reset();
    EXPECT_THAT(backups.names(), testing::IsEmpty());
}

} // namespace
} // namespace searchlight::test
