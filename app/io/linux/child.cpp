#include "app/io/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "app/io/forced_exit.hpp"
#include "app/io/linux/process_tree.hpp"
#include "app/io/system.hpp"

namespace searchlight {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const auto& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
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
          const Isolation* isolation) {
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

class SpawnedChild final : public Child {
public:
    ~SpawnedChild() override { end(); }

    // Gives an error number, as posix_spawn does.
    int launch(const std::vector<std::string>& arguments, bool has_input_pipe, const Isolation* isolation) {
        std::array ends{-1, -1};
        // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
        if (has_input_pipe && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return errno;
        input_ = Descriptor(ends[0]);
        std::array<Descriptor, 3> theirs{Descriptor(ends[1]), Descriptor(), Descriptor()};
        isolated_ = isolation != nullptr;
        const bool live = isolation != nullptr && isolation->on_output;
        for (int stream = 0; stream < 2; ++stream) {
            if ((live ? open_terminal(ends) : pipe2(ends.data(), O_CLOEXEC)) != 0) return errno;
            fcntl(ends[0], F_SETFL, O_NONBLOCK);
            outputs_[stream] = Descriptor(ends[0]);
            theirs[stream + 1] = Descriptor(ends[1]);
        }
        int error = 0;
        cleanup_.emplace([this] { isolated_ ? end() : ask_to_end(); },
                         [&] { error = spawn(id_, arguments, theirs, isolation); });
        return error;
    }

    std::string_view read(int stream) override {
        Descriptor& pipe = outputs_[stream];
        const auto got = pipe ? ::read(pipe.get(), block_.data(), block_.size()) : 0;
        if (got == 0 || (got < 0 && errno == EIO)) pipe.close(); // a terminal ends with an error
        return {block_.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
    }

    std::optional<std::size_t> write(std::string_view bytes) override {
        const auto sent = send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN && errno != EINTR) return std::nullopt;
        return std::max<ssize_t>(sent, 0);
    }

    void close_input() override { input_.close(); }

    void await_activity() override {
        // How soon a cancellation or an exit is noticed. Closed pipes mean that the exit is near.
        const int milliseconds = outputs_[0] || outputs_[1] ? 10 : 1;
        std::array<pollfd, 3> watched{
            {{input_.get(), POLLOUT}, {outputs_[0].get(), POLLIN}, {outputs_[1].get(), POLLIN}}};
        poll(watched.data(), watched.size(), milliseconds);
    }

    std::optional<int> status() override {
        if (status_) return status_;
        int status = 0;
        const pid_t reaped = waitpid(id_, &status, WNOHANG);
        if (reaped > 0) status_ = shell_status(status);
        // With SIGCHLD ignored the status is lost.
        if (reaped < 0 && errno == ECHILD) status_ = EXIT_FAILURE;
        if (status_) cleanup_.reset();
        return status_;
    }

    void ask_to_end() override {
        if (!status_ && id_ != 0) kill(id_, SIGTERM);
    }

    [[nodiscard]] std::size_t memory() const override { return status_ ? 0 : memory_below(id_); }
    [[nodiscard]] int id() const override { return id_; }

private:
    void end() const {
        if (status_ || id_ == 0) return;
        // A keeper has to live until it has killed the rest.
        kill(id_, isolated_ ? SIGTERM : SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    pid_t id_ = 0; // 0 until it has started
    bool isolated_ = false;
    std::optional<int> status_;
    Descriptor input_;
    std::array<Descriptor, 2> outputs_;
    std::array<char, 1 << 16> block_{};
    std::optional<Cleanup> cleanup_; // dropped once it is reaped, since its id may then be reused
};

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

bool joins_its_arguments(std::string_view /*program*/) { return false; }

const char* crash_name(int status) {
    constexpr int signal_base = 128;
    return status > signal_base ? sigdescr_np(status - signal_base) : nullptr;
}

Result<std::unique_ptr<Child>> Child::start(const std::vector<std::string>& arguments, bool has_input_pipe,
                                            const Isolation* isolation) {
    auto child = std::make_unique<SpawnedChild>();
    if (const int error = child->launch(arguments, has_input_pipe, isolation); error != 0)
        return refuse(error_text(error));
    return child;
}

} // namespace searchlight
