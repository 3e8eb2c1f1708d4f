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
#include "solvers/text/encoding.hpp"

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
    // Where the next line starts. No line spans two blocks.
    [[nodiscard]] static Offset after(Offset offset, std::string_view line);
    // The start of the line that holds this byte. For a byte between two blocks, it is the start of the next line.
    [[nodiscard]] Offset line_near(Offset byte) const;
    [[nodiscard]] std::size_t bytes() const { return blocks_.size() * block_size; }
    // Passes the whole text to `write` in pieces, until that returns false. Reading the result gives the same events.
    void save(const std::function<bool(std::string_view)>& write) const;

    bool is_trace = false;             // it came from `trace`, and its lines were turned into events
    std::optional<TraceOrigin> origin; // of a trace that names it
    bool last_line_open = false;       // it had no line end
    std::optional<Ending> ending;      // none while more may come

private:
    friend class LogWriter;
    static constexpr Offset block_size = 1 << 20;

    std::vector<std::shared_ptr<std::array<char, block_size>>> blocks_;
    Offset end_ = 0;
};

// Turns bytes, in pieces of any size, into lines without colour codes.
class LogWriter {
public:
    explicit LogWriter(const LogLimits& limits = {}) : limits_(limits) {}

    // Gives false once the log has ended. A limit or binary output ends it.
    bool append(std::string_view bytes);
    // Does nothing if the log has ended already.
    void end(Ending ending);

    [[nodiscard]] const LogText& text() const { return text_; }
    [[nodiscard]] bool has_events() const { return events_ > 0; }

private:
    void hold(std::string_view part);
    void add_line(std::string_view line);
    void store(std::string_view line);
    void end_at_line(Ending::Kind kind, std::string cause);

    LogLimits limits_;
    LogText text_;
    StreamDecoder decoder_;
    std::string open_line_;
    bool after_return_ = false; // the last byte was \r, so a \r or \n after it ends no further line
    std::int64_t events_ = 0;
    std::int64_t other_lines_ = 0;
    std::size_t other_bytes_ = 0;
};

} // namespace searchlight::events
