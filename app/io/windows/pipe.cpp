#include "app/io/windows/pipe.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace searchlight {
namespace {

constexpr DWORD pipe_size = 1 << 16;

} // namespace

// Only a pipe with a name can be used without waiting.
Handle Pipe::open(Flow flow) {
    std::random_device random;
    const std::wstring name = widened(fmt::format(R"(\\.\pipe\searchlight-{:08x}{:08x})", random(), random()));
    const bool is_read = flow == Flow::from_program;
    const DWORD mode = is_read ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND;
    pipe_ = owned(CreateNamedPipeW(name.c_str(), mode | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_size, pipe_size, 0, nullptr));
    event_ = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    operation_.hEvent = event_.get();
    if (!pipe_ || !event_) return nullptr;
    const DWORD access = is_read ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
    return owned(CreateFileW(name.c_str(), access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
}

void Pipe::close() {
    if (DWORD moved = 0; std::exchange(is_busy_, false)) {
        CancelIoEx(pipe_.get(), &operation_);
        GetOverlappedResult(pipe_.get(), &operation_, &moved, TRUE);
    }
    pipe_.reset();
}

std::size_t Pipe::finish(bool has_begun) {
    DWORD moved = 0;
    const bool has_ended = has_begun && GetOverlappedResult(pipe_.get(), &operation_, &moved, FALSE);
    is_busy_ = has_begun && !has_ended && GetLastError() == ERROR_IO_INCOMPLETE;
    if (!has_ended && !is_busy_) close();
    return has_ended ? moved : 0;
}

std::string_view Pipe::read() {
    block_.resize(pipe_size);
    std::size_t got = 0;
    // A program may write no bytes, which ends a read too.
    while (pipe_ && got == 0) {
        got = finish(is_busy_ || ReadFile(pipe_.get(), block_.data(), pipe_size, nullptr, &operation_) ||
                     GetLastError() == ERROR_IO_PENDING);
        if (is_busy_) break;
    }
    return {block_.data(), got};
}

std::optional<std::size_t> Pipe::write(std::string_view bytes) {
    if (!pipe_) return std::nullopt;
    if (!is_busy_) block_ = bytes.substr(0, 16 * pipe_size);
    const std::size_t sent =
        finish(is_busy_ || WriteFile(pipe_.get(), block_.data(), block_.size(), nullptr, &operation_) ||
               GetLastError() == ERROR_IO_PENDING);
    return pipe_ ? std::optional(sent) : std::nullopt;
}

} // namespace searchlight
