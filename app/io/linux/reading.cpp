#include <fcntl.h>
#include <poll.h>

#include <array>
#include <cerrno>

#include "app/io/files.hpp"

namespace searchlight {

Result<void> read_in_pieces(const std::filesystem::path& path, const Limits& limits,
                            const std::function<bool(std::string_view)>& take) {
    constexpr int poll_milliseconds = 20; // how soon a wait on a pipe is given up
    // Without O_NONBLOCK, opening a named pipe waits for its writer, however long that takes.
    const Descriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                      : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
    if (!file) return cannot_read(errno);
    std::array<char, 1 << 16> block;
    while (true) {
        if (pollfd watched{file.get(), POLLIN}; poll(&watched, 1, poll_milliseconds) <= 0) {
            if (limits.expired()) return refuse("the input had not ended by the time limit");
            continue;
        }
        const auto got = read(file.get(), block.data(), block.size());
        if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (got < 0) return cannot_read(errno);
        if (got == 0 || !take({block.data(), static_cast<std::size_t>(got)})) return {};
    }
}

} // namespace searchlight
