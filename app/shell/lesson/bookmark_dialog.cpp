// The list of bookmarks, and the words of one. Each change is made at once, and can be undone.
#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/form.hpp"
#include "app/shell/lesson/lesson_cards.hpp"
#include "app/shell/lesson/lesson_dialogs.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/imgui_compat.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

std::string describe(const Bookmark& bookmark) {
    if (bookmark.input.missing) return as_sentence(bookmark.input.missing->cause);
    const Moment& moment = bookmark.moment;
    return fmt::format("{}, {}  ·  part {}  ·  {}{}  ·  {}", bookmark.input.loaded.puzzle->info.title,
                       bookmark.input.loaded.input->summary(), moment.part, moment.algorithm,
                       moment.compared.empty() ? "" : " beside " + moment.compared,
                       moment.step ? "step " + grouped(*moment.step) : "solved");
}

// Cuts the words to the length, and gives whether they already fitted.
bool keep_within(std::string& words, std::size_t longest) {
    const std::u32string characters = to_code_points(words);
    if (characters.size() > longest) words = from_code_points(characters.substr(0, longest));
    return characters.size() <= longest;
}

// The step on show if the user has gone on to a later one, and otherwise the search's end.
std::int64_t likely_last_step(const Bookmark& bookmark, const Session* session) {
    const std::int64_t first = bookmark.moment.step.value_or(0);
    if (session == nullptr || !is_of_this_search(bookmark, *session)) return first + 1;
    return session->playback.position() > first ? session->playback.position() : session->playback.total();
}

class BookmarkEditor {
public:
    explicit BookmarkEditor(const Shell& shell) : chosen_(shell.model.lesson.bookmarks.current().value_or(0)) {}

    bool draw(Shell& shell) {
        const auto& all = shell.model.lesson.bookmarks.all();
        chosen_ = std::min(chosen_, std::max<std::size_t>(all.size(), 1) - 1);
        Rect right = Rect::at(ImGui::GetCursorScreenPos(), {room_across(), px(376)});
        Rect left = right.cut_left(right.width() * 0.36F);
        right.cut_left(px(20));
        const Rect tools = left.cut_bottom(ImGui::GetFrameHeight() + px(8));
        draw_list(shell, left);
        {
            const Region region("bookmark", right, Region::Kind::scrolling, {0, 0});
            all.empty() ? hint("There are no bookmarks. Undo brings them back, and M in the window adds one.")
                        : draw_form(shell);
        }
        draw_tools(shell, tools); // after the form, since a move changes which one is chosen
        {
            const Disabled none(all.empty());
            if (button("Save…")) shell.show(workspace_dialog(shell));
        }
        ImGui::SameLine();
        if (too_long_) {
            Painter().text(Vec(ImGui::GetCursorScreenPos()) + Vec{px(12), ImGui::GetFrameHeight() / 2},
                           fmt::format("The rest was cut off: a title holds {} characters, and a note {}.",
                                       Annotation::longest_title, Annotation::longest_note),
                           {theme().cut, align::left});
        }
        return !lone_button("Done");
    }

    void key(Shell& shell, Chord chord) {
        BookmarkList& list = shell.model.lesson.bookmarks;
        if (command_for(chord) == &command("Undo")) list.undo();
        if (command_for(chord) == &command("Redo")) list.redo();
        if (chord == Chord{key::up} && chosen_ > 0) --chosen_;
        if (chord == Chord{key::down} && chosen_ + 1 < list.all().size()) ++chosen_;
        if (chord == Chord{key::erase} && chosen_ < list.all().size()) list.erase(chosen_);
        typed_into_.clear();
    }

private:
    void draw_list(Shell& shell, Rect area) {
        Painter().fill(area, theme().canvas, px(5));
        const Region region("bookmarks", area);
        const auto& all = shell.model.lesson.bookmarks.all();
        for (std::size_t index = 0; index < all.size(); ++index) {
            const std::string& title = all[index].annotation.title;
            Row line = row(fmt::format("Bookmark {}", index + 1), index == chosen_, px(25));
            if (index == chosen_ && std::exchange(revealed_, chosen_) != chosen_) ImGui::SetScrollHereY();
            Painter().text(line.rect.cut_left(px(28)).point(0, 0.5F), std::to_string(index + 1), small(theme().muted));
            if (all[index].input.missing) {
                Painter().text(line.rect.cut_right(px(20)).centre(), icon::warning,
                               small(theme().current, align::centre));
            }
            Painter().label(line.rect, title, {theme().text, align::left});
            if (line.clicked) revealed_ = chosen_ = index;
        }
    }

    void draw_tools(Shell& shell, Rect strip) {
        BookmarkList& list = shell.model.lesson.bookmarks;
        const std::size_t count = list.all().size();
        const auto tool = [&](const char* glyph, std::string_view name, bool enabled, std::function<void()> change) {
            const Disabled disabled(!enabled);
            const bool clicked = glyph != nullptr ? icon_button(glyph, name, Look::plain) : button(name);
            ImGui::SameLine(0, px(4));
            if (clicked) shell.later(std::move(change));
            return clicked;
        };
        const std::size_t index = chosen_;
        ImGui::SetCursorScreenPos(strip.min + Vec{0, px(8)});
        if (tool(icon::up, "Move up", index > 0, [&list, index] { list.swap(index, index - 1); })) chosen_ = index - 1;
        if (tool(icon::down, "Move down", index + 1 < count, [&list, index] { list.swap(index, index + 1); }))
            chosen_ = index + 1;
        tool(icon::trash, "Delete", count > 0, [&list, index] { list.erase(index); });
        tool(icon::undo, "Undo the last change", list.can_undo(), [&list] { list.undo(); });
        tool(icon::redo, "Redo it", list.can_redo(), [&list] { list.redo(); });
        tool(nullptr, "Delete all", count > 0, [&list] { list.change({}); });
        ImGui::NewLine();
    }

    void draw_form(Shell& shell) {
        const Bookmark& before = shell.model.lesson.bookmarks.all()[chosen_];
        Bookmark bookmark = before;
        Annotation& annotation = bookmark.annotation;
        ImGui::PushID(static_cast<int>(chosen_));
        if (std::exchange(wants_focus_, false)) compat::focus_next_box();
        const Typing title = text_box("Title", annotation.title, "Title");
        heading("Note");
        const Typing note = paragraph_box("Note", annotation.note, px(126));
        ImGui::PopID();
        if (title.changed || note.changed) {
            const bool title_fits = keep_within(annotation.title, Annotation::longest_title);
            too_long_ = !keep_within(annotation.note, Annotation::longest_note) || !title_fits;
        }
        draw_then(shell, bookmark);
        gap();
        const bool replaced = draw_moment(shell, bookmark);

        const std::string box = title.active ? "Title" : note.active ? "Note" : "";
        if (box != typed_into_) typed_into_.clear();
        if (annotation == before.annotation && !replaced) return;
        const bool merge = !box.empty() && std::exchange(typed_into_, box) == box;
        std::vector<Bookmark> all = shell.model.lesson.bookmarks.all();
        all[chosen_] = bookmark;
        shell.later([&shell, all, merge] { shell.model.lesson.bookmarks.change(all, merge); });
    }

    static void draw_then(const Shell& shell, Bookmark& bookmark) {
        using enum Annotation::Then;
        Annotation& annotation = bookmark.annotation;
        heading("When it is shown");
        if (const auto picked = segmented("then", {"Stay", "Play on", "Animate the result", "Predict"},
                                          static_cast<int>(annotation.then))) {
            annotation.then = static_cast<Annotation::Then>(*picked);
            annotation.last_step = annotation.then == play_on ? likely_last_step(bookmark, shell.model.session()) : 0;
        }
        if (annotation.then != play_on) return;
        form_label("To step");
        number_box("Last step", annotation.last_step, bookmark.moment.step.value_or(0), never);
    }

    // Gives true if the user replaced the bookmark's moment.
    bool draw_moment(Shell& shell, Bookmark& bookmark) const {
        hint(describe(bookmark));
        if (button(bookmark.input.missing ? "Find its input…" : "Go to it")) {
            shell.later([&shell, index = chosen_] {
                shell.dialog.reset(); // it would hide a question
                shell.model.lesson.go_to_bookmark(index);
            });
        }
        ImGui::SameLine();
        const Session* session = shell.model.session();
        const Disabled disabled(session == nullptr || shows_log(*session) || session->mode() != Mode::watch);
        if (!button("Use the picture on show instead")) return false;
        Bookmark here = bookmark_of(shell.model, shell.view_state());
        bookmark.input = std::move(here.input);
        bookmark.moment = std::move(here.moment);
        return true;
    }

    std::size_t chosen_;
    std::optional<std::size_t> revealed_; // in the list
    std::string typed_into_;              // the box whose changes are one step for undo
    bool wants_focus_ = true;
    bool too_long_ = false;
};

} // namespace

Dialog bookmark_dialog(const Shell& shell) {
    const auto editor = std::make_shared<BookmarkEditor>(shell);
    return {"Bookmarks", 820, [editor](Shell& s) { return editor->draw(s); },
            [editor](Shell& s, Chord chord) { editor->key(s, chord); }};
}

} // namespace searchlight::shell
