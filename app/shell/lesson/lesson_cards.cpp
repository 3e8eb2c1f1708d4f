#include "app/shell/lesson/lesson_cards.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/help.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {
namespace {

using enum Prediction::Stage;

// Starts a card with a line of small type, and gives the rest of that line, for its icons.
Rect card_head(std::string_view words) {
    Rect strip = reserve(ImGui::GetFrameHeight());
    Painter().take_label(strip, words, small(theme().accent, align::left, Face::strong), px(8));
    return strip;
}

void end_card() {
    gap(2);
    Painter().fill(reserve(1).inset(-px(12), 0), theme().border);
    gap(2);
}

void offer_next_steps(Shell& shell) {
    const Puzzle& puzzle = shell.session().puzzle();
    gap(2);
    command_button(shell, "Open…", "Open my input…", Look::primary, 0, icon::folder);
    same_line_if_fits(button_width("Watch it at full size"));
    if (button("Watch it at full size")) shell.later([&shell, &puzzle] { open_full_size(shell, puzzle); });
    same_line_if_fits(button_width("Change this input"));
    if (button("Change this input")) {
        shell.later([&shell] { shell.model.lesson.hide_note(); });
        command("Edit the input").queue(shell);
    }
}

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

void draw_note_card(Shell& shell) {
    const Lesson& lesson = shell.model.lesson;
    const Bookmark* bookmark = lesson.shown_bookmark();
    if (bookmark == nullptr) return;
    const auto& [title, note, then, last_step] = bookmark->annotation;
    // The buttons come before the words, so that Next stays under the mouse from one bookmark to the next.
    Rect strip =
        card_head(fmt::format("{} {}{}", lesson.is_tour() ? "Tour:" : "Bookmark", bookmark_number(lesson.bookmarks),
                              lesson.bookmarks.unsaved() ? ", unsaved" : ""));
    const auto go = [&](std::string_view label, Look look, bool after) {
        const Command& turn = command(after ? "Next bookmark" : "Previous bookmark");
        const bool possible = lesson.bookmarks.neighbour(after) || (after && lesson.prediction.stage() == asking);
        const Disabled none(!possible);
        place_right(strip, button_width(label) + px(4));
        if (button(label, possible ? look : Look::plain)) turn.queue(shell);
    };
    place_right(strip, icon_slot());
    if (icon_button(icon::close, "Put the note away")) shell.later([&shell] { shell.model.lesson.hide_note(); });
    command_icon(shell, strip, "Present", icon::screen);
    command_icon(shell, strip, "Edit the bookmarks…", icon::edit);
    command_icon(shell, strip, "Show the bookmark again", icon::redo);
    go("Next", Look::primary, true);
    go("Back", Look::plain, false);
    headline(title);
    // Where panels have made way for it, a short note is set large.
    const bool alone = !(shell.panels.is_open(Panel::code) && shell.panels.is_open(Panel::tabs)) && note.size() < 300;
    note.empty() ? hint("This bookmark has no note. Shift+M gives it one, and a title.")
                 : text(note, theme().text, Face::body, alone ? large_text : body_text);
    if (lesson.is_tour() && !lesson.bookmarks.neighbour(true)) offer_next_steps(shell);
    end_card();
}

void draw_prediction_card(Shell& shell) {
    const Prediction& prediction = shell.model.lesson.prediction;
    if (!prediction.on()) return;
    Rect strip = card_head(prediction.guesses() == 0
                               ? "Your turn"
                               : fmt::format("{} of {} right", prediction.right_guesses(), prediction.guesses()));
    place_right(strip, icon_slot());
    if (icon_button(icon::close, "Stop predicting", Look::quiet, "P")) command("Predict at each pause").queue(shell);
    if (prediction.stage() == asking) {
        place_right(strip, button_width("Show the answer") + px(4));
        command_button(shell, "Next bookmark", "Show the answer");
    } else if (prediction.stage() == answered) {
        place_right(strip, button_width("Another question") + px(4));
        command_button(shell, "Another question", "Another question");
    }
    const auto [lead, colour, rest] = prediction_text(shell);
    if (!lead.empty()) text(lead, colour, Face::strong);
    text(rest);
    end_card();
}

} // namespace searchlight::shell
