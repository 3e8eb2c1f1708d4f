#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "app/io/files.hpp"
#include "app/io/process.hpp"
#include "solvers/text/text.hpp"
#include "tests/io/refusal.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReadFile, KeepsEveryByte) {
    const Scratch scratch;
    const std::string bytes("a\0\r\n\xff", 5);
    EXPECT_EQ(read_file(scratch.put("入力 %s.txt", bytes)).value(), bytes);
}

TEST(ReadFile, NamesTheCause) {
    const Scratch scratch;
    EXPECT_THAT(refusal(read_file(scratch / "missing")), HasSubstr("no such file"));
    EXPECT_THAT(refusal(read_file(scratch.path())), HasSubstr("folder"));
    fs::resize_file(scratch.put("big", ""), max_input_bytes + 1);
    EXPECT_THAT(refusal(read_file(scratch / "big")), HasSubstr("64 MiB"));
}

TEST(AtomicFile, ChangesNothingUntilItCommits) {
    const Scratch scratch;
    const auto path = scratch.put("file", "old");
    for (const bool commit : {false, true}) {
        {
            auto file = AtomicFile::create(path).value();
            ASSERT_TRUE(file.write("new"));
            EXPECT_EQ(file_text(path), "old");
            ASSERT_TRUE(!commit || file.commit());
        }
        EXPECT_EQ(file_text(path), commit ? "new" : "old");
        EXPECT_THAT(scratch.names(), ElementsAre("file"));
    }
}

TEST(AtomicFile, NamesTheCause) {
    const Scratch scratch;
    EXPECT_THAT(refusal(write_atomically(scratch / "no/file", "x")), HasSubstr("folder exists"));
    EXPECT_THAT(refusal(write_atomically(scratch.path(), "x")), HasSubstr("name of a file"));
    EXPECT_THAT(refusal(write_atomically("", "x")), HasSubstr("empty"));
}

TEST(AtomicFile, TwoWritersNeverMix) {
    const Scratch scratch;
    auto first = AtomicFile::create(scratch / "file").value();
    auto second = AtomicFile::create(scratch / "file").value();
    ASSERT_TRUE(first.write("111") && second.write("22") && first.write("111") && first.commit());
    EXPECT_EQ(file_text(scratch / "file"), "111111");
    ASSERT_TRUE(second.write("22") && second.commit());
    EXPECT_EQ(file_text(scratch / "file"), "2222");
    EXPECT_THAT(scratch.names(), ElementsAre("file"));
}

TEST(TimeOfChange, KeepsAFractionOfASecond) {
    const Scratch scratch;
    const auto time = std::chrono::floor<std::chrono::seconds>(time_of_change(scratch.put("file", "")));
    std::error_code error;
    set_time_of_change(scratch / "file", time - std::chrono::milliseconds(250), error);
    EXPECT_EQ(time - time_of_change(scratch / "file"), std::chrono::milliseconds(250)) << error.message();
}

TEST(TemporaryFolder, IsRemovedWithItsReadOnlyFiles) {
    fs::path path;
    {
        const Scratch scratch;
        fs::create_directory(scratch / "inner");
        fs::permissions(scratch.put("inner/file", ""), fs::perms::owner_read);
        path = scratch.path();
    }
    EXPECT_FALSE(fs::exists(path) || fs::exists(path.string() + "-removed"));
}

TEST(Sha256, MatchesThePublishedVector) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Process, PassesArgumentsAsTheyAre) {
    const std::vector<std::string> words{"two words",   "$HOME;*", "",          "%PATH%", R"(a"b\"c)",
                                         R"(ends in\)", "&|<>^!",  "пещера 日", "a\nb",   "\t"};
    std::vector<std::string> command{"python3", "-c", "import os, sys; os.write(1, '|'.join(sys.argv[1:]).encode())"};
    command.insert(command.end(), words.begin(), words.end());
    auto process = Process::start(command).value();
    EXPECT_EQ(process.wait(), 0);
    EXPECT_EQ(replaced(process.output(), "\r", ""), fmt::to_string(fmt::join(words, "|")));
}

TEST(Process, GivesTheStatusAndTheErrors) {
    auto process = Process::start({"python3", "-c", "import sys; sys.stderr.write('oops'); sys.exit(7)"}).value();
    EXPECT_EQ(process.wait(), 7);
    EXPECT_EQ(process.poll(), 7);
    EXPECT_EQ(process.errors(), "oops");
}

TEST(Process, WritesAndReadsMoreThanAPipeHolds) {
    auto process = Process::start({"python3", "-c", "import shutil, sys; shutil.copyfileobj(sys.stdin, sys.stdout)"},
                                  Process::Input::pipe)
                       .value();
    const std::string text(900'000, 'x');
    ASSERT_TRUE(process.write(text));
    EXPECT_EQ(process.wait(), 0);
    EXPECT_TRUE(process.output() == text);
}

} // namespace
} // namespace searchlight::test
