#include <fcntl.h>
#include <sys/stat.h>

#include "app/io/files.hpp"
#include "tests/model/stored/files_fixture.hpp"

namespace searchlight::test {
namespace {

using testing::HasSubstr;

TEST_F(Files, WaitingOnAPipeCanBeCancelled) {
    const auto pipe = folder / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    model.open(InputSource::file(pipe));
    open(input);
    EXPECT_EQ(answer(2), Answer(370));
    for (const bool has_reader : {false, true}) {
        const Descriptor reader(has_reader ? ::open(pipe.c_str(), O_RDONLY | O_NONBLOCK) : -1);
        model.run_file_task(pipe, [&](const auto& stop, const auto&) {
            return write_atomically(pipe, std::string(1 << 20, 'x'), stop);
        });
        model.file_tasks().back().cancel();
        model.settle();
        EXPECT_THAT(model.notice()->text, HasSubstr("Cancelled"));
        model.dismiss_notice();
    }
}

TEST_F(Files, AWorkspaceFindsItsInputThroughSymbolicLinks) {
    namespace fs = std::filesystem;
    fs::create_directories(folder / "saved");
    fs::create_directories(folder / "far/away");
    fs::create_directory_symlink(folder / "saved", folder / "far/away/link");
    fs::create_symlink(folder / "saved/a.searchlight", folder / "far/file.searchlight");
    const std::array names{"saved/a.searchlight", "far/away/link/a.searchlight", "far/file.searchlight"};
    for (const char* saved_as : names) {
        open(folder / "far/away/link/.." / input.filename());
        ASSERT_TRUE(fs::equivalent(model.document().path, input));
        model.lesson.save_workspace(folder / saved_as, {}, false);
        model.settle();
        for (const char* opened_as : names) {
            open(folder / opened_as);
            EXPECT_EQ(cause(), "") << saved_as << ", " << opened_as;
        }
    }
    // A path that counts its ".." from the link, not from the folder behind it.
    std::string text = file_text(folder / names[0]);
    folder.put(names[0], text.insert(text.find("../"), "../../"));
    open(folder / names[1]);
    EXPECT_EQ(cause(), "");
}

TEST(Settings, LiveUnderTheXdgFolder) {
    const Variable home("HOME", "/home/me");
    const Variable relative("XDG_CONFIG_HOME", "ignored");
    EXPECT_EQ(settings_path(), "/home/me/.config/searchlight/settings.json");
    const Variable config("XDG_CONFIG_HOME", "/config");
    EXPECT_EQ(settings_path(), "/config/searchlight/settings.json");
}

} // namespace
} // namespace searchlight::test
