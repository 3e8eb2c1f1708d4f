#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <thread>

#include "app/io/files.hpp"
#include "app/io/installed_fonts.hpp"
#include "app/io/process.hpp"
#include "app/io/read_watch.hpp"
#include "solvers/text/text.hpp"
#include "tests/io/refusal.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Isolation isolation_in(const Scratch& folder) { return {folder.put("input", ""), folder.path(), variables()}; }

TEST(Paths, HaveOneSpellingForACopy) {
    const Scratch scratch;
    const fs::path file = scratch.put("Día Veinte.txt", "");
    EXPECT_EQ(known_path(with_paths_alike(file.string())).string(), file.string());
    EXPECT_EQ(known_path(scratch / "./new/").string(), (scratch / "new").string());
    EXPECT_TRUE(is_within(R"(c:\AOC\day\a.py)", R"(C:\aoc)"));
    EXPECT_EQ(volume_of(R"(\\host\share\day\a.py)").string(), R"(\\host\share)");
    EXPECT_EQ(whole_path(R"(\\host\share\day\..\a.py)").string(), R"(\\host\share\a.py)");
}

TEST(Paths, MayComeFromLinuxInAnotherEncoding) { EXPECT_EQ(path_named("caf\xE9").string(), "caf\uFFFD"); }

TEST(AtomicFile, WritesToADeviceAndRefusesWhatItCannotReplace) {
    const Scratch scratch;
    EXPECT_TRUE(write_atomically("NUL", "text"));
    EXPECT_THAT(refusal(write_atomically(scratch / "12:30.gif", "x")), HasSubstr("name cannot hold"));
    fs::permissions(scratch.put("kept", "old"), fs::perms::owner_read);
    EXPECT_THAT(refusal(write_atomically(scratch / "kept", "x")), HasSubstr("Permission denied"));
    EXPECT_EQ(file_text(scratch / "kept"), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("kept"));
}

TEST(ReadWatch, SeesARead) {
    const Scratch scratch;
    const ReadWatch was_read = watch_for_reading({scratch.put("first", "1"), scratch.put("second", "2")});
    EXPECT_EQ(file_text(scratch / "second"), "2");
    EXPECT_TRUE(was_read());
}

TEST(InstalledFonts, AreFilesThatHaveTheCharacter) {
    const std::vector<InstalledFont> fonts = installed_fonts_with({u'a', u'\uFFFF'});
    ASSERT_FALSE(fonts.empty());
    EXPECT_THAT(fonts[0].codes, ElementsAre(u'a'));
    EXPECT_TRUE(can_read(fonts[0].file)) << fonts[0].file;
}

TEST(Process, FindsAProgramWithoutItsEndingButNotInTheCurrentFolder) {
    const Scratch scratch;
    scratch.put("program.cmd", "");
    scratch.put("text.txt", "");
    fs::create_directory(scratch / "folder.exe");
    const fs::path before = fs::current_path();
    fs::current_path(scratch.path());
    EXPECT_FALSE(on_path("program"));
    fs::current_path(before);
    const Variable path("PATH", fmt::format(R"(C:\nowhere;;"{}")", scratch.path().string()));
    EXPECT_TRUE(on_path("program") && on_path("PROGRAM.CMD"));
    EXPECT_FALSE(on_path("text.txt") || on_path("folder") || on_path("missing"));
    EXPECT_THAT(refusal(Process::start({"missing"})), HasSubstr("cannot start missing"));
}

TEST(Process, PassesArgumentsToABatchFileAsText) {
    const Scratch scratch;
    scratch.put("show.py", "import os, sys; os.write(1, '|'.join(sys.argv[1:]).encode())");
    scratch.put("a & b.cmd", "@python3 show.py %*\r\n");
    const Isolation isolation = isolation_in(scratch);
    for (const char* word :
         {"plain", "two words", "", "a&echo x>made", "\"&echo x>made&\"", "!OS!", "^(a|b)", R"(a folder\)", "пещера"}) {
        auto process = Process::start({"a & b", word, "end"}, Process::Input::none, &isolation).value();
        EXPECT_EQ(process.wait(), 0) << process.errors();
        EXPECT_EQ(process.output(), fmt::format("{}|end", word));
    }
    EXPECT_FALSE(fs::exists(scratch / "made"));
    for (const char* word : {"%OS%", "a\nb"})
        EXPECT_THAT(refusal(Process::start({"a & b", word}, Process::Input::none, &isolation)),
                    HasSubstr("cannot hold"));
}

TEST(Process, GivesAScriptToCmdAsItIsWritten) {
    auto process = Process::start({"cmd", "/c", R"x(python3 -c "print(6 * 7)" && echo done)x"}).value();
    EXPECT_EQ(process.wait(), 0);
    EXPECT_EQ(process.output(), "42\r\ndone\r\n");
}

TEST(Process, WritingToADeadChildIsAnError) {
    auto process = Process::start({"python3", "-c", "pass"}, Process::Input::pipe).value();
    EXPECT_THAT(refusal(process.write(std::string(1 << 24, 'x'))), HasSubstr("python3 stopped"));
}

TEST(Process, IsCancelledAndKilled) {
    int id = 0;
    {
        auto process = Process::start({"python3", "-c", "import time; time.sleep(1000)"}, Process::Input::pipe).value();
        id = process.id();
        std::stop_source stop;
        const std::jthread canceller([&] { stop.request_stop(); });
        EXPECT_FALSE(process.write(std::string(1 << 24, 'x'), stop.get_token()));
        EXPECT_EQ(process.wait(stop.get_token()), std::nullopt);
        EXPECT_TRUE(is_running(id));
    }
    EXPECT_FALSE(is_running(id));
}

TEST(Process, EndsEveryDescendantAndWeighsThem) {
    const Scratch scratch;
    scratch.put("inner.py",
                "import os, time\nheld = b'x' * 100_000_000\nprint(os.getpid(), flush=True)\ntime.sleep(1000)");
    scratch.put("outer.py", R"(import os, subprocess, sys, time
subprocess.Popen([sys.executable, "inner.py"], stdout=sys.stdout,
                 creationflags=subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP)
while not os.path.exists("leave"):
    time.sleep(0.01))");
    const Isolation isolation = isolation_in(scratch);
    for (const bool ends_by_itself : {false, true}) {
        std::optional process = Process::start({"python3", "outer.py"}, Process::Input::none, &isolation).value();
        while (!process->output().ends_with('\n') && !process->poll()) process->await_activity();
        const int inner = std::stoi(process->output());
        EXPECT_TRUE(is_running(inner));
        EXPECT_GT(process->memory(), 100'000'000U);
        if (ends_by_itself) {
            scratch.put("leave", "");
            EXPECT_EQ(process->wait(), 0);
        } else {
            process.reset();
        }
        EXPECT_FALSE(is_running(inner));
    }
}

TEST(Process, NamesACrash) {
    auto process = Process::start({"python3", "-c", "import os; os._exit(-0x3FFFFFFB)"}).value();
    EXPECT_STREQ(crash_name(process.wait().value()), "Access violation");
    EXPECT_TRUE(crash_name(139) == nullptr && crash_name(-1) == nullptr);
}

} // namespace
} // namespace searchlight::test
