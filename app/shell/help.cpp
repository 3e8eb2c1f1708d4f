#include "app/shell/help.hpp"

#include <fmt/format.h>

#include <sstream>

#include "app/gfx/assets.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/form.hpp"
#include "app/ui/imgui_compat.hpp"

namespace searchlight::shell {
namespace {

constexpr int palette_rows = 12;

void paint_shortcut(Rect line, std::string_view name, std::string_view keys, Colour colour, float size) {
    Painter().take_label(line, keys, small(theme().accent, align::right), px(6));
    Painter().label(line, name, {colour, align::left, px(size)});
}

void paint_group(Rect& column, std::string_view menu) {
    Painter().text(column.cut_top(px(26)).point(0, 0.6F), menu, small(theme().muted, align::left, Face::strong));
    const auto line = [&](std::string_view name, std::string_view keys) {
        paint_shortcut(column.cut_top(px(19)), name, keys, theme().text, small_text);
    };
    for (const Command& entry : commands()) {
        if (entry.menu == menu && entry.chord) line(entry.name, entry.keys());
    }
    if (menu != "Mouse") return;
    line("Zoom at the cursor", "Wheel");
    line("Zoom the timeline", "Wheel");
    line("Pan the timeline", "Right drag");
    line("Pan", "Drag");
    line("Select", "Click");
    line("Break on a line", "Click the code");
}

bool has_every_word(const Command& entry, const std::string& query) {
    const std::string name = lower_case(std::string(entry.menu) + ' ' + std::string(entry.name));
    std::istringstream words(lower_case(query));
    for (std::string word; words >> word;) {
        if (!name.contains(word)) return false;
    }
    return true;
}

std::string_view tour_text(const Puzzle& puzzle) {
    return gfx::asset(fmt::format("assets/tours/{}{}", puzzle.info.name, workspace_extension));
}

} // namespace

bool has_tour(const Puzzle& puzzle) { return !tour_text(puzzle).empty(); }

void open_tour(Shell& shell, const Puzzle& puzzle) {
    shell.model.lesson.open_tour(InputSource::named("Tour", std::string(tour_text(puzzle))));
}

void open_full_size(Shell& shell, const Puzzle& puzzle) {
    shell.model.generate(puzzle, {1, puzzle.info.generator.size, std::string(puzzle.info.generator.styles[0])});
}

Dialog rules_dialog(const Shell& shell) {
    const Puzzle& puzzle = shell.session().puzzle();
    const char* from = puzzle.info.origin.empty() ? "" : ": Advent of Code ";
    return {fmt::format("{}{}{}", puzzle.info.title, from, puzzle.info.origin), 560, [&puzzle](Shell& s) {
                for (const std::string_view paragraph : puzzle.info.rules) {
                    text(paragraph);
                    gap(2);
                }
                if (s.session().puzzle().changes_rules(s.session().task()))
                    hint("These are the puzzle's own numbers. The parameters are set to others.");
                if (!has_tour(puzzle)) return !lone_button("Close");
                gap();
                const bool tour = button("Take the tour");
                if (tour) s.later([&s, &puzzle] { open_tour(s, puzzle); });
                ImGui::SameLine();
                return !lone_button("Close") && !tour;
            }};
}

Dialog shortcuts_dialog() {
    return {"Shortcuts", 1000, [](Shell& /*shell*/) {
                const auto longest = std::ranges::count_if(
                    commands(), [](const Command& entry) { return entry.menu == "Search" && entry.chord; });
                Rect sheet = reserve(std::round(px(26)) + std::round(px(19)) * static_cast<float>(longest));
                const float width = (sheet.width() - px(72)) / 4;
                using Groups = std::vector<std::string_view>;
                for (const Groups& groups :
                     {Groups{"Search"}, Groups{"File", "Edit", "Mouse"}, Groups{"View"}, Groups{"Teach", "Help"}}) {
                    Rect column = sheet.cut_left(width);
                    sheet.cut_left(px(24));
                    for (const auto menu : groups) paint_group(column, menu);
                }
                return !lone_button("Close");
            }};
}

Dialog palette_dialog() {
    return {"Commands", 480, [query = std::string(), chosen = 0](Shell& shell) mutable {
                if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(0)) {
                    compat::focus_next_box();
                }
                const Typing typing = text_box("Command", query, "Type to find a command");
                std::vector<const Command*> found;
                for (const Command& entry : commands()) {
                    if (entry.available(shell) && has_every_word(entry, query)) found.push_back(&entry);
                }
                const int count = static_cast<int>(found.size());
                chosen += static_cast<int>(compat::is_down(ImGuiKey_DownArrow)) -
                          static_cast<int>(compat::is_down(ImGuiKey_UpArrow));
                chosen = typing.changed ? 0 : std::max(0, std::min(chosen, count - 1));

                const Command* picked = typing.entered && count > 0 ? found[chosen] : nullptr;
                const int first = std::max(0, chosen - palette_rows + 1);
                for (int index = first; index < first + palette_rows; ++index) {
                    const Command* entry = index < count ? found[index] : nullptr;
                    if (entry == nullptr) {
                        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::round(px(26)));
                        continue;
                    }
                    const Row line = row(entry->name, index == chosen, px(26));
                    paint_shortcut(line.rect, entry->name, entry->keys(), theme().text, body_text);
                    if (line.clicked) picked = entry;
                }
                gap();
                hint(count == 0 ? "No command matches." : "Up and Down choose, Enter runs, Esc closes.");
                if (picked != nullptr) picked->queue(shell);
                return picked == nullptr;
            }};
}

} // namespace searchlight::shell
