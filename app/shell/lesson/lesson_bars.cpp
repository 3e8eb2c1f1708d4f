#include "app/shell/lesson/lesson_bars.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {
namespace {

using enum Prediction::Stage;

// A bar has a heading at the left, words in the middle and buttons at the right.
struct Bar {
    static constexpr float buttons_width = 250;

    Rect heading;
    Rect words;
    Rect buttons;

    static float heading_width(const Rect& area) { return std::min(px(232), area.width() * 0.2F); }
    static float words_width(const Rect& area) {
        return std::clamp(area.width() - heading_width(area) - px(buttons_width + 24), 1.0F, px(900));
    }
    static Bar cut(Rect& area, float height) {
        Rect strip = area.cut_top(std::min(height, area.height() * 0.4F));
        Painter().fill(strip, mix(theme().panel, theme().accent, 0.1F));
        Painter().fill(area.cut_top(1), theme().border);
        const Rect heading = strip.cut_left(heading_width(area)).inset(px(14), 0);
        const Rect buttons = strip.cut_right(px(buttons_width)).inset(px(8), 0);
        return {heading, strip, buttons};
    }

    void paint_heading(std::string_view above, std::string_view title) const {
        const TextStyle style = strong(theme().text, align::top_left).wrapped(heading.width());
        const std::string shown = elided(title, 1.75F * style.wrap, style);
        const Vec top{heading.min.x, heading.centre().y - (measure(shown, style).y + px(small_text + 2)) / 2};
        Painter().text(top, above, small(theme().accent, align::top_left));
        Painter().text(top + Vec{0, px(small_text + 2)}, shown, style);
    }
    bool add_button(std::string_view label, Look look) {
        place_right(buttons, button_width(label) + px(6));
        return button(label, look);
    }
};

// The arrow slants, which keeps it clear of a place's name and a room's doors, and comes from the middle of the area.
void point_at(Rect area, Vec at, std::string_view words, Colour colour, bool from_above) {
    const Painter painter;
    const bool from_left = at.x > area.centre().x;
    const Vec away = Vec{from_left ? -1.0F : 1.0F, from_above ? -1.0F : 1.0F}.unit();
    painter.line(at + away * px(14), at + away * px(50), theme().canvas, px(6));
    painter.line(at + away * px(18), at + away * px(50), colour, px(3));
    painter.arrowhead(at + away * px(9), away * -1, px(13), colour);
    painter.tag(at + away * px(46), words,
                {colour, {from_left ? 1.0F : 0, from_above ? 1.0F : 0}, px(body_text), Face::strong});
}

} // namespace

bool is_of_this_search(const Bookmark& bookmark, const Session& session) {
    const Moment& moment = bookmark.moment;
    return bookmark.input.loaded.input == session.input() && !shows_log(session) &&
           moment.algorithm == session.algorithm() &&
           session.puzzle().task(moment.part, moment.overrides[moment.part - 1]) == session.task();
}

std::string bookmark_number(const BookmarkList& bookmarks) {
    return fmt::format("{} of {}", *bookmarks.current() + 1, bookmarks.all().size());
}

PredictionText prediction_text(const Shell& shell) {
    const Session& session = shell.session();
    const Prediction& prediction = shell.model.lesson.prediction;
    const std::string_view place = session.puzzle().info.place;
    if (prediction.stage() == waiting)
        return {"", theme().muted,
                session.playback.playing() || session.playback.solved()
                    ? "Pause at any step, to be asked what comes next."
                    : ""};
    if (prediction.stage() == nothing_to_ask)
        return {"", theme().muted, fmt::format("The search takes no further {}.", place)};
    if (prediction.stage() == asking)
        return {std::string(prediction.choice().question), theme().accent,
                session.compared().empty()
                    ? "Click it in the picture."
                    : fmt::format("Click it in the picture of {}, on the left.", session.algorithm())};
    const std::string taken = session.places().label(prediction.taken());
    const std::string reason(prediction.choice().reason);
    if (prediction.guess() == prediction.taken())
        return {fmt::format("Right: it is {}.", taken), theme().found, reason};
    if (prediction.guess() == nowhere) return {fmt::format("It is {}.", taken), theme().found, reason};
    return {fmt::format("Not {}: it is {}.", session.places().label(prediction.guess()), taken), theme().cut, reason};
}

void mark_prediction(Shell& shell, Rect area) {
    const Prediction& prediction = shell.model.lesson.prediction;
    if (prediction.stage() != answered) return;
    area = shell.scene.picture_area(area, 0);
    const Clip clip(area);
    const View& view = shell.scene.view();
    const auto taken = view.locate(prediction.taken());
    const bool right = prediction.guess() == prediction.taken();
    const auto guess = right || prediction.guess() == nowhere ? std::nullopt : view.locate(prediction.guess());
    const bool guess_above = guess && taken && guess->y < taken->y;
    if (guess) point_at(area, *guess, "Your guess", theme().cut, guess_above);
    if (taken) point_at(area, *taken, right ? "Right" : "The answer", theme().found, !guess_above);
}

void draw_note_bar(Shell& shell, Rect& area) {
    const Bookmark* bookmark = shell.model.lesson.shown_bookmark();
    if (bookmark == nullptr) return;
    const auto& [title, note, then, last_step] = bookmark->annotation;
    const TextStyle style{note.empty() ? theme().muted : theme().text, align::left, px(body_text), Face::body,
                          Bar::words_width(area)};
    const std::string words = note.empty() ? "This bookmark has no note. Shift+M gives it one, and a title." : note;
    Bar bar = Bar::cut(area, std::max(px(66), measure(words, style).y + px(18)));
    const Region region("note bar", {bar.heading.min, bar.buttons.max}, Region::Kind::fixed, {0, 0});
    bar.paint_heading(fmt::format("Bookmark {}{}", bookmark_number(shell.model.lesson.bookmarks),
                                  shell.model.lesson.bookmarks.unsaved() ? "  ·  not saved" : ""),
                      title);
    Painter().text(bar.words.point(0, 0.5F), words, style);

    place_right(bar.buttons, icon_slot());
    if (icon_button(icon::close, "Put the note away")) shell.later([&shell] { shell.model.lesson.hide_note(); });
    command_icon(shell, bar.buttons, "Present", icon::screen);
    command_icon(shell, bar.buttons, "Edit the bookmarks…", icon::edit);
    command_icon(shell, bar.buttons, "Show the bookmark again", icon::redo);
    const auto go = [&](std::string_view label, Look look, bool after) {
        const Command& turn = command(after ? "Next bookmark" : "Previous bookmark");
        const bool possible =
            shell.model.lesson.bookmarks.neighbour(after) || (after && shell.model.lesson.prediction.stage() == asking);
        const Disabled none(!possible);
        if (bar.add_button(label, possible ? look : Look::plain)) turn.queue(shell);
        tooltip(turn.keys());
    };
    go("Next", Look::primary, true);
    go("Back", Look::plain, false);
}

void draw_prediction_bar(Shell& shell, Rect& area) {
    const Prediction& prediction = shell.model.lesson.prediction;
    if (!prediction.on()) return;
    const auto [lead, colour, rest] = prediction_text(shell);
    const TextStyle style{theme().text, align::top_left, px(body_text), Face::body, Bar::words_width(area)};
    // The bar's height does not follow its words, so that the picture keeps still.
    Bar bar = Bar::cut(area, px(style.wrap < px(760) ? 66 : 52));
    const Region region("prediction bar", {bar.heading.min, bar.buttons.max}, Region::Kind::fixed, {0, 0});
    bar.paint_heading(prediction.guesses() == 0
                          ? "Your turn"
                          : fmt::format("{} of {} right", prediction.right_guesses(), prediction.guesses()),
                      "Predict");
    const float lead_height = lead.empty() ? 0 : px(body_text + 2);
    const Vec top{bar.words.min.x, bar.words.centre().y - (lead_height + measure(rest, style).y) / 2};
    Painter().text(top, lead, strong(colour, align::top_left));
    Painter().text(top + Vec{0, lead_height}, rest, style);

    place_right(bar.buttons, icon_slot());
    if (icon_button(icon::close, "Stop predicting", Look::quiet, "P")) command("Predict at each pause").queue(shell);
    if (prediction.stage() == asking && bar.add_button("Show the answer", Look::plain))
        command("Next bookmark").queue(shell);
    if (prediction.stage() != answered) return;
    place_right(bar.buttons, button_width("Another question") + px(6));
    command_button(shell, "Another question", "Another question");
}

} // namespace searchlight::shell
