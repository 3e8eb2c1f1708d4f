#pragma once

#include "solvers/events/reader.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {

inline Question example_question(const Puzzle& puzzle, int part = 1, const Parameters& overrides = {}) {
    return {&puzzle, parsed(puzzle, puzzle.info.example), puzzle.task(part, overrides)};
}

inline events::LogText log_text(std::string_view bytes, const events::LogLimits& limits = {},
                                events::Ending ending = {}) {
    events::LiveLog writer(limits);
    writer.append(bytes);
    writer.end(std::move(ending));
    return writer.text();
}

inline std::shared_ptr<const events::CheckedLog> checked(const Question& question, const events::LogText& text,
                                                         const events::ReadOptions& options = {}) {
    return events::Reader(question, question.puzzle->claims(question.input, question.task, {}), options).read(text, {});
}

inline std::shared_ptr<const events::CheckedLog> checked(const Question& question, std::string_view bytes,
                                                         const events::ReadOptions& options = {}) {
    return checked(question, log_text(bytes), options);
}

// Empty if all claims hold.
inline std::string first_false(const Question& question, std::string_view bytes,
                               const events::ReadOptions& options = {}) {
    const auto log = checked(question, bytes, options);
    return log->false_claims.empty() ? "" : log->explain(log->false_claims[0]).witness.caption.full;
}

} // namespace searchlight::test
