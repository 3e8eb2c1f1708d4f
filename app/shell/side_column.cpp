#include "app/shell/side_column.hpp"

#include "app/shell/commands.hpp"
#include "app/shell/controls.hpp"
#include "app/shell/lesson/lesson_cards.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/recorder.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

bool is_editing(const Session& session) { return session.mode() == Mode::edit || session.mode() == Mode::play; }

// A test and its recording are about one part and its parameters, and a program's own search is about neither.
// The controls would only take their room.
bool needs_room(const Shell& shell) {
    const ProgramTest& test = shell.model.test;
    return test.working() || (shows_own_rules(shell.session()) && shell.session().compared().empty()) ||
           walks_source(shell.session()) || (shell.session().mode() == Mode::test && test.shows_failing_input());
}

void draw_editing(Shell& shell) {
    const Mode mode = shell.session().mode();
    const float width = std::max(1.0F, room_across() - 2 * icon_slot() - px(8));
    if (!shell.scene.view().traits.playable_by_hand) {
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        Painter().label(last_item(), "Change the input", large(theme().text));
    } else if (const auto picked =
                   segmented("editing", {"Change the input", "Play by hand"}, mode == Mode::play ? 1 : 0, width)) {
        command(*picked == 1 ? "Play by hand" : "Edit the input").queue(shell);
    }
    for (const auto& [name, glyph] : {std::pair{"Undo", icon::undo}, {"Redo", icon::redo}}) {
        ImGui::SameLine();
        command_icon(shell, name, glyph, Look::plain);
    }
    shell.scene.view().tools(shell.scene.frame());
    if (mode == Mode::edit)
        command_button(shell, "Save input as…", "Save as…", shell.model.edited() ? Look::primary : Look::plain, -1);
}

bool has_head(const Shell& shell) {
    const Lesson& lesson = shell.model.lesson;
    return shell.panels.is_open(Panel::controls) || lesson.shown_bookmark() != nullptr || lesson.prediction.on() ||
           is_at_own_solver(shell.session()) || is_editing(shell.session());
}

} // namespace

std::optional<Vec> splitter(const char* name, Rect line) {
    const bool upright = line.height() > line.width();
    const Canvas grip(name, upright ? line.inset(-px(3), 0) : line.inset(0, -px(3)));
    grip.fill(line, grip.hovered || grip.held ? theme().accent : theme().border);
    if (grip.hovered || grip.held)
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    return grip.dragging ? std::optional(grip.mouse) : std::nullopt;
}

bool SideColumn::has_content(const Shell& shell) {
    return has_head(shell) || shell.panels.is_open(Panel::code) || shell.panels.is_open(Panel::tabs);
}

void SideColumn::draw_head(Shell& shell, Rect area) {
    // It scrolls only if it must. A scroll bar that came for one frame would wrap its text, and shake all that is
    // below.
    const Region region("side column", area,
                        head_height_ > area.height() + 1 ? Region::Kind::scrolling : Region::Kind::fixed,
                        {px(12), px(10)});
    draw_note_card(shell);
    draw_prediction_card(shell);
    // The controls come first, so that they keep their place above a report of any length.
    if (shell.panels.is_open(Panel::controls) && !needs_room(shell)) draw_controls(shell);
    if (is_at_own_solver(shell.session())) solver_.draw(shell);
    if (is_editing(shell.session())) draw_editing(shell);
    const float height = ImGui::GetCursorPosY() + px(10);
    shell.wants_frame |= std::exchange(head_height_, height) != height;
}

void SideColumn::draw(Shell& shell, Rect area, Rect picture) {
    const Frame frame = shell.scene.frame();
    const Rect whole = area;
    const bool testing = frame.mode == Mode::test && shell.model.test.working();
    const std::vector<Tab> tabs =
        shell.panels.is_open(Panel::tabs) && !testing ? tabs_.on_offer(shell, frame, picture) : std::vector<Tab>();
    const bool inspects =
        shell.panels.is_open(Panel::code) && frame.mode == Mode::watch && Inspector::has_content(frame);

    // The head gets what it needs, then the code, and the tabs the rest. Each of the last two has a least height.
    const float share = std::clamp(static_cast<float>(shell.model.settings.tabs_share), 0.15F, 0.7F);
    float room = area.height() * (tabs.empty() ? 1 : 1 - share);
    if (has_head(shell)) {
        const float most =
            walks_source(frame.session) ? room * 0.36F : room - (inspects ? std::min(px(84), room / 3) : 0);
        const Rect head = area.cut_top(inspects || !tabs.empty() ? std::min(head_height_, most) : room);
        draw_head(shell, head);
        room -= head.height();
    }
    if (inspects) {
        Painter().fill(area.cut_top(1), theme().border);
        inspector_.draw(shell, area.cut_top(tabs.empty() ? room : std::min(room, inspector_.wanted_height(shell))));
    }
    if (tabs.empty()) return;
    const Rect line = area.cut_top(1);
    // With no code above them, the tabs keep a shape that suits a chart.
    Tabs::draw(shell, tabs, inspects ? area : Rect(area).cut_top(std::max(px(420), whole.height() * share)));
    if (const auto to = splitter("Tabs splitter", line))
        shell.model.settings.tabs_share = std::clamp((whole.max.y - to->y) / whole.height(), 0.15F, 0.7F);
}

} // namespace searchlight::shell
