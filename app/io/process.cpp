#include "app/io/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "solvers/text/encoding.hpp"

namespace searchlight {

Result<Process> Process::start(const std::vector<std::string>& arguments, Input input, const Isolation* isolation) {
    Process process;
    process.program_ = arguments.at(0);
    auto child = Child::start(arguments, input == Input::pipe, isolation);
    if (!child) return refuse(fmt::format("cannot start {}: {}", printable(process.program_), child.error().cause));
    process.child_ = std::move(*child);
    for (int stream = 0; isolation != nullptr && stream < 2; ++stream) {
        process.captures_[stream].ignores_line = isolation->ignores_line;
        if (isolation->on_output) process.captures_[stream].on_output = std::bind_front(isolation->on_output, stream);
    }
    return process;
}

void Process::drain() {
    for (int stream = 0; Capture & capture : captures_) {
        // Bounded, so that a program that never stops printing cannot hold the caller.
        for (std::size_t taken = 0; taken < kept_at_each_end;) {
            const std::string_view bytes = child_->read(stream);
            if (bytes.empty()) break;
            capture.on_output ? capture.on_output(bytes) : capture.keep(bytes);
            taken += bytes.size();
        }
        ++stream;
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
    child_->await_activity();
    drain();
}

Result<void> Process::write(std::string_view bytes, const std::stop_token& cancel) {
    while (!bytes.empty()) {
        if (cancel.stop_requested()) return refuse("cancelled");
        const std::optional<std::size_t> sent = child_->write(bytes);
        if (!sent || (*sent == 0 && poll())) return refuse(program_ + " stopped before it had read all its input");
        bytes.remove_prefix(*sent);
        if (*sent == 0) await_activity();
    }
    return {};
}

std::optional<int> Process::poll() {
    const std::optional<int> status = child_->status();
    drain();
    return status;
}

std::optional<int> Process::wait(const std::stop_token& cancel) {
    close_input();
    std::optional<int> status;
    while (!(status = poll()) && !cancel.stop_requested()) await_activity();
    return status;
}

} // namespace searchlight
