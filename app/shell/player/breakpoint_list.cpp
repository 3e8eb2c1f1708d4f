#include "app/shell/player/breakpoint_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/shell/commands.hpp"
#include "app/ui/icons.hpp"

namespace searchlight::shell {

void BreakpointList::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    if (frame.run == nullptr) return;
    const SearchInfo& info = frame.run->search().info();
    const auto& breakpoints = frame.session.playback.breakpoints();
    const auto change = [&](std::vector<Breakpoint> all) {
        frame.act([all = std::move(all)](Session& open) { open.playback.set_breakpoints(all); });
    };
    {
        const Region region("new breakpoint", area.cut_left(area.width() * 0.55F));
        const auto names = quantities(info);
        const std::string example = fmt::format("{} >= 70", names[0]);
        const Typing typing = text_box("Condition", condition_, example.c_str(),
                                       std::max(1.0F, room_across() - button_width("Add") - px(6)));
        if (typing.changed) problem_.clear();
        ImGui::SameLine();
        if (button("Add", Look::primary) || typing.entered) {
            const auto parsed = parse_condition(condition_, info);
            problem_ = parsed ? "" : parsed.error().cause;
            if (parsed) {
                auto all = breakpoints;
                std::erase_if(all, [&](const Breakpoint& old) { return old.same_as(*parsed); });
                all.push_back(*parsed);
                change(std::move(all));
                condition_.clear();
            }
        }
        if (!problem_.empty()) text(problem_, theme().cut, Face::body, small_text);
        hint(fmt::format("Break on a number: {}.", fmt::join(names, ", ")));
        hint(
            fmt::format("Or {}, or select a {} and press Ctrl+B. Playing stops at each, in both "
                        "directions; B and Shift+B jump straight there.",
                        info.is_log ? "type a kind, such as @visit" : "click a line of the code",
                        frame.session.puzzle().info.place));
    }

    const Region region("breakpoints", area);
    if (breakpoints.empty()) return hint("No breakpoints yet.");
    command_icon(shell, "Previous breakpoint", icon::left, Look::plain);
    ImGui::SameLine();
    command_icon(shell, "Next breakpoint", icon::right, Look::plain);
    ImGui::SameLine();
    if (button("Remove all")) change({});
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool removed = icon_button(icon::trash, "Remove");
        ImGui::SameLine();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(4));
        bool enabled = breakpoints[index].enabled;
        if (checkbox(frame.as_written(breakpoints[index].text(frame.session.puzzle(), frame.session.places())),
                     enabled) ||
            removed) {
            auto all = breakpoints;
            all[index].enabled = enabled;
            if (removed) all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
            change(std::move(all));
        }
        ImGui::PopID();
    }
}

} // namespace searchlight::shell
