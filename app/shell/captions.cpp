#include "app/shell/captions.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr double readable_rate = 10;
constexpr double hold_seconds = 0.7;

std::string sentence_now(const ui::Frame& frame, const ui::View& view) {
    if (const Sentence own = view.caption(frame); !own.full.empty()) return frame.spoilers.text(own);
    if (frame.solved) return "Press Space to watch the search.";
    const Run& run = *frame.run;
    if (run.position() == frame.index->total && frame.index->stop != Stop::none) {
        return fmt::format("The search is too big to follow further: it stopped at its {} limit.",
                           frame.index->stop == Stop::time ? "time" : "memory");
    }
    return frame.spoilers.text({run.position(), run.step(), run.sentence()}, run.search().info(), *frame.index);
}

std::string total_text(const AlgorithmRun& run) {
    const bool complete = run.index() != nullptr && run.index()->complete();
    return (complete ? "" : "at least ") + grouped(run.total());
}

} // namespace

std::string answer_text(const ui::Frame& frame, int part) {
    const Solution* solution = frame.secret_solution(part);
    return frame.spoilers.text(secret(solution != nullptr ? solution->text() : "…"));
}

std::string algorithm_label(const AlgorithmInfo& algorithm) {
    return fmt::format("{}{}", algorithm.name, algorithm.exact ? "" : " (not exact)");
}

std::string steps_text(const ui::Frame& frame) {
    if (frame.solved) return total_text(frame.algorithm_run) + " steps";
    return fmt::format("step {} of {}", grouped(frame.run->position()), total_text(frame.algorithm_run));
}

std::string best_text(const ui::Frame& frame) {
    if (frame.spoilers.hidden() || frame.run == nullptr || frame.run->step().best == 0) return {};
    return fmt::format("{}: {}", frame.run->search().info().best, grouped(frame.run->step().best));
}

std::string inexact_text(const ui::Frame& frame) {
    if (frame.algorithm_run.algorithm().exact) return {};
    if (frame.index == nullptr || !frame.index->complete() || frame.solution() == nullptr) {
        return "Not exact: it can miss the true answer.";
    }
    const Answer& own = frame.index->outcome->answer;
    return fmt::format("Not exact: it gives {}, {} the true answer is {}.", to_text(own),
                       own == frame.solution()->answer ? "and here" : "but", frame.solution()->text());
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
