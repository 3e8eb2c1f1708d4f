// A log that one thread writes while others follow it. It turns bytes, in pieces of any size, into lines without
// colour codes.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "solvers/events/log_text.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::events {

class LiveLog {
public:
    explicit LiveLog(const LogLimits& limits = {}) : limits_(limits) {}

    // Gives false once the log has ended. A limit or binary output ends it.
    bool append(std::string_view bytes);
    // Takes whole lines from the recorder. They count only as long as the program prints no event of its own.
    bool append_recorded(std::string_view lines);
    // Does nothing if the log has ended already.
    void end(Ending ending);

    [[nodiscard]] LogText text() const;
    [[nodiscard]] bool has_events() const;
    // Blocks until the text goes on past the offset, is another edition or has ended, or until it is cancelled.
    void await_more(LogText::Offset offset, int edition, const std::stop_token& cancel) const;

private:
    void hold(std::string_view part);
    void add_line(std::string_view line, bool is_recorded = false);
    void forget_recorded();
    void end_at_line(Ending::Kind kind, std::string cause);

    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    LogLimits limits_;
    LogText text_;
    StreamDecoder decoder_;
    std::string open_line_;
    bool after_return_ = false; // the last byte was \r, so a \r or \n after it ends no further line
    std::int64_t events_ = 0;
    bool is_recorded_ = false;
    std::int64_t other_lines_ = 0;
    std::size_t other_bytes_ = 0;
};

} // namespace searchlight::events
