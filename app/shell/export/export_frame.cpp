#include "app/shell/export/export_frame.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/export/poster.hpp"

namespace searchlight::shell {
namespace {

constexpr int base_side = 720; // the picture's height at a scale of 1

void paint_title(const Frame& frame, std::string_view words, bool compared, Rect strip) {
    const Painter painter;
    const Session& session = frame.session;
    strip = strip.inset(px(18), 0);
    const bool over = frame.solved || (frame.algorithm_run.finished() && !compared);
    std::string answer = over ? answer_text(frame, frame.task.part) : best_text(frame);
    if (!frame.solved && over) answer = frame.spoilers.text(secret(to_text(frame.index->outcome->answer)));
    if (over) answer = "Answer: " + answer;
    // A log does not hold its program's answer, so the title gives the verdict on its claims instead.
    const bool judged = frame.log != nullptr && frame.log->claims_made > 0 && (over || frame.discrepancy != nullptr);
    if (frame.log != nullptr) answer = judged ? capitalised(frame.log->verdict()) : best_text(frame);
    if (frame.states() != nullptr) answer = capitalised(frame.log->verdict());
    if (judged && frame.log->false_claims.empty() && frame.log->unclaimed.count > 0)
        answer = fmt::format("Some {}s are missing", frame.log->unclaimed.noun);
    if (compared && !over) answer.clear();
    const Colour ink = judged && !frame.log->correct() ? theme().cut : over ? theme().found : theme().text;
    Rect upper{strip.min, strip.point(1, 0.72F)};
    Rect lower{strip.point(0, 0.48F), strip.max};
    const TextStyle big = large(ink, align::right);
    painter.take_label(upper, elided(answer, strip.width() * 0.55F, big), big, px(12));
    painter.label(upper, words, large(theme().text));
    painter.take_label(lower, compared ? "" : steps_text(frame), small(theme().muted, align::right), px(12));
    std::string about = frame.states() != nullptr
                            ? capitalised(session.input()->summary())
                            : fmt::format("{}, {}", session.puzzle().info.title, session.input()->summary());
    const bool is_trace = frame.log != nullptr && frame.log->text.is_trace;
    if (!compared)
        about += "  ·  " + (is_trace ? "a saved trace" : algorithm_label(frame, frame.algorithm_run.algorithm()));
    if (!frame.solved && !compared && !frame.algorithm_run.finished() && (frame.log == nullptr || is_trace)) {
        about += fmt::format("  ·  {}", phase_of(frame).title);
    }
    painter.label(lower, about, small(theme().muted));
}

} // namespace

Screen screen_for(const Scene& scene, const ExportOptions& options, PictureFormat format) {
    Screen screen{options.width, options.height, 1, options.light};
    if (options.width == 0) {
        screen.height = format == PictureFormat::gif ? base_side : base_side * 3 / 2;
        const events::CheckedLog* log = scene.model.session()->playback.log();
        const bool is_off_map = log != nullptr && log->names_states() && !log->graph->last_search.is_on_map;
        screen.width =
            scene.model.session()->places().is_map() && !is_off_map && scene.sides() == 1 && options.views.size() <= 1
                ? screen.height
                : screen.height * 3 / 2;
        // A feed gives every picture the same width, so a poster is kept narrow.
        if (options.style == Style::poster && screen.width > screen.height) screen.width = screen.height * 10 / 9;
        if (options.style == Style::poster && screen.width == screen.height && !options.bare)
            screen.width = screen.height * 8 / 9;
    }
    screen.scale = std::clamp(static_cast<float>(std::min(screen.width, screen.height)) / base_side, 0.7F, 4.0F);
    // A poster is seen at half its size.
    if (options.style == Style::poster)
        screen.scale =
            std::clamp(static_cast<float>(std::min(screen.width * 9 / 8, screen.height)) / base_side, 0.3F, 4.0F) *
            poster_enlargement;
    return screen;
}

FrameTiming move_through(Scene& scene, const ExportOptions& options, double share, double seconds) {
    if (options.style == Style::poster && !options.result) return move_through_poster(scene, options, share, seconds);
    Playback& playback = scene.model.session()->playback;
    FrameTiming timing{.progress = static_cast<float>(std::min(share, 1.0))};
    if (options.result) {
        playback.set_result_progress(*timing.progress);
        return timing;
    }
    const std::int64_t last = std::min(options.to, playback.total());
    if (share >= 1) {
        last == playback.total() ? playback.show_solved() : playback.go_to(last);
        return timing;
    }
    const Pace pace = teaching_pace(playback.outline(), seconds, options.from, last);
    const double position = std::max(pace.position_at(share), static_cast<double>(options.from));
    timing.rate = pace.speed_at(std::max(position, 1.0)) * pace.length() / seconds;
    timing.seconds_in_phase = seconds_in_phase(*playback.first_run()->index(), pace, position);
    if (timing.rate < 8) timing.ease = static_cast<float>(std::min(1.0, 3 * (position - std::floor(position))));
    playback.go_to(static_cast<std::int64_t>(position));
    return timing;
}

void paint_export_frame(Scene& scene, const ExportOptions& options, const FrameTiming& timing, Rect area) {
    const auto adjust = [&](Frame& frame) {
        frame.rate = frame.algorithm_run.finished() ? 0 : timing.rate;
        frame.ease = timing.ease;
        if (!frame.readable()) frame.hide_discrepancy();
        frame.seconds_in_phase = timing.seconds_in_phase;
        frame.views = options.views;
        frame.now = timing.now;
        if (timing.way_progress) frame.result_progress = timing.way_progress;
    };
    Frame frame = scene.frame();
    adjust(frame);
    if (options.bare) return scene.pictures(area, adjust);

    if (frame.poster) {
        paint_poster_head(frame, scene.view(), options, area.cut_top(px(poster_head_height)));
        return scene.pictures(area, adjust);
    }
    const Painter painter;
    const Rect head = area.cut_top(px(56));
    const std::string title = options.title.value_or(default_title(frame.session));
    painter.fill(head, theme().panel);
    paint_title(frame, title, scene.sides() > 1, head);
    paint_phase_card(frame, head, title);

    if (!options.note.empty()) {
        const TextStyle style{theme().text, align::centre, px(large_text), Face::body,
                              std::max(area.width() - px(48), 1.0F)};
        const Rect strip = area.cut_bottom(std::min(measure(options.note, style).y + px(16), area.height() / 2));
        const Clip clip(strip);
        painter.fill(strip, theme().panel);
        painter.text(strip.centre() - Vec{0, px(4)}, options.note, style);
    }
    Rect foot = area.cut_bottom(px(44));
    painter.fill(foot, theme().panel);
    if (timing.progress)
        painter.fill({foot.min, {foot.point(*timing.progress, 0).x, foot.min.y + px(3)}}, theme().accent);
    painter.text(foot.centre() + Vec{0, px(1)}, standalone_caption(frame, scene.view()),
                 {options.note.empty() ? theme().text : theme().muted, align::centre, px(body_text), Face::body,
                  foot.width() - px(36)});
    // The room for the legend is fixed, so that the picture does not jump when it changes.
    Rect key = area.cut_bottom(px(44)).inset(px(8), px(2));
    strip_legend(scene.view().legend(frame), key);
    scene.pictures(area, adjust);
}

} // namespace searchlight::shell
