// The lines that a program has printed. They are kept, so that they can be checked again under other rules.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solvers/engine/trace_origin.hpp"

namespace searchlight::events {

struct LogLimits {
    static constexpr std::size_t line_bytes = 4096;

    std::int64_t events = 20'000'000;
    std::int64_t other_lines = 20'000'000;
    std::size_t other_bytes = std::size_t{256} << 20;
    std::size_t bytes = std::size_t{2} << 30;
};

struct Ending {
    // Only a log that is `finished` is known to be whole.
    enum class Kind { not_started, finished, crashed, stopped, limit, unreadable };

    Kind kind = Kind::finished;
    std::string cause; // "the program exited with status 0"
    int line = 0;      // the line that ended the log, if one did
};

// The lines of a log. A copy is cheap and stays as it is, whatever the writer adds.
class LogText {
public:
    // Where a line starts.
    using Offset = std::uint32_t;

    [[nodiscard]] Offset end() const { return end_; }
    [[nodiscard]] std::string_view line_at(Offset offset) const;
    // Gives the line, and moves the offset on to the next.
    std::string_view take_line(Offset& offset) const;
    // The start of the line that holds this byte. For a byte between two blocks, it is the start of the next line.
    [[nodiscard]] Offset line_near(Offset byte) const;
    // Passes the whole text to `write` in pieces, until that returns false. Reading the result gives the same events.
    void save(const std::function<bool(std::string_view)>& write) const;

    bool is_trace = false;             // it came from `trace`, and its lines were turned into events
    std::optional<TraceOrigin> origin; // of a trace that names it
    int edition = 0;                   // it goes up when lines are taken back
    bool last_line_open = false;       // it had no line end
    std::optional<Ending> ending;      // none while more may come

private:
    friend class LiveLog;
    static constexpr Offset block_size = 1 << 20;
    // A saved trace starts with this and its origin, since its lines now look like any other events.
    static constexpr std::string_view trace_heading = "[the steps of a trace]";
    // A saved log that is not whole ends with this and the cause, so that nothing counts as missing from it.
    static constexpr std::string_view cut_short_mark = "[the log is cut short] ";

    // Where the next line starts. No line spans two blocks.
    [[nodiscard]] static Offset after(Offset offset, std::string_view line);
    void add(std::string_view line);

    std::vector<std::shared_ptr<std::array<char, block_size>>> blocks_;
    Offset end_ = 0;
};

} // namespace searchlight::events
