#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <thread>

#include "app/io/files.hpp"
#include "app/io/process.hpp"
#include "tests/io/refusal.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReadFile, HoldsTheLimitForFilesAndPipes) {
    const Scratch scratch;
    const auto file = scratch.put("file", "");
    const auto pipe = scratch / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    for (const std::size_t size : {max_input_bytes, max_input_bytes + 1}) {
        fs::resize_file(file, size);
        EXPECT_EQ(read_file(file).has_value(), size == max_input_bytes);
        const std::jthread writer([&] { std::ofstream(pipe) << std::string(size, 'x'); });
        EXPECT_EQ(read_file(pipe).has_value(), size == max_input_bytes);
    }
}

TEST(AtomicFile, KeepsAnOldModeAndHonoursTheUmask) {
    const Scratch scratch;
    fs::permissions(scratch.put("old", ""), fs::perms(0666));
    const mode_t before = umask(027);
    EXPECT_TRUE(write_atomically(scratch / "old", "text"));
    EXPECT_TRUE(write_atomically(scratch / "new", "text"));
    umask(before);
    EXPECT_EQ(fs::status(scratch / "old").permissions(), fs::perms(0666));
    EXPECT_EQ(fs::status(scratch / "new").permissions(), fs::perms(0640));
}

TEST(AtomicFile, FollowsLinksEvenToAFileThatIsNotThereYet) {
    const Scratch scratch;
    fs::create_symlink("real", scratch / "near");
    fs::create_symlink("near", scratch / "far");
    for (const char* text : {"first", "second"}) {
        ASSERT_TRUE(write_atomically(scratch / "far", text));
        EXPECT_EQ(file_text(scratch / "real"), text);
        EXPECT_TRUE(fs::is_symlink(scratch / "far") && fs::is_symlink(scratch / "near"));
    }
}

TEST(AtomicFile, WritesThroughAnOpenDescriptorsName) {
    const Scratch scratch;
    const auto log = scratch.put("log", "before ");
    const Descriptor redirected(open(log.c_str(), O_WRONLY | O_APPEND));
    ASSERT_TRUE(write_atomically("/dev/fd/" + std::to_string(redirected.get()), "during "));
    ASSERT_EQ(write(redirected.get(), "after", 5), 5);
    EXPECT_EQ(file_text(log), "before during after");
}

TEST(AtomicFile, AFullDiskLosesNothing) {
    const Scratch scratch;
    const auto path = scratch.put("file", "old");
    Result<void> saved;
    ASSERT_TRUE(with_full_disk(1000, [&] { saved = write_atomically(path, std::string(5000, 'x')); }));
    EXPECT_THAT(refusal(saved), HasSubstr("free some space"));
    EXPECT_EQ(file_text(path), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("file"));
}

TEST(AtomicFile, AKillDuringASaveLosesNothing) {
    const Scratch scratch;
    const auto path = scratch.put("file", "old");
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
        auto file = AtomicFile::create(path);
        if (file && file->write("half of the new")) raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(file_text(path), "old");
}

TEST(Process, WritingToADeadChildIsAnError) {
    auto process = Process::start({"sleep", "1000"}, Process::Input::pipe).value();
    kill(process.id(), SIGKILL);
    EXPECT_THAT(refusal(process.write(std::string(1 << 24, 'x'))), HasSubstr("sleep stopped"));
    EXPECT_EQ(process.wait(), 128 + SIGKILL);
}

TEST(Process, IsCancelledKilledAndReaped) {
    pid_t id = 0;
    {
        auto process = Process::start({"sleep", "1000"}, Process::Input::pipe).value();
        id = process.id();
        EXPECT_EQ(process.poll(), std::nullopt);
        std::stop_source stop;
        const std::jthread canceller([&] { stop.request_stop(); });
        EXPECT_FALSE(process.write(std::string(1 << 24, 'x'), stop.get_token()));
        EXPECT_EQ(process.wait(stop.get_token()), std::nullopt);
    }
    EXPECT_EQ(waitpid(id, nullptr, WNOHANG), -1);
}

TEST(Process, FindsOnlyProgramsThatCanRun) {
    const Scratch scratch;
    fs::permissions(scratch.put("program", "#!/bin/sh\n"), fs::perms::owner_all);
    scratch.put("text", "");
    fs::create_directory(scratch / "folder");
    const Variable path("PATH", "/nowhere:" + scratch.path().string());
    EXPECT_TRUE(on_path("program"));
    EXPECT_FALSE(on_path("text") || on_path("folder") || on_path("missing"));
    EXPECT_THAT(refusal(Process::start({"missing"})), HasSubstr("cannot start missing"));
}

TEST(ReadFile, StopsReadingADeviceAtTheLimit) { EXPECT_THAT(refusal(read_file("/dev/zero")), HasSubstr("64 MiB")); }

TEST(AtomicFile, TakesTheLongestNameButNoLoopOfLinks) {
    const Scratch scratch;
    fs::create_symlink("loop", scratch / "loop");
    EXPECT_THAT(refusal(write_atomically(scratch / "loop", "x")), HasSubstr("symbolic links"));
    EXPECT_TRUE(write_atomically(scratch / std::string(255, 'n'), "the longest name leaves no room for a suffix"));
}

} // namespace
} // namespace searchlight::test
