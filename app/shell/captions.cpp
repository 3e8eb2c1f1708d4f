#include "app/shell/captions.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr double readable_rate = 10;
constexpr double hold_seconds = 0.7;

// So that 14 is not found in 140, 1,140 or the position 14,3.
bool stands_alone(std::string_view text, std::size_t start, std::size_t end) {
    const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
    const bool joined_before = is_letter_or_digit(at(start - 1)) || (at(start - 1) == ',' && is_digit(at(start - 2)));
    return !joined_before && !is_letter_or_digit(at(end)) && !(at(end) == ',' && is_digit(at(end + 1)));
}

void hide(std::string& text, const std::string& secret) {
    for (std::size_t at = 0; !secret.empty() && (at = text.find(secret, at)) != std::string::npos; ++at) {
        if (stands_alone(text, at, at + secret.size())) text.replace(at, secret.size(), hidden_text);
    }
}

// "1,372 right and 54 missing" tells the answer as surely as the answer itself.
void hide_addends(std::string& text, std::int64_t secret) {
    constexpr std::string_view figures = "0123456789";
    std::vector<std::int64_t> numbers;
    for (std::size_t start = text.find_first_of(figures), end = 0; start != std::string::npos;
         start = text.find_first_of(figures, end)) {
        end = std::min(text.find_first_not_of("0123456789,", start), text.size());
        const auto number =
            parse_number(std::string_view(text).substr(start, end - start - (text[end - 1] == ',' ? 1 : 0)));
        if (number && *number > 0) numbers.push_back(*number);
    }
    for (auto later = numbers.begin(); later != numbers.end(); ++later) {
        if (std::find(numbers.begin(), later, secret - *later) != later) hide(text, grouped(*later));
    }
}

std::string sentence_now(const ui::Frame& frame, const ui::View& view) {
    if (std::string own = view.caption(frame); !own.empty()) return redacted(frame, std::move(own));
    if (frame.solved) return "Press Space to watch the search.";
    const Run& run = *frame.run;
    if (run.position() == frame.index->total && frame.index->stop != Stop::none) {
        return fmt::format("The search is too big to follow further: it stopped at its {} limit.",
                           frame.index->stop == Stop::time ? "time" : "memory");
    }
    return redacted_sentence(frame, run.sentence(), run.step(), run.position());
}

} // namespace

std::string redacted(const ui::Frame& frame, std::string text, std::int64_t best) {
    if (frame.spoilers) return text;
    for (const int part : {1, 2}) {
        const Solution* solution = frame.session.answers.of(part);
        if (solution == nullptr || solution->answer == Answer()) continue;
        hide(text, to_text(solution->answer));
        if (const auto* number = std::get_if<std::int64_t>(&solution->answer)) hide_addends(text, *number);
    }
    if (best > 0) hide(text, grouped(best));
    return text;
}

std::string redacted_sentence(const ui::Frame& frame, std::string sentence, const Step& step, std::int64_t position) {
    if (frame.spoilers || position == 0) return sentence;
    if (frame.index->complete() && position == frame.index->total) return "The search is over. Its answer is hidden.";
    if (frame.run->search().info().kinds[step.kind].find) return "A find; its details are hidden.";
    return redacted(frame, std::move(sentence), step.best);
}

std::string answer_text(const Session& session, int part, bool spoilers) {
    if (!spoilers) return std::string(hidden_text);
    const Solution* solution = session.answers.of(part);
    return solution != nullptr ? solution->text() : "…";
}

std::string algorithm_label(const AlgorithmInfo& algorithm) {
    return fmt::format("{}{}", algorithm.name, algorithm.exact ? "" : " (not exact)");
}

std::string total_text(const AlgorithmRun& run) {
    const bool complete = run.index() != nullptr && run.index()->complete();
    return (complete ? "" : "at least ") + grouped(run.total());
}

std::string steps_text(const ui::Frame& frame) {
    if (frame.solved) return total_text(frame.algorithm_run) + " steps";
    return fmt::format("step {} of {}", grouped(frame.run->position()), total_text(frame.algorithm_run));
}

std::string best_text(const ui::Frame& frame) {
    if (!frame.spoilers || frame.run == nullptr || frame.run->step().best == 0) return {};
    return fmt::format("{}: {}", frame.run->search().info().best, grouped(frame.run->step().best));
}

std::string inexact_text(const ui::Frame& frame) {
    if (frame.algorithm_run.algorithm().exact) return {};
    if (!frame.spoilers || frame.index == nullptr || !frame.index->complete() || frame.solution == nullptr) {
        return "Not exact: it can miss the true answer.";
    }
    const Answer& own = frame.index->outcome->answer;
    return fmt::format("Not exact: it gives {}, {} the true answer is {}.", to_text(own),
                       own == frame.solution->answer ? "and here" : "but", frame.solution->text());
}

const std::string& Caption::at(double now, const ui::Frame& frame, const ui::View& view) {
    const bool was_held = std::exchange(held_, frame.rate > readable_rate);
    if (!held_ || !was_held || now - since_ >= hold_seconds) {
        text_ = sentence_now(frame, view);
        since_ = now;
    }
    return text_;
}

} // namespace searchlight::shell
