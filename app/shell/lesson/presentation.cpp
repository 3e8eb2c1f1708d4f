#include "app/shell/lesson/presentation.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/lesson/lesson_cards.hpp"
#include "app/shell/notices.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {
namespace {

void draw_heading(Shell& shell, const Frame& frame, Rect strip) {
    const Painter painter;
    painter.fill(strip, theme().panel);
    strip = strip.inset(px(14), 0);
    command_icon(shell, strip, "Present", icon::close);
    command_icon(shell, strip, "Present with the code", icon::code,
                 shell.presentation.with_code ? Look::plain : Look::quiet);
    strip.cut_right(px(8));
    std::string about = fmt::format("Part {}", frame.task.part);
    if (!frame.is_compared() && !frame.solved)
        about = fmt::format("{}  ·  {}", frame.algorithm_run.algorithm().name, steps_text(frame));
    painter.take_label(strip, about, {theme().muted, align::right}, px(16));

    const Bookmark* bookmark = shell.model.lesson.shown_bookmark();
    if (bookmark != nullptr)
        painter.take_label(strip, bookmark_number(shell.model.lesson.bookmarks), {theme().accent, align::left}, px(12));
    painter.label(strip, bookmark != nullptr ? bookmark->annotation.title : default_title(frame.session),
                  large(theme().text));
}

// Cuts a strip for the words from the foot of the area. It has room for so many lines at least, so that the picture
// keeps still as they change.
void paint_words(Rect& area, std::string_view words, Colour colour, Face face, float size, float lines) {
    TextStyle style{colour, align::centre, px(size), face, std::max(area.width() - px(40), 1.0F)};
    if (measure(words, style).y > area.height() * 0.22F) style.size = px(body_text);
    const Rect strip = area.cut_bottom(std::max(lines * px(size), measure(words, style).y) + px(6));
    Painter().fill(strip, theme().panel);
    Painter().text(strip.centre(), words, style);
}

// The note is the main thing to read. Without one, the step's sentence or the prediction is.
void draw_foot(Shell& shell, const Frame& frame, Rect& area) {
    const Bookmark* bookmark = shell.model.lesson.shown_bookmark();
    const std::string note = bookmark != nullptr ? bookmark->annotation.note : "";
    const std::string caption = standalone_caption(frame, shell.scene.view());
    const Prediction& prediction = shell.model.lesson.prediction;
    const auto [lead, colour, rest] = prediction.on() ? prediction_text(shell) : PredictionText();
    Painter().fill(area.cut_bottom(px(4)), theme().panel);
    const bool shows_rest = !lead.empty() && (note.empty() || prediction.stage() == Prediction::Stage::answered);
    const std::string& main = shows_rest ? rest : note;
    paint_words(area, main.empty() && lead.empty() ? caption : main, theme().text, Face::body, large_text, 2);
    if (!lead.empty()) paint_words(area, lead, colour, Face::strong, large_text, 1);
    if (!lead.empty() || !note.empty())
        paint_words(area, caption, mix(theme().muted, theme().text, 0.5F), Face::body, body_text, 1);
    Painter().fill(area.cut_bottom(px(2)), theme().panel);
}

} // namespace

float Presentation::scale_for(int width, int height) {
    return std::max(std::min(static_cast<float>(width) / 960, static_cast<float>(height) / 540), 0.5F);
}

void Presentation::set_on(bool on) {
    display_ = on ? Display::picture : Display::off;
    if (on) start_afresh();
}

void Presentation::start_afresh() {
    code_ = {};
    legend_height_ = 0;
}

bool Presentation::key(Chord chord) {
    if (display_ == Display::off) return false;
    // A clicker sends a full stop or B for a black screen, and any key brings the picture back.
    const Display next = display_ == Display::black                   ? Display::picture
                         : chord == Chord{'.'} || chord == Chord{'B'} ? Display::black
                         : chord.key == key::escape                   ? Display::off
                                                                      : display_;
    return std::exchange(display_, next) != next;
}

void Presentation::draw(Shell& shell, Rect area) {
    if (display_ == Display::black) return Painter().fill(area, rgb(0));
    const Frame frame = shell.scene.frame();
    const Rect whole = area;
    draw_heading(shell, frame, area.cut_top(px(34)));
    draw_foot(shell, frame, area);
    if (with_code && !shows_log(frame.session)) {
        const Rect column = area.cut_right(std::min(px(330), area.width() * 0.4F));
        Painter().fill(column, theme().panel);
        const Region region("Code panel", column, Region::Kind::scrolling, {px(10), px(6)});
        if (frame.is_compared()) heading(frame.algorithm_run.algorithm().name);
        code_.draw(frame, column);
    }
    // The legend's room only grows, so that the picture does not jump to and fro as it changes.
    Rect above = area.inset(px(8), 0);
    strip_legend(shell.scene.view().legend(frame), above);
    legend_height_ = std::max(legend_height_, area.max.y - above.max.y);
    area.cut_bottom(legend_height_);
    shell.scene.pictures(area);
    mark_prediction(shell, area);
    draw_notices(shell, {whole.min, area.max});
}

} // namespace searchlight::shell
