#include "solvers/events/live_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "solvers/events/own_words.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::events {
namespace {

// Turns a line of a trace, in either format, into an event whose note is the step's sentence. None if it is no step.
std::optional<std::string> event_of_trace_line(std::string_view line) {
    if (!line.contains("\"step\"")) return std::nullopt;
    const auto step = Json::parse(line, nullptr, false);
    const auto text = [&](const char* name) {
        const auto found = step.find(name);
        return found != step.end() && found->is_string() ? found->get<std::string>() : "";
    };
    if (!step.contains("step") || text("kind").empty()) return std::nullopt;

    std::string event = "@" + text("kind");
    const auto add = [&](std::string_view name, const auto& object, const std::string& key) {
        const auto found = object.find(key);
        if (found != object.end() && found->is_number()) event += fmt::format(" {}={}", name, found->dump());
    };
    if (!text("place").empty()) event += " " + text("place");
    if (!text("place").empty() && !text("other").empty()) event += " " + text("other");
    if (const auto values = step.find("values"); values != step.end() && values->is_object()) {
        for (const auto& value : values->items()) add(value.key(), *values, value.key());
    }
    add("id", step, "node");
    add("parent", step, "parent");
    add("best", step, "best");
    return printable(fmt::format("{} phase='{}' -- {}", event, text("phase"), text("text")));
}

} // namespace

LogText LiveLog::text() const {
    const std::scoped_lock lock(mutex_);
    return text_;
}

bool LiveLog::has_events() const {
    const std::scoped_lock lock(mutex_);
    return events_ > 0;
}

void LiveLog::await_more(LogText::Offset offset, int edition, const std::stop_token& cancel) const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, cancel, [&] { return text_.end() > offset || text_.edition != edition || text_.ending; });
}

bool LiveLog::append(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    for (std::string_view rest = decoder_.decode(bytes); !rest.empty() && !text_.ending;) {
        const char* stop = std::find_if(rest.data(), rest.data() + rest.size(), [](char c) {
            return static_cast<unsigned char>(c) <= '\r' && (c == '\n' || c == '\r' || c == '\0');
        });
        const std::string_view part = rest.substr(0, stop - rest.data());
        if (!part.empty()) after_return_ = false;
        if (stop == end_of(rest)) {
            hold(part);
            break;
        }
        rest = {stop + 1, end_of(rest)};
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

bool LiveLog::append_recorded(std::string_view lines) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    if (events_ > 0 && !is_recorded_) return !text_.ending;
    is_recorded_ = true;
    for (std::size_t end = 0; !text_.ending && (end = lines.find('\n')) != std::string_view::npos;
         lines.remove_prefix(end + 1))
        add_line(lines.substr(0, std::min(end, LogLimits::line_bytes)), true);
    return !text_.ending;
}

void LiveLog::forget_recorded() {
    const LogText old = std::exchange(text_, {});
    text_.edition = old.edition + 1;
    for (LogText::Offset at = 0; at < old.end();) {
        if (const std::string_view line = old.take_line(at); !is_event_line(line)) text_.add(line);
    }
    events_ = 0;
    is_recorded_ = false;
}

// Keeps the start of an unfinished line. An event that is too long ends the log; any other line is only cut short.
void LiveLog::hold(std::string_view part) {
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

void LiveLog::add_line(std::string_view line, bool is_recorded) {
    std::string changed;
    if (line.contains('\x1B')) line = changed = without_colours(line);
    if (line.starts_with(LogText::cut_short_mark))
        return end_at_line(Ending::Kind::stopped, printable(line.substr(LogText::cut_short_mark.size())));
    // A program that prints events of its own may print JSON as well.
    if (line.starts_with('{') && (text_.is_trace || events_ == 0)) {
        const std::string_view object = line.substr(0, line.find_last_not_of(',') + 1); // Posthoc's are in a list
        if (auto event = event_of_trace_line(object); event && event->size() <= LogLimits::line_bytes) {
            if (events_ == 0) text_.origin = TraceOrigin::in(Json::parse(object, nullptr, false));
            line = changed = std::move(*event);
            text_.is_trace = true;
        }
    }
    const auto stop = [&](const std::string& what) {
        end_at_line(Ending::Kind::limit, fmt::format("the log is past its limit of {}", what));
    };
    if (text_.end_ + line.size() >= limits_.bytes) return stop(fmt::format("{} MiB", grouped(limits_.bytes >> 20)));
    if (is_event_line(line)) {
        if (is_recorded_ && !is_recorded) forget_recorded();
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
    text_.add(line);
    if (events_ + other_lines_ == 1 && line.starts_with(LogText::trace_heading)) {
        text_.is_trace = true;
        text_.origin = TraceOrigin::in(Json::parse(line.substr(LogText::trace_heading.size()), nullptr, false));
    }
}

void LiveLog::end_at_line(Ending::Kind kind, std::string cause) {
    text_.ending = {kind, std::move(cause), static_cast<int>(events_ + other_lines_ + 1)};
}

void LiveLog::end(Ending ending) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    if (text_.ending) return;
    if (!open_line_.empty()) {
        add_line(std::exchange(open_line_, {}));
        text_.last_line_open = !text_.ending;
    }
    if (!text_.ending) text_.ending = std::move(ending);
}

} // namespace searchlight::events
