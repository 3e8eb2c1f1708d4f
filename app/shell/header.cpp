#include "app/shell/header.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/dialogs.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/recorder.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

bool menu_item(std::string_view name, std::string_view keys, bool enabled, bool checked) {
    const Disabled disabled(!enabled);
    Row line = row(name, false, px(21));
    const Painter painter;
    painter.text(line.rect.cut_left(px(20)).point(0, 0.5F), checked ? icon::check : "", small(theme().accent));
    painter.take_label(line.rect, keys, small(theme().muted, align::right), px(4));
    painter.label(line.rect, name, {enabled ? theme().text : fade(theme().muted, 0.6F), align::left});
    if (line.clicked) ImGui::CloseCurrentPopup();
    return line.clicked;
}

void divider() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Vec{0, 0});
    const Rect strip = reserve(px(7));
    ImGui::PopStyleVar();
    Painter().fill(Rect::at(strip.point(0, 0.5F).rounded(), {strip.width(), 1}), theme().border);
}

void recent_items(Shell& shell) {
    if (!shell.model.settings.recent.empty()) divider();
    for (const std::string& path : shell.model.settings.recent) {
        const InputSource source = InputSource::file(path);
        ImGui::PushID(path.c_str());
        if (menu_item(source.name, {}, true, false)) shell.later([&shell, source] { shell.model.open(source); });
        tooltip(printable(path));
        ImGui::PopID();
    }
}

void bookmark_items(Shell& shell) {
    const BookmarkList& list = shell.model.lesson.bookmarks;
    if (!list.all().empty()) divider();
    for (std::size_t index = 0; index < list.all().size(); ++index) {
        const Bookmark& bookmark = list.all()[index];
        const std::string name = fmt::format("{}  {}", index + 1, bookmark.annotation.title);
        if (menu_item(name, bookmark.input.missing ? "no input" : "", true, index == list.current()))
            shell.later([&shell, index] { shell.model.lesson.go_to_bookmark(index); });
    }
}

void draw_menus(Shell& shell) {
    const bool any_open = std::ranges::any_of(menus, [](const char* menu) { return ImGui::IsPopupOpen(menu); });
    for (const char* menu : menus) {
        const bool is_open = ImGui::IsPopupOpen(menu);
        const bool clicked = button(menu, is_open ? Look::plain : Look::quiet);
        const Rect title = last_item();
        const bool slid_onto = any_open && !is_open && title.contains(ImGui::GetMousePos());
        if (clicked || slid_onto) ImGui::OpenPopup(menu);
        ImGui::SameLine(0, 0);
        if (!ImGui::IsPopupOpen(menu)) continue;
        ImGui::SetNextWindowPos(title.point(0, 1) + Vec{0, px(2)});
        ImGui::SetNextWindowSizeConstraints(
            {px(310), 0}, {px(310), std::max(1.0F, ImGui::GetIO().DisplaySize.y - title.max.y - px(6))});
        if (!ImGui::BeginPopup(menu)) continue;
        for (const Command& entry : commands()) {
            if (entry.menu != menu) continue;
            if (entry.name == "Close") recent_items(shell);
            if (entry.starts_group) divider();
            if (menu_item(entry.name, entry.keys(), entry.available(shell), entry.is_checked(shell)))
                entry.queue(shell);
        }
        if (menu == std::string_view("Teach")) bookmark_items(shell);
        end_popup();
    }
}

void draw_answer(Shell& shell, int part, Rect& area) {
    const Session& session = shell.session();
    const Solution* solution = session.mode() == Mode::play ? nullptr : shell.scene.frame().solution(part);
    const bool chosen = session.task().part == part;
    const Colour colour = solution == nullptr ? theme().muted : solution->exact ? theme().found : theme().current;
    const TextStyle style = large(colour, align::right);
    const std::string shown = elided(answer_text(shell.scene.frame(), part), px(200), style);
    const std::string name = fmt::format("Part {}", part);

    const Canvas chip(fmt::format("Answer {}", part).c_str(),
                      area.cut_right(measure(shown, style).x + measure(name).x + px(30)).inset(px(2), px(5)));
    if (chosen || chip.hovered) chip.fill(chip.area, theme().raised, px(6));
    chip.text(chip.area.point(0, 0.5F) + Vec{px(9), 0}, name, {chosen ? theme().text : theme().muted, align::left});
    chip.text(chip.area.point(1, 0.5F) - Vec{px(9), 0}, shown, style);
    const bool copyable = solution != nullptr;
    if (chip.hovered) {
        show_tooltip(
            fmt::format("{}{}\nClick to {}.", session.puzzle().info.questions[part - 1],
                        copyable && !solution->exact ? "\nThe search was too big to finish, so this is a bound." : "",
                        chosen && copyable ? "copy the answer" : "show this part"));
    }
    if (chip.clicked && !chosen) shell.act([part](Session& open) { open.set_part(part); });
    if (chip.clicked && chosen && copyable) {
        std::string plain = to_text(solution->answer);
        std::erase(plain, ',');
        shell.copy(std::move(plain), "the answer");
    }
}

// Draws the three places to be, in the middle of the window unless more room is wanted to their left. Gives that room.
Rect draw_places(Shell& shell, Rect& strip, float middle, float wanted) {
    constexpr std::array names{"Watch the search", "My solver", "Edit the input"};
    const float width = std::min(px(250), strip.width());
    const Rect left =
        strip.cut_left(std::min(std::max(middle - width / 2 - strip.min.x, wanted), strip.width() - width));
    const Session& session = shell.session();
    if (lacks_puzzle(session)) return left;
    place_at(strip.cut_left(width));
    const int chosen = is_at_own_solver(session) ? 1 : session.mode() == Mode::watch ? 0 : 2;
    if (const auto picked = segmented("places", {"Watch", "My solver", "Edit"}, chosen, width))
        command(names[*picked]).queue(shell);

    return left;
}

} // namespace

void draw_header(Shell& shell, Rect area) {
    const Region region("header", area, Region::Kind::fixed, {0, 0});
    const float middle = area.centre().x;
    area = area.inset(px(6), 0);
    place_at(area);
    draw_menus(shell);
    area.cut_left(ImGui::GetCursorScreenPos().x - area.min.x + px(14));

    const bool open = shell.model.session() != nullptr;
    if (open && !shows_own_rules(shell.session())) {
        draw_answer(shell, 2, area);
        draw_answer(shell, 1, area);
    }
    place_right(area, px(32));
    command_icon(shell, "No spoilers", icon::hidden, shell.model.settings.no_spoilers ? Look::primary : Look::quiet);
    // The places keep still while the button comes and goes, since its room is always kept.
    place_right(area, px(30));
    if (command("Stop working").available(shell)) command_icon(shell, "Stop working", icon::stop);
    if (!open) return;
    const auto count = std::ssize(shell.model.document().loaded.warnings);
    Rect left =
        draw_places(shell, area, middle, measure(shell.model.document().name, strong(0)).x + px(count > 0 ? 140 : 20));
    if (const char* doing = shell.model.loading()               ? "Loading…"
                            : shell.model.feed.working()        ? "Running…"
                            : shell.session().answers.working() ? "Solving…"
                                                                : "Working…";
        command("Stop working").available(shell) && area.width() > px(68)) {
        Painter().label(area, doing, small(theme().muted, align::right));
    }
    left.cut_right(px(8));
    if (count > 0) {
        const std::string label = left.width() > px(170) ? counted(count, "warning") : grouped(count);
        place_right(left, button_width(label, icon::warning) + px(4));
        if (button(label, Look::quiet, 0, icon::warning)) shell.show(warnings_dialog());
        tooltip("The lines that were skipped");
    }
    if (left.width() < px(40)) return; // the window's title has the name too
    Painter().take_label(left, shell.model.document().name + (shell.model.edited() ? " (edited)" : ""),
                         strong(theme().text), px(10));
    const std::string about = shell.session().input()->summary();
    if (left.width() > measure(about).x) Painter().label(left, about, {theme().muted, align::left});
}

} // namespace searchlight::shell
