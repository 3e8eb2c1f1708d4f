#include "app/shell/export/poster.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"

namespace searchlight::shell {
namespace {

// A phase that finds something is the point of the search, so it gets more of the time. One that only prepares
// is worth watching on a map, where it is a flood.
Pace even_pace(const Outline& outline, std::int64_t from, std::int64_t to, bool on_map) {
    Pace pace;
    pace.add(static_cast<double>(from), 0);
    for (std::int64_t first = 0; const std::int64_t length : outline.phase_lengths) {
        const auto steps = static_cast<double>(std::min(first + length, to) - std::max(first, from));
        const bool finds = std::ranges::any_of(
            outline.records, [&](std::int64_t step) { return step > first && step <= first + length; });

        if (steps > 0) pace.add(steps, std::min(std::pow(steps, 0.12), steps / 16) * (finds ? 2 : on_map ? 1 : 0.15));
        first += length;
    }
    return pace;
}

} // namespace

FrameTiming move_through_poster(Scene& scene, const ExportOptions& options, double share, double seconds) {
    Playback& playback = scene.model.session()->playback;
    const AlgorithmRun& run = *playback.first_run();
    const std::int64_t last = std::min(options.to, playback.total());
    // A log has a way to light only if it has a tree.
    const bool finds = !run.index()->records.empty() && (!run.is_log() || run.index()->tree.size() > 0);
    const bool has_ending = last == playback.total() && !scene.model.settings.no_spoilers && finds;
    const double search_share = !has_ending ? 1 : run.is_log() ? 0.8 : 0.64;
    if (share >= search_share) {
        const auto progress =
            static_cast<float>(has_ending ? std::min((share - search_share) / (1 - search_share), 1.0) : 1);
        if (has_ending && !run.is_log()) {
            playback.set_result_progress(progress);
            return {};
        }
        last == playback.total() ? playback.show_solved() : playback.go_to(last);
        return {.way_progress = run.is_log() ? std::optional(progress) : std::nullopt};
    }
    const Pace pace = even_pace(playback.outline(), options.from, last, scene.frame().places.is_map());
    const double position = std::max(pace.position_at(share / search_share), static_cast<double>(options.from));
    playback.go_to(static_cast<std::int64_t>(position));
    return {.rate = pace.speed_at(position) * pace.length() / (seconds * search_share)};
}

void paint_poster_head(const Frame& frame, const View& view, const ExportOptions& options, Rect strip) {
    const Painter painter;
    const PuzzleInfo& info = frame.session.puzzle().info;
    Counter counter = view.counter(frame);
    if (counter.number.empty()) {
        counter = frame.log != nullptr
                      ? Counter{grouped(std::min(frame.position(), std::ssize(frame.log->events))), "events"}
                      : Counter{grouped(frame.solved ? frame.algorithm_run.total_work() : frame.algorithm_run.work()),
                                std::string(info.work_unit)};
    }
    strip = strip.inset(px(8), px(2));
    Rect upper = strip.cut_top(px(title_text));
    const TextStyle big{theme().text, align::left, px(title_text), Face::strong};
    painter.take_label(upper, counter.number,
                       {frame.solved ? theme().found : theme().text, align::right, big.size, Face::strong}, px(12));
    painter.take_label(strip, counter.noun, {theme().muted, align::right}, px(12));
    const std::string title =
        options.title.value_or(std::string(frame.states() != nullptr ? own_search_title : info.title));
    painter.label(upper, title, measure(title, big).x <= upper.width() ? big : large(theme().text));
    if (options.title) return;
    if (frame.states() != nullptr)
        return void(painter.label(strip, frame.log->verdict(), {theme().muted, align::left}));
    painter.label(
        strip,
        info.origin.empty() ? algorithm_label(frame, frame.algorithm_run.algorithm()) : default_title(frame.session),
        {theme().muted, align::left});
}

Image open_cover(const Image& cover, Image frame, double share) {
    const double radius = std::hypot(frame.width, frame.height) / 2 * share * (0.4 + 0.6 * share);
    for (int y = 0; y < frame.height; ++y) {
        const double down = y + 0.5 - frame.height / 2.0;
        const double half = std::sqrt(std::max(radius * radius - down * down, 0.0));
        const auto left = static_cast<int>(std::max(frame.width / 2.0 - half, 0.0));
        const std::ptrdiff_t row = std::ptrdiff_t{4} * y * frame.width;
        for (const auto& [first, end] : {std::pair{0, left}, {half > 0 ? frame.width - left : left, frame.width}})
            std::copy(cover.rgba.begin() + row + 4L * first, cover.rgba.begin() + row + 4L * end,
                      frame.rgba.begin() + row + 4L * first);
    }
    return frame;
}

} // namespace searchlight::shell
