#include "app/views/racetrack/view.hpp"

#include "app/ui/recorder.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

constexpr int most_visible = 128;

void draw_row(const Painter& painter, Rect row, const std::array<std::string, 5>& cells, Colour colour, Colour last) {
    // Right edges, as shares of the width. A narrow table does without the rank and the length.
    constexpr std::array<float, 5> wide{0.18F, 0.43F, 0.68F, 0.83F, 1};
    constexpr std::array<float, 5> narrow{0, 0.36F, 0.74F, 0, 1};
    const auto& edges = row.width() >= px(340) ? wide : narrow;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        if (edges[column] == 0) continue;
        const Colour ink = column == 0 ? theme().muted : column + 1 == cells.size() ? last : colour;
        painter.text(row.inset(px(6), 0).point(edges[column], 0.5F), cells[column],
                     {ink, align::right, px(small_text)});
    }
}

} // namespace

bool TableView::key(Chord chord) {
    if (!focused_ || drawn_in_ < ImGui::GetFrameCount() - 1 || chord.ctrl || chord.shift) return false;
    const bool paging = chord.key == key::page_up || chord.key == key::page_down;
    if (!paging && chord.key != key::up && chord.key != key::down) return false;
    const std::int64_t rows = (paging ? visible_ : 1) * (chord.key == key::up || chord.key == key::page_up ? -1 : 1);
    row_ = row_ < 0 ? top_ : std::max<std::int64_t>(row_ + rows, 0);
    waiting_ = true;
    return true;
}

void TableView::follow(const Frame& frame, const SavingsHistogramPtr& savings, const std::optional<Cheat>& selected) {
    if (!selected || selected == followed_) return;
    const auto* row = row_of_selection_.get(frame.workers, {savings, *selected}, [savings, selected](const auto& stop) {
        return savings->table.row_of(savings->shaded->measured, *selected, {.cancel = stop});
    });
    if (row == nullptr || !*row) return;
    followed_ = selected;
    row_ = **row;
    top_ = std::clamp(top_, row_ - visible_ + 1, row_);
}

void TableView::scroll(const Canvas& canvas, Rect track, std::int64_t count) {
    const std::int64_t hidden = std::max<std::int64_t>(count - visible_, 0);
    const float thumb = std::clamp(track.height() * static_cast<float>(visible_) / static_cast<float>(count + 1),
                                   std::min(px(18), track.height()), track.height());
    const float travel = std::max(track.height() - thumb, 1.0F);
    if (canvas.pressed) scrubbing_ = track.contains(canvas.mouse);
    if (canvas.held && scrubbing_) {
        const double along = std::clamp((canvas.mouse.y - track.min.y - thumb / 2) / travel, 0.0F, 1.0F);
        top_ = std::llround(along * static_cast<double>(hidden));
    }
    top_ = std::clamp<std::int64_t>(top_ - std::lround(canvas.wheel * 3), 0, hidden);
    if (hidden == 0) return;
    const float offset = travel * static_cast<float>(top_) / static_cast<float>(hidden);
    canvas.fill(Rect::at(track.min + Vec(0, offset), {track.width(), thumb}).inset(px(3), 0), theme().done, px(3));
    record_area("cheat table scrollbar", track);
}

void TableView::draw(const Frame& frame, Rect area, const ViewModel& model, const SavingsHistogramPtr& savings) {
    const Canvas canvas("cheat table", area);
    drawn_in_ = ImGui::GetFrameCount();
    if (ImGui::IsMouseClicked(0)) focused_ = canvas.hovered;
    waiting_ = waiting_ && focused_;
    const float height = std::round(px(20));
    const Rect track = area.cut_right(px(12));
    draw_row(canvas, area.cut_top(height), {"#", "from", "to", "moves", "saves"}, theme().muted, theme().muted);
    canvas.fill(Rect::at(area.min - Vec(0, 1), {area.width(), 1}), theme().border);

    const std::int64_t count = savings->table.count;
    visible_ = std::clamp(static_cast<int>(area.height() / height), 1, most_visible);
    row_ = std::min(row_, count - 1);
    if (waiting_) top_ = std::clamp(top_, row_ - visible_ + 1, row_);
    if (!waiting_ && savings == model.savings()) follow(frame, savings, model.cheat());
    scroll(canvas, {{track.min.x, area.min.y}, track.max}, count);

    const std::int64_t first = std::max<std::int64_t>(top_ / most_visible - 1, 0) * most_visible;
    page_.follow(frame.workers, {savings, first}, frame.rate > 0, [savings, first](const auto& stop) {
        auto cheats = savings->table.page(savings->shaded->measured, first, 4 * most_visible, {.cancel = stop});
        return cheats ? std::make_shared<const Page>(Page{savings, first, std::move(*cheats)}) : nullptr;
    });
    const Page* page = page_.latest().get();
    if (page == nullptr) return;
    // While a scan runs the page is a moment old. Its rows are true, but after a step back some lie ahead.
    const SavingsHistogramPtr whole = model.savings();
    const bool fresh =
        whole && page->savings->shaded == whole->shaded && page->savings->table.filter.same_cheats(whole->table.filter);
    if (!fresh && !model.is_quick()) return;

    const std::optional<Cheat> selected = model.cheat();
    const int minimum = Rules::of(frame.task).minimum;
    // A best that is newer than the page heads the table at once, so that the table agrees with the map.
    const std::optional<Cheat>& best = model.best_so_far();
    const CheatFilter& filter = page->savings->table.filter;
    const bool is_newer =
        fresh && best && page->at(0) != nullptr && best->saving > page->at(0)->saving && best->saving <= filter.highest;
    const std::int64_t newer = is_newer ? 1 : 0;
    for (std::int64_t row = top_; row < std::min(count, top_ + visible_); ++row) {
        const Cheat* cheat = row < newer ? &*best : page->at(row - newer);
        if (cheat != nullptr && is_ahead(frame, *cheat)) continue;
        const Rect line = area.cut_top(height);
        if (cheat == nullptr) continue;
        const bool pointed = fresh && canvas.hovered && line.contains(canvas.mouse);
        if (selected == *cheat || pointed)
            canvas.fill(line, fade(theme().accent, selected == *cheat ? 0.26F : 0.11F), px(4));
        draw_row(canvas, line,
                 {grouped(row + 1), frame.as_written(name(cheat->from)), frame.as_written(name(cheat->to)),
                  grouped(cheat->length()), grouped(cheat->saving)},
                 fresh ? theme().text : theme().muted,
                 fresh && cheat->saving >= minimum ? theme().found : theme().muted);
        if (is_gui_recorded()) record_area("cheat " + name(*cheat), line);
        if ((pointed && canvas.clicked) || (fresh && waiting_ && row == row_)) {
            const Map& map = frame.input->as<Map>();
            frame.select({map.place(cheat->from), map.place(cheat->to)});
            row_ = row;
            followed_ = *cheat;
            waiting_ = false;
        }
    }
}

} // namespace searchlight::racetrack
