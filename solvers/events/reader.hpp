// Chooses the one way in which a whole log is read, and reads it so.
#pragma once

#include "solvers/events/line_reader.hpp"
#include "solvers/events/live_log.hpp"
#include "solvers/events/log_search.hpp"

namespace searchlight::events {

class Reader {
public:
    // `claims` are those of the question.
    Reader(const Question& question, const std::shared_ptr<const Claims>& claims, ReadOptions options);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    // Reads about `most_bytes` further. The text is the same as last time, longer, or a new edition. If the new lines
    // call for another reading, this starts over.
    std::shared_ptr<const CheckedLog> read(const LogText& text, const Limits& limits,
                                           std::size_t most_bytes = LogLimits().bytes);
    [[nodiscard]] LogText::Offset offset() const { return lines_->offset(); }
    [[nodiscard]] int edition() const { return edition_; }

private:
    void start_over();
    void choose_reading(const LogText& text, const Limits& limits);
    void adopt(LogReading reading);
    [[nodiscard]] bool may_divide(const LogText& text, const LogReading& reading) const;

    PartClaims claims_;
    ReadOptions options_;
    PartLines part_lines_;
    std::optional<LineReader> lines_;
    int restarts_ = 0;
    int edition_ = 0;
    LogText::Offset chosen_at_ = 0; // the text's end when the reading was last chosen
    enum class Stage { growing, ended, divided } stage_ = Stage::growing;
};

// Reads, checks and indexes a log as it grows, until it ends or is cancelled. Each search that is published carries on
// from the one before, unless its log's `restarts` has gone up.
void follow(const LiveLog& log, const Question& question, const ReadOptions& options, const SearchBudget& budget,
            const std::stop_token& cancel,
            const std::function<void(std::shared_ptr<const LogSearch>, IndexPtr)>& publish);

} // namespace searchlight::events
