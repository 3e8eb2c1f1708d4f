#include "app/shell/player/step_list.hpp"

#include <fmt/format.h>

#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr float row_height = 20;
constexpr double refresh_seconds = 0.3; // while playing
constexpr double search_seconds = 5;

} // namespace

void StepList::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    if (frame.run == nullptr) return;
    const SearchInfo& info = frame.run->search().info();
    draw_filter(frame, area.cut_left(std::min(px(176), area.width() * 0.34F)));

    const Region region("steps", area, Region::Kind::fixed, {px(10), px(4)});
    const auto rows = static_cast<std::ptrdiff_t>(std::max(1.0F, (area.height() - px(8)) / std::round(px(row_height))));
    const std::int64_t position = frame.run->position();
    fetch(frame,
          {frame.search_revision, position, frame.log != nullptr ? frame.index->total : 0, ~hidden_,
           static_cast<std::size_t>(rows)},
          shell.model.now());
    if (steps_.empty() && !job_.running()) hint("No step is of the kinds that are ticked.");

    const auto taken = std::ranges::upper_bound(steps_, position, {}, &DescribedStep::position) - steps_.begin();
    const auto first = std::max<std::ptrdiff_t>(0, std::min(taken - (rows + 1) / 2, std::ssize(steps_) - rows));
    const TextStyle figures{theme().muted, align::right, px(small_text), Face::mono};
    const float number_width = measure(grouped(frame.index->total), figures).x;
    const auto go_to = [&](std::int64_t step) { frame.act([step](Session& open) { open.playback.go_to(step); }); };
    for (auto index = first; index < std::min(first + rows, std::ssize(steps_)); ++index) {
        const DescribedStep& listed = steps_[index];
        Row line =
            row(fmt::format("Step {}", listed.position), listed.position == position && !frame.solved, px(row_height));
        if (line.clicked) go_to(listed.position);
        const Painter painter;
        painter.text(line.rect.cut_left(number_width).point(1, 0.5F), grouped(listed.position), figures);
        const Vec dot = line.rect.cut_left(px(22)).centre();
        if (frame.log != nullptr && frame.log->next_doubted(listed.position - 1) == listed.position - 1) {
            paint_cross(painter, dot, px(4), theme().cut);
        } else {
            painter.disc(dot, px(4), colour_of(info.kinds[listed.step.kind].role));
        }
        const std::string sentence = frame.spoilers.text(listed, info, *frame.index);
        const TextStyle style{listed.position <= position ? theme().text : theme().muted, align::left, px(small_text)};
        const std::string shown = elided(sentence, line.rect.width(), style);
        painter.text(line.rect.point(0, 0.5F), shown, style);
        if (shown != sentence) tooltip(sentence);
    }
    // The list follows the current step, so the wheel moves that.
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsWindowHovered() && !steps_.empty()) {
        go_to(steps_[std::clamp<std::ptrdiff_t>(taken - 1 + (wheel < 0 ? 1 : -1), 0, std::ssize(steps_) - 1)].position);
    }
}

void StepList::draw_filter(const Frame& frame, Rect area) {
    const Region region("kinds", area);
    const SearchInfo& info = frame.run->search().info();
    for (std::size_t kind = 0; kind < info.kinds.size(); ++kind) {
        if (frame.index->counts[kind] == 0) continue;
        bool shown = (hidden_ & only(kind)) == 0;
        const float right = ImGui::GetCursorScreenPos().x + room_across();
        if (checkbox(info.kinds[kind].name, shown))
            hidden_ = ImGui::GetIO().KeyShift ? ~only(kind) : hidden_ ^ only(kind);
        tooltip("Shift+click shows only this kind");
        const std::string count = abbreviated(static_cast<double>(frame.index->counts[kind]));
        const TextStyle style{colour_of(info.kinds[kind].role), align::right, px(small_text)};
        const bool fits = ImGui::GetItemRectMax().x + measure(count, style).x < right;
        // The number of finds may be the answer.
        if (fits && !frame.spoilers.hidden()) Painter().text({right, ImGui::GetItemRectMin().y + px(9)}, count, style);
    }
}

void StepList::fetch(const Frame& frame, const Query& query, double now) {
    if (query.revision != asked_.revision) {
        steps_.clear();
        job_.cancel();
        hidden_ = 0;
    }
    if (auto steps = job_.take()) steps_ = std::move(*steps);
    const bool growing = frame.log != nullptr && !frame.log->ended;
    const bool too_soon = (frame.rate > 8 || growing) && (job_.running() || now - asked_at_ < refresh_seconds);
    if (query == asked_ || (too_soon && query.revision == asked_.revision)) return;
    asked_ = query;
    asked_at_ = now;
    job_.start(frame.workers,
               [finder_for = frame.algorithm_run.finder({query.kinds}, search_seconds), query](auto& out) {
                   out.send(steps_around(finder_for(out.stop()), query.position, query.each_side));
               });
}

} // namespace searchlight::shell
