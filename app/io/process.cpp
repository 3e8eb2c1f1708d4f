#include "app/io/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace searchlight {
namespace {

// Gives an error number, as posix_spawn does. A stream without a descriptor is /dev/null.
int spawn(pid_t& id, const std::vector<std::string>& arguments, const std::array<Descriptor, 3>& streams) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const auto& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        if (streams[stream]) {
            posix_spawn_file_actions_adddup2(&actions, streams[stream].get(), stream);
        } else {
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        }
    }
    // The signals that this program ignores would stay ignored in the child.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    pid_t started = 0;
    const int error = posix_spawnp(&started, argv[0], &actions, &attributes, argv.data(), environ);
    if (error == 0) id = started;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

bool on_path(std::string_view program) {
    const char* variable = std::getenv("PATH");
    const std::string_view folders = variable != nullptr ? variable : "/bin:/usr/bin";
    for (std::size_t begin = 0; begin <= folders.size();) {
        const std::size_t end = std::min(folders.find(':', begin), folders.size());
        const auto path = std::filesystem::path(folders.substr(begin, end - begin)) / program;
        std::error_code error;
        if (std::filesystem::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0) return true;
        begin = end + 1;
    }
    return false;
}

Result<Process> Process::start(const std::vector<std::string>& arguments, Input input) {
    Process process;
    process.program_ = arguments.at(0);
    const auto cannot_start = [&](int error) {
        return refuse(fmt::format("cannot start {}: {}", process.program_, error_text(error)));
    };
    std::array<Descriptor, 3> theirs;
    std::array<int, 2> ends{};
    if (input == Input::pipe) {
        // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return cannot_start(errno);
        process.input_ = Descriptor(ends[0]);
        theirs[0] = Descriptor(ends[1]);
    }
    for (int i = 0; i < 2; ++i) {
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_start(errno);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        process.captures_[i].pipe = Descriptor(ends[0]);
        theirs[i + 1] = Descriptor(ends[1]);
    }
    process.child_ = std::make_unique<Child>();
    pid_t& id = process.child_->id;
    int error = 0;
    process.child_->cleanup.emplace(
        [&id] {
            if (id > 0) kill(id, SIGTERM);
        },
        [&] { error = spawn(id, arguments, theirs); });
    if (error != 0) return cannot_start(error);
    return process;
}

Process::Child::~Child() {
    if (status || id == 0) return;
    kill(id, SIGKILL);
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::Capture::drain() {
    constexpr std::size_t most_kept = 1 << 20;
    std::array<char, 1 << 16> block;
    // Bounded, so that a program that never stops printing cannot hold the caller.
    for (std::size_t taken = 0; pipe && taken < most_kept;) {
        const auto got = read(pipe.get(), block.data(), block.size());
        if (got == 0) pipe.close();
        if (got <= 0) return;
        text.append(block.data(), std::min<std::size_t>(got, most_kept - text.size()));
        taken += got;
    }
}

void Process::await_activity() {
    constexpr int milliseconds = 10; // how soon a cancellation or an exit is noticed
    std::array<pollfd, 3> watched{
        {{input_.get(), POLLOUT}, {captures_[0].pipe.get(), POLLIN}, {captures_[1].pipe.get(), POLLIN}}};
    ::poll(watched.data(), watched.size(), milliseconds);
    for (auto& capture : captures_) capture.drain();
}

Result<void> Process::write(std::string_view bytes, const std::stop_token& cancel) {
    while (!bytes.empty()) {
        if (cancel.stop_requested()) return refuse("cancelled");
        const auto sent = send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes.remove_prefix(sent);
        } else if ((errno == EAGAIN || errno == EINTR) && !poll()) {
            await_activity();
        } else {
            return refuse(program_ + " stopped before it had read all its input");
        }
    }
    return {};
}

std::optional<int> Process::poll() {
    if (!child_->status) {
        int status = 0;
        const pid_t reaped = waitpid(child_->id, &status, WNOHANG);
        if (reaped > 0) child_->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        // With SIGCHLD ignored the status is lost.
        if (reaped < 0 && errno == ECHILD) child_->status = EXIT_FAILURE;
        if (child_->status) child_->cleanup.reset();
    }
    for (auto& capture : captures_) capture.drain();
    return child_->status;
}

std::optional<int> Process::wait(const std::stop_token& cancel) {
    input_.close();
    while (!poll() && !cancel.stop_requested()) await_activity();
    return child_->status;
}

} // namespace searchlight
