#include "app/io/linux/process_tree.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "app/io/descriptor.hpp"

namespace searchlight {
namespace {

// The keeper is forked from a process with threads, so it makes system calls and little else.

void set_oom_score(std::string_view score) {
    const Descriptor file(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
    std::ignore = write(file.get(), score.data(), score.size());
}

// Gives false if there was no child to kill.
bool kill_children() {
    std::array<char, 4096> text;
    const Descriptor file(open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC));
    const char* end = text.data() + std::max<ssize_t>(read(file.get(), text.data(), text.size()), 0);
    bool any = false;
    for (const char* at = text.data(); at < end; ++at) {
        pid_t child = 0;
        at = std::from_chars(at, end, child).ptr;
        // Each whole number has a space after it.
        if (at < end && child > 0) any = kill(child, SIGKILL) == 0 || any;
    }
    return any;
}

// Gives the program's status.
int await_end(pid_t program) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    while (sigwaitinfo(&awaited, nullptr) != SIGTERM) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program) return shell_status(status);
        }
    }
    return 128 + SIGKILL;
}

[[noreturn]] void act_as_keeper(pid_t parent, int report, const std::function<int(pid_t&)>& spawn) {
    setsid();
    std::signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    const rlimit no_core_files{};
    setrlimit(RLIMIT_CORE, &no_core_files);
    // If memory runs out, the kernel should end the program first.
    set_oom_score("1000");
    pid_t program = 0;
    const int error = spawn(program);
    set_oom_score("0");
    std::ignore = write(report, &error, sizeof error);
    closefrom(0);
    if (error != 0) _exit(EXIT_FAILURE);

    const int status = await_end(program);
    kill(-program, SIGKILL);
    // The children of each one that is killed become the keeper's.
    while (kill_children()) {
        waitpid(-1, nullptr, 0);
        while (waitpid(-1, nullptr, WNOHANG) > 0) {
        }
    }
    _exit(status);
}

} // namespace

int start_keeper(pid_t& keeper, const std::function<int(pid_t&)>& spawn) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
    const Descriptor receiver(ends[0]);
    Descriptor sender(ends[1]);
    // The keeper must never run this program's signal handlers.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t parent = getpid();
    const pid_t forked = fork();
    if (forked == 0) act_as_keeper(parent, sender.get(), spawn);
    int error = errno;
    sender.close();
    // The pipe ends once the keeper has closed every file that it was forked with.
    while (forked > 0 && read(receiver.get(), &error, sizeof error) > 0) {
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (forked > 0) keeper = forked;
    return error;
}

std::size_t memory_below(pid_t process) {
    namespace fs = std::filesystem;
    std::size_t bytes = 0;
    std::error_code gone;
    for (fs::directory_iterator task(fmt::format("/proc/{}/task", process), gone); !gone && task != fs::end(task);
         task.increment(gone)) {
        std::ifstream children(task->path() / "children");
        for (pid_t child = 0; children >> child;) {
            std::size_t mapped = 0;
            std::size_t resident = 0;
            std::size_t of_files = 0;
            if (std::ifstream(fmt::format("/proc/{}/statm", child)) >> mapped >> resident >> of_files)
                bytes += (resident - of_files) * getpagesize() + memory_below(child);
        }
    }
    return bytes;
}

int shell_status(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

} // namespace searchlight
