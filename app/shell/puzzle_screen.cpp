
#include "app/shell/puzzle_screen.hpp"

#include "app/shell/captions.hpp"
#include "app/shell/lesson/lesson_cards.hpp"
#include "app/shell/notices.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

void mark_breakpoints(Shell& shell, Rect area) {
    const Clip clip(area);
    for (const Breakpoint& breakpoint : shell.session().playback.breakpoints()) {
        if (breakpoint.on != Breakpoint::On::place || !breakpoint.enabled) continue;
        if (const auto at = shell.scene.view().locate(static_cast<Place>(breakpoint.target))) {
            const Vec badge = *at + Vec{px(9), -px(9)};
            Painter().line(*at + Vec{px(3), -px(3)}, badge, theme().cut, px(1.5F));
            Painter().disc(badge, px(6), theme().canvas);
            Painter().disc(badge, px(4.5F), theme().cut);
        }
    }
}

} // namespace

void PuzzleScreen::update(Shell& shell, double now) {
    if (!shell.model.test.working()) return test_preview_.reset();
    if (!test_preview_) test_preview_.emplace(shell);
    test_preview_->update(shell.model, now);
}

void PuzzleScreen::draw_legend(Shell& shell, Rect& area) {
    const Frame frame = shell.scene.frame();
    const Legend legend = shell.scene.view().legend(frame);
    // A map leaves room at its side, and every other picture needs the whole width.
    if (const Places& places = frame.places; places.is_map() && !frame.is_compared() && !frame.is_off_map()) {
        const float aspect =
            static_cast<float>(places.columns) * static_cast<float>(places.columns) / static_cast<float>(places.count);
        if (const float spare = area.width() - area.height() * aspect; spare >= px(150)) {
            Rect rail = area.cut_left(std::min(spare, px(196)));
            const float height = list_height(legend, rail.width() - px(20)) + px(10);
            const Region region("legend", rail.cut_bottom(height), Region::Kind::fixed, {px(10), 0});
            return list_legend(legend);
        }
    }
    // Its room only grows, so that the picture does not jump to and fro as it changes.
    Rect above = area.inset(px(8), px(2));
    strip_legend(legend, above);
    auto& [width, height] = legend_size_;
    if (std::exchange(width, area.width()) != area.width()) height = px(42);
    height = std::max(height, area.max.y - above.max.y);
    area.cut_bottom(height);
}

void PuzzleScreen::draw(Shell& shell, Rect area) {
    const Painter painter;
    const bool testing = shell.session().mode() == Mode::test && test_preview_;
    const Rect foot = area.cut_bottom(testing ? 0 : px(76));
    painter.fill(foot, theme().panel);
    painter.fill(area.cut_bottom(1), theme().border);

    const Rect body = area;
    double& width = shell.model.settings.column_width;
    const float most = std::max(px(300), body.width() * (body.width() < px(1200) ? 0.42F : 0.6F));
    const Rect column =
        area.cut_right(SideColumn::has_content(shell) ? std::clamp(px(static_cast<float>(width)), px(300), most) : 0);
    painter.fill(column, theme().panel);

    if (testing) {
        test_preview_->draw(area);
    } else {
        draw_legend(shell, area);
        shell.scene.pictures(area);
        mark_breakpoints(shell, area);
        mark_prediction(shell, area);
        player_bar_.draw(shell, foot);
    }
    if (column.empty()) return draw_notices(shell, body);
    column_.draw(shell, column.inset(px(2), 0), shell.scene.picture_area(area, 0));
    if (const auto to = splitter("Column splitter", Rect::at(column.min, {1, column.height()})))
        width = std::clamp(body.max.x - to->x, px(300), most) / px(1);
    if (const Frame frame = shell.scene.frame();
        shows_phase_card(frame) && !is_at_own_solver(frame.session) && shell.model.lesson.shown_bookmark() == nullptr) {
        const Rect card = Rect(column).cut_bottom(px(54));
        const Region region("phase card", card, Region::Kind::fixed, {0, 0});
        paint_phase_card(frame, card);
    }
    // Notices keep clear of the picture, where someone may be playing.
    draw_notices(shell, column);
}

} // namespace searchlight::shell
