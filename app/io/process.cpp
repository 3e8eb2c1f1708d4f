#include "app/io/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "app/io/process_tree.hpp"
#include "app/io/system.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const auto& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::unexpected<Diagnostic> cannot_start(const std::string& program, int error) {
    return refuse(fmt::format("cannot start {}: {}", printable(program), error_text(error)));
}

// Like pipe2, but the second end passes for a terminal. It changes no bytes.
int open_terminal(std::array<int, 2>& ends) {
    constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    ends[0] = posix_openpt(flags);
    if (ends[0] < 0) return -1;
    std::array<char, 64> name{};
    const bool named = unlockpt(ends[0]) == 0 && ptsname_r(ends[0], name.data(), name.size()) == 0;
    ends[1] = named ? open(name.data(), flags) : -1;
    if (ends[1] < 0) {
        close(ends[0]);
        return -1;
    }
    termios settings{};
    tcgetattr(ends[1], &settings);
    cfmakeraw(&settings);
    tcsetattr(ends[1], TCSANOW, &settings);
    // It is wide, since some printers break a line at its edge.
    const winsize size{.ws_row = 50, .ws_col = 200};
    ioctl(ends[1], TIOCSWINSZ, &size);
    return 0;
}

// Gives an error number, as posix_spawn does. Without a descriptor, the input is the isolation's file or empty.
int spawn(pid_t& id, const std::vector<std::string>& arguments, const std::array<Descriptor, 3>& streams,
          const Process::Isolation* isolation) {
    const std::vector<char*> argv = pointers_to(arguments);
    std::vector<std::string> settings;
    for (const auto& [name, value] : isolation != nullptr ? isolation->variables : variables())
        settings.push_back(fmt::format("{}={}", name, value));
    const std::vector<char*> environment = pointers_to(settings);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        if (streams[stream]) posix_spawn_file_actions_adddup2(&actions, streams[stream].get(), stream);
    }
    const char* input = isolation != nullptr ? isolation->input.c_str() : "/dev/null";
    if (!streams[0]) posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    if (isolation != nullptr) {
        for (int descriptor = 3; const std::filesystem::path& file : isolation->open_files)
            posix_spawn_file_actions_addopen(&actions, descriptor++, file.c_str(), O_RDONLY, 0);
        posix_spawn_file_actions_addchdir_np(&actions, isolation->folder.c_str());
    }
    // The signals that this program ignores or blocks would stay so in the child.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (isolation != nullptr ? POSIX_SPAWN_SETSID : 0));

    const auto start = [&](pid_t& started) {
        return posix_spawnp(&started, argv[0], &actions, &attributes, argv.data(), environment.data());
    };
    const int error = isolation != nullptr ? start_keeper(id, start) : start(id);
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

Result<Process> Process::start(const std::vector<std::string>& arguments, Input input, const Isolation* isolation) {
    Process process;
    process.program_ = arguments.at(0);
    std::array ends{-1, -1};
    // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    if (input == Input::pipe && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return cannot_start(process.program_, errno);
    process.input_ = Descriptor(ends[0]);
    std::array<Descriptor, 3> theirs{Descriptor(ends[1]), Descriptor(), Descriptor()};
    const bool live = isolation != nullptr && isolation->on_output;
    for (int i = 0; i < 2; ++i) {
        if ((live ? open_terminal(ends) : pipe2(ends.data(), O_CLOEXEC)) != 0)
            return cannot_start(process.program_, errno);
        if (isolation != nullptr) process.captures_[i].ignores_line = isolation->ignores_line;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        process.captures_[i].pipe = Descriptor(ends[0]);
        theirs[i + 1] = Descriptor(ends[1]);
        if (live) process.captures_[i].on_output = std::bind_front(isolation->on_output, i);
    }
    process.child_ = std::make_unique<Child>();
    Child& child = *process.child_;
    child.isolated = isolation != nullptr;
    int error = 0;
    const auto at_forced_exit = [&child] {
        if (child.isolated) return child.end();
        if (child.id > 0) kill(child.id, SIGTERM);
    };
    child.cleanup.emplace(at_forced_exit, [&] { error = spawn(child.id, arguments, theirs, isolation); });
    if (error != 0) return cannot_start(process.program_, error);
    return process;
}

void Process::Child::end() const {
    if (status || id == 0) return;
    // A keeper has to live until it has killed the rest.
    kill(id, isolated ? SIGTERM : SIGKILL);
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

Process::Child::~Child() { end(); }

std::size_t Process::memory() const { return child_->status ? 0 : memory_below(child_->id); }

void Process::Capture::drain() {
    std::array<char, 1 << 16> block;
    // Bounded, so that a program that never stops printing cannot hold the caller.
    for (std::size_t taken = 0; pipe && taken < kept_at_each_end;) {
        const auto got = read(pipe.get(), block.data(), block.size());
        if (got == 0 || (got < 0 && errno == EIO)) pipe.close(); // a terminal ends with an error
        if (got <= 0) return;
        const std::string_view bytes(block.data(), got);
        on_output ? on_output(bytes) : keep(bytes);
        taken += got;
    }
}

void Process::Capture::keep(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size()) + 1);
        bytes.remove_prefix(line.size());
        if (std::exchange(at_line_start, line.ends_with('\n')))
            ignoring = ignores_line != nullptr && ignores_line(line);
        if (ignoring) continue;
        const std::size_t room = std::min(line.size(), kept_at_each_end - head.size());
        head += line.substr(0, room);
        tail += line.substr(room);
        if (tail.size() > 2 * kept_at_each_end) tail.erase(0, tail.size() - kept_at_each_end);
        total += line.size();
    }
}

std::string Process::Capture::text() const {
    if (total <= 2 * kept_at_each_end) return head + tail;
    // Half a line could pass for a whole one.
    const std::string_view start = std::string_view(head).substr(0, head.rfind('\n') + 1);
    const std::string_view end = std::string_view(tail).substr(tail.size() - kept_at_each_end);
    return fmt::format("{}[the middle of the output is cut]\n{}", start, end.substr(end.find('\n') + 1));
}

void Process::await_activity() {
    // How soon a cancellation or an exit is noticed. Closed pipes mean that the exit is near.
    const int milliseconds = captures_[0].pipe || captures_[1].pipe ? 10 : 1;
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

void Process::ask_to_end() const {
    if (!child_->status) kill(child_->id, SIGTERM);
}

std::optional<int> Process::poll() {
    if (!child_->status) {
        int status = 0;
        const pid_t reaped = waitpid(child_->id, &status, WNOHANG);
        if (reaped > 0) child_->status = shell_status(status);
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
