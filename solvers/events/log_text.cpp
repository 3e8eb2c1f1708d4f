#include "solvers/events/log_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "solvers/events/own_words.hpp"
#include "solvers/events/trace_line.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::events {
namespace {

constexpr char escape = '\x1B';
// A saved trace starts with this and its origin, since its lines now look like any other events.
constexpr std::string_view trace_heading = "[the steps of a trace]";
// A saved log that is not whole ends with this and the cause, so that nothing counts as missing from it.
constexpr std::string_view cut_short_mark = "[the log is cut short] ";

} // namespace

std::string_view LogText::line_at(Offset offset) const {
    const char* start = blocks_[offset / block_size]->data() + offset % block_size;
    return {start, static_cast<const char*>(std::memchr(start, '\n', LogLimits::line_bytes + 1))};
}

LogText::Offset LogText::after(Offset offset, std::string_view line) {
    offset += line.size() + 1;
    const Offset room = block_size - offset % block_size;
    return room > LogLimits::line_bytes ? offset : offset + room;
}

LogText::Offset LogText::line_near(Offset byte) const {
    const std::size_t line_end = std::string_view(blocks_[byte / block_size]->data(), byte % block_size).rfind('\n');
    const Offset block = byte - byte % block_size;
    return line_end == std::string_view::npos ? block : after(block + line_end, {});
}

void LogText::save(const std::function<bool(std::string_view)>& write) const {
    const bool whole = ending && ending->kind == Ending::Kind::finished;
    std::string piece;
    if (is_trace && !line_at(0).starts_with(trace_heading))
        piece.append(trace_heading).append(origin ? origin->json_text() : "").append("\n");
    for (Offset offset = 0; offset < end_;) {
        const std::string_view line = line_at(offset);
        offset = after(offset, line);
        const bool is_open = offset == end_ && last_line_open;
        if (whole || !is_open) piece.append(line).append(is_open ? "" : "\n");
        if (piece.size() > block_size && !write(std::exchange(piece, {}))) return;
    }
    if (!whole)
        piece.append(cut_short_mark).append(ending ? ending->cause : "the program was still running").append("\n");
    write(piece);
}

bool LogWriter::append(std::string_view bytes) {
    for (std::string_view rest = decoder_.decode(bytes); !rest.empty() && !text_.ending;) {
        const auto* stop = std::ranges::find_if(rest, [](char c) {
            return static_cast<unsigned char>(c) <= '\r' && (c == '\n' || c == '\r' || c == '\0');
        });
        const std::string_view part(rest.begin(), stop);
        if (!part.empty()) after_return_ = false;
        if (stop == rest.end()) {
            hold(part);
            break;
        }
        rest = {stop + 1, rest.end()};
        if (*stop == '\0') {
            end_at_line(Ending::Kind::unreadable, "the output is binary from here on, not text");
        } else if (std::exchange(after_return_, *stop == '\r')) {
            continue;
        } else if (open_line_.empty() && part.size() <= LogLimits::line_bytes) {
            add_line(part);
        } else {
            hold(part);
            if (!text_.ending) add_line(std::exchange(open_line_, {}));
        }
    }
    return !text_.ending;
}

// Keeps the start of an unfinished line. An event that is too long ends the log; any other line is only cut short.
void LogWriter::hold(std::string_view part) {
    const std::size_t room = LogLimits::line_bytes - open_line_.size();
    open_line_ += part.substr(0, room);
    if (part.size() <= room) return;
    other_bytes_ += part.size() - room;
    if (is_event_line(open_line_)) {
        end_at_line(Ending::Kind::limit,
                    fmt::format("this event is longer than the limit of {} bytes", grouped(LogLimits::line_bytes)));
    } else if (other_bytes_ > limits_.other_bytes) {
        add_line(std::exchange(open_line_, {}));
    }
}

void LogWriter::add_line(std::string_view line) {
    std::string changed;
    if (line.contains(escape)) line = changed = without_colours(line);
    if (line.starts_with(cut_short_mark))
        return end_at_line(Ending::Kind::stopped, printable(line.substr(cut_short_mark.size())));
    // A program that prints events of its own may print JSON as well.
    if (line.starts_with('{') && (text_.is_trace || events_ == 0)) {
        if (auto event = event_of_trace_line(line); event && event->size() <= LogLimits::line_bytes) {
            if (events_ == 0) text_.origin = origin_in(line);
            line = changed = std::move(*event);
            text_.is_trace = true;
        }
    }
    const auto stop = [&](const std::string& what) {
        end_at_line(Ending::Kind::limit, fmt::format("the log is past its limit of {}", what));
    };
    if (text_.end_ + line.size() >= limits_.bytes) return stop(fmt::format("{} MiB", grouped(limits_.bytes >> 20)));
    if (is_event_line(line)) {
        if (events_ == limits_.events) return stop(counted(limits_.events, "event"));
        ++events_;
    } else {
        other_bytes_ += line.size();
        if (other_bytes_ > limits_.other_bytes)
            return stop(fmt::format("{} MiB of output other than events", limits_.other_bytes >> 20));
        if (other_lines_ == limits_.other_lines)
            return stop(counted(limits_.other_lines, "line") + " other than events");
        ++other_lines_;
    }
    store(line);
    if (events_ + other_lines_ == 1 && line.starts_with(trace_heading)) {
        text_.is_trace = true;
        text_.origin = origin_in(line.substr(trace_heading.size()));
    }
}

void LogWriter::store(std::string_view line) {
    if (text_.end_ % LogText::block_size == 0)
        text_.blocks_.push_back(std::make_shared<std::array<char, LogText::block_size>>());
    *std::ranges::copy(line, text_.blocks_.back()->data() + text_.end_ % LogText::block_size).out = '\n';
    text_.end_ = LogText::after(text_.end_, line);
}

void LogWriter::end_at_line(Ending::Kind kind, std::string cause) {
    text_.ending = {kind, std::move(cause), static_cast<int>(events_ + other_lines_ + 1)};
}

void LogWriter::end(Ending ending) {
    if (text_.ending) return;
    if (!open_line_.empty()) {
        add_line(std::exchange(open_line_, {}));
        text_.last_line_open = !text_.ending;
    }
    if (!text_.ending) text_.ending = std::move(ending);
}

} // namespace searchlight::events
