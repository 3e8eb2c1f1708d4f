#include "app/shell/captions.hpp"

#include <fmt/format.h>

#include "app/model/own_solver/event_feed.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr double phase_card_seconds = 2.6;

const char* at_least(const AlgorithmRun& run) {
    return run.index() != nullptr && run.index()->complete() ? "" : "at least ";
}

std::string total_text(const AlgorithmRun& run) { return at_least(run) + grouped(run.total()); }

} // namespace

std::string answer_text(const ui::Frame& frame, int part) {
    const Solution* solution = frame.secret_solution(part);
    const Sentence answer = secret(solution != nullptr ? solution->text() : "…");
    return frame.mode == Mode::play ? answer.redacted() : frame.spoilers.text(answer);
}

std::string algorithm_label(const ui::Frame& frame, const AlgorithmInfo& algorithm) {
    return fmt::format("{}{}", algorithm.name,
                       frame.session.question().is_answered_exactly_by(algorithm) ? "" : " (not exact)");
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
    if (frame.algorithm_run.is_exact()) return {};
    if (frame.index == nullptr || !frame.index->complete() || frame.solution() == nullptr) {
        return "Not exact: it can miss the true answer.";
    }
    const Answer& own = frame.index->outcome->answer;
    if (own == frame.solution()->answer && frame.solution()->exact)
        return fmt::format("It finds the true answer here, {}, but can miss it on other inputs.", to_text(own));
    return fmt::format("Not exact: it gives {}, {} the true answer is {}.", to_text(own),
                       frame.solution()->exact ? "but" : "and", frame.solution()->text());
}

const PhaseInfo& phase_of(const ui::Frame& frame) { return frame.run->search().info().phases[frame.run->step().phase]; }

std::string caption_text(const ui::Frame& frame, const ui::View& view) {
    if (frame.discrepancy != nullptr) return frame.spoilers.text(frame.run->sentence());
    if (frame.log != nullptr && frame.log->events.empty() && !frame.solved)
        return "There are no events to step through yet.";
    if (const Sentence own = view.caption(frame); !own.full.empty()) return frame.as_written(frame.spoilers.text(own));
    if (frame.solved) return "Press Space to watch the search.";
    const Run& run = *frame.run;
    if (run.position() == frame.index->total && frame.index->stop != Stop::none) {
        return fmt::format("The search is too big to follow further: it stopped at its {} limit.",
                           stop_name(frame.index->stop));
    }
    if (!frame.readable()) return std::string(phase_of(frame).purpose);
    const std::string sentence =
        frame.spoilers.text({run.position(), run.step(), run.sentence()}, run.search().info(), *frame.index);
    return frame.log != nullptr ? sentence : frame.as_written(sentence);
}

std::string standalone_caption(const ui::Frame& frame, const ui::View& view) {
    if (frame.is_compared() && !frame.result_progress) return comparison_text(frame);
    const bool over = frame.solved || frame.algorithm_run.finished();
    if (over && !frame.result_progress && !frame.algorithm_run.is_exact()) return inexact_text(frame);
    if (frame.solved && view.caption(frame).full.empty())
        return std::string(frame.session.puzzle().info.questions[frame.task.part - 1]);
    return caption_text(frame, view);
}

std::string default_title(const Session& session) {
    const PuzzleInfo& info = session.puzzle().info;
    if (shows_own_rules(session)) return std::string(own_search_title);
    if (info.origin.empty()) return fmt::format("{}, part {}", info.title, session.task().part);
    return fmt::format("Advent of Code {}, part {}", info.origin, session.task().part);
}

std::string work_text(const ui::Frame& frame) {
    const AlgorithmRun& run = frame.algorithm_run;
    return fmt::format("{}{}{} {}", frame.solved ? "" : grouped(run.work()) + " of ", at_least(run),
                       grouped(run.total_work()), frame.session.puzzle().info.work_unit);
}

std::string comparison_text(const ui::Frame& frame) {
    const auto& runs = frame.session.playback.runs();
    const auto did = [&](const AlgorithmRun& run) {
        return fmt::format("{} {}{}", run.algorithm().name, at_least(run), grouped(run.total_work()));
    };
    const std::string_view unit = frame.session.puzzle().info.work_unit;
    if (frame.solved || (runs[0]->finished() && runs[1]->finished()))
        return fmt::format("In all, {}: {}, {}.", unit, did(*runs[0]), did(*runs[1]));
    for (const auto& run : runs) {
        if (run->finished())
            return fmt::format("{} has finished, after {} {}; the other goes on.", run->algorithm().name,
                               grouped(run->work()), unit);
    }
    return fmt::format("One clock drives both, and counts {}.", unit);
}

bool shows_phase_card(const ui::Frame& frame) {
    if (!frame.seconds_in_phase || frame.solved || frame.is_compared() || frame.algorithm_run.finished()) return false;
    return *frame.seconds_in_phase < phase_card_seconds && (frame.log == nullptr || frame.log->text.is_trace);
}

void paint_phase_card(const ui::Frame& frame, ui::Rect strip, std::string_view prefix) {
    using namespace ui;
    constexpr double fading_seconds = 0.3;
    if (!shows_phase_card(frame) || strip.width() < px(260)) return;
    const auto opacity =
        static_cast<float>(std::min((phase_card_seconds - *frame.seconds_in_phase) / fading_seconds, 1.0));
    const std::size_t phases = frame.run->search().info().phases.size();
    const std::string count = phases > 1 ? fmt::format("Phase {} of {}  ·  ", frame.run->step().phase + 1, phases) : "";
    const Rect card = strip.inset(px(3));
    const float room = card.width() - px(16);
    // The card's words fade out before the words under it come back.
    const float strength = std::max(2 * opacity - 1, 0.0F);
    const TextStyle big = large(fade(theme().text, strength), align::centre);
    std::string title = count + std::string(phase_of(frame).title);
    if (const std::string longer = fmt::format("{}  ·  {}", prefix, title);
        !prefix.empty() && measure(longer, big).x <= room)
        title = longer;
    TextStyle plain{fade(theme().text, strength), align::centre, px(body_text)};
    if (measure(phase_of(frame).purpose, plain).x > room) plain.size = px(small_text);
    const Painter painter;
    painter.fill(strip, fade(theme().panel, std::min(2 * opacity, 1.0F)));
    painter.outline(card, fade(theme().accent, strength), px(1.5F), px(9));
    painter.text(card.point(0.5F, 0.3F), elided(title, room, big), big);
    painter.text(card.point(0.5F, 0.72F), elided(phase_of(frame).purpose, room, plain), plain);
}

} // namespace searchlight::shell
