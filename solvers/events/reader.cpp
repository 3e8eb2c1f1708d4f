#include "solvers/events/reader.hpp"

#include <thread>

#include "solvers/engine/indexer.hpp"

namespace searchlight::events {

Reader::Reader(const Question& question, const std::shared_ptr<const Claims>& claims, ReadOptions options)
    : claims_(question, claims), options_(std::move(options)) {
    lines_.emplace(claims_, LogReading{.states = choose_state_reading({}, *claims, {})}, options_.colour);
}

void Reader::start_over() {
    ++restarts_;
    part_lines_ = {};
    chosen_at_ = 0;
    lines_.emplace(claims_, LogReading(), options_.colour);
}

// Events that are not judged are the same in either part.
bool Reader::may_divide(const LogText& text, const LogReading& reading) const {
    return claims_.own()->checker() && !reading.states && !text.is_trace && !part_lines_.has_part_events;
}

void Reader::adopt(LogReading reading) {
    if (reading == lines_->reading()) return;
    ++restarts_;
    lines_.emplace(claims_, std::move(reading), options_.colour);
}

// A long log is looked at again only after it has grown by a quarter, so that all restarts together stay cheap.
void Reader::choose_reading(const LogText& text, const Limits& limits) {
    constexpr LogText::Offset short_log = 1 << 16;
    const LogText::Offset wanted = chosen_at_ < short_log ? chosen_at_ : chosen_at_ + chosen_at_ / 4;
    if (stage_ != Stage::growing || (!text.ending && text.end() <= wanted)) return;
    chosen_at_ = text.end();
    if (text.ending) stage_ = Stage::ended;
    LogReading reading{.states = options_.states
                                     ? options_.states
                                     : choose_state_reading(text, *claims_.own(), {options_.order, options_.fields})};
    if (reading.states && !reading.states->is_bare_cells) {
        if (!reading.states->layouts.empty()) reading.notation = reading.states->layouts[0].notation();
        return adopt(std::move(reading));
    }
    part_lines_.read_on(text);
    reading.notation = choose_notation(text, claims_, options_.order, limits);
    if (may_divide(text, reading) && part_lines_.first) {
        reading.division = text.ending ? divide_by_claims(text, part_lines_, reading.notation, claims_, limits)
                                       : divide_by_lines(part_lines_, claims_.part());
    }
    adopt(std::move(reading));
}

std::shared_ptr<const CheckedLog> Reader::read(const LogText& text, const Limits& limits, std::size_t most_bytes) {
    const auto read_on = [&] {
        lines_->read(text, static_cast<LogText::Offset>(std::min<std::size_t>(text.end(), offset() + most_bytes)),
                     limits);
    };
    if (std::exchange(edition_, text.edition) != text.edition) start_over();
    choose_reading(text, limits);
    read_on();
    // A log that names no part usually holds only one, so a second is looked for only if it has false claims.
    if (stage_ == Stage::ended && may_divide(text, lines_->reading()) && !part_lines_.first &&
        lines_->has_false_claims()) {
        stage_ = Stage::divided;
        const CellNotation notation = lines_->reading().notation;
        adopt({notation, divide_by_claims(text, part_lines_, notation, claims_, limits)});
        read_on();
    }
    auto log = std::make_shared<CheckedLog>(lines_->snapshot(limits));
    log->restarts = restarts_;
    return log;
}

void follow(const LiveLog& log, const Question& question, const ReadOptions& options, const SearchBudget& budget,
            const std::stop_token& cancel,
            const std::function<void(std::shared_ptr<const LogSearch>, IndexPtr)>& publish) {
    constexpr std::size_t bytes_at_once = 8 << 20;
    constexpr std::int64_t steps_at_once = 4096;
    constexpr auto shortest_interval = std::chrono::milliseconds(40);
    if (question.puzzle->claims == nullptr) return;
    const auto claims =
        question.puzzle->claims(question.input, question.task, {.cancel = cancel, .shared = budget.shared});
    if (!claims) return;
    Reader reader(question, claims, options);
    std::optional<Indexer> indexer;
    for (int restarts = 0; !cancel.stop_requested(); log.await_more(reader.offset(), reader.edition(), cancel)) {
        const auto began = Clock::now();
        const LogText text = log.text();
        const auto search =
            std::make_shared<const LogSearch>(reader.read(text, budget.from_now(cancel), bytes_at_once));
        if (std::exchange(restarts, search->log().restarts) == search->log().restarts && indexer) {
            indexer->carry_on(search);
        } else {
            indexer.emplace(search, IndexBudget());
        }
        while (indexer->advance(steps_at_once)) {
            if (cancel.stop_requested()) return;
        }
        if (search->log().ended) return publish(search, indexer->finish(Stop::none));
        publish(search, indexer->snapshot());
        if (reader.offset() == text.end()) std::this_thread::sleep_until(began + shortest_interval);
    }
}

} // namespace searchlight::events
