#include "app/shell/inspector/inspector.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/ui/icons.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr std::array<const char*, 3> section_names{"Code", "State", "Selection"};
constexpr float title_height = 28;

void section_title(const char* name, Rect strip, bool& open, bool ruled) {
    const Canvas title(name, strip);
    if (title.clicked) open = !open;
    if (ruled) title.fill(Rect::at(strip.min, {strip.width(), 1}), theme().border);
    const Colour ink = title.hovered ? theme().text : theme().muted;
    title.text(strip.point(0, 0.55F) + Vec{px(12), 0}, name, small(ink, align::left, Face::strong));
    title.text(strip.point(1, 0.55F) - Vec{px(12), 0}, open ? icon::down : icon::left, {ink, align::right, px(11)});
}

Inspection inspect(const Frame& frame) {
    return frame.run != nullptr ? frame.spoilers.inspect(*frame.run) : Inspection();
}

// An algorithm beside a log names its cells as the log does.
std::string state_text(const Frame& frame, const Sentence& value) {
    return frame.log != nullptr ? frame.spoilers.text(value) : frame.as_written(frame.spoilers.text(value));
}

void draw_fields(const Frame& frame, const Inspection& inspection) {
    for (const auto& entry : inspection.fields) field(entry.name, state_text(frame, entry.value));
}

void draw_container(const Frame& frame, const Inspection& inspection, std::size_t most) {
    if (inspection.container.empty()) return;
    field(inspection.container, grouped(static_cast<std::int64_t>(inspection.size)), theme().frontier);
    const auto entries = std::span(inspection.entries).first(std::min(most, inspection.entries.size()));
    for (const Sentence& entry : entries) {
        Rect line = reserve(px(11)).inset(0, -px(3));
        Painter().fill(line.cut_left(px(2)), theme().frontier);
        line.cut_left(px(8));
        Painter().label(line, state_text(frame, entry), small(theme().text, align::left, Face::mono));
    }
    if (inspection.size > entries.size()) {
        hint(fmt::format("and {} more", grouped(static_cast<std::int64_t>(inspection.size - entries.size()))));
    }
}

} // namespace

void Inspector::draw_selection(Shell& shell) {
    const Frame frame = shell.scene.frame();
    shell.scene.view().selection(frame);
    const Selection& selection = frame.selection;
    if (selection.empty()) return;
    command_button(shell, "Go to the step that found it", "Step that found it", Look::plain, 0, icon::search);
    if (selection.place == nowhere) return;
    const bool set = std::ranges::any_of(frame.session.playback.breakpoints(), [&](const Breakpoint& breakpoint) {
        return breakpoint.same_as(Breakpoint::at_place(selection.place));
    });
    const char* label = set ? "Don't break" : "Break here";
    same_line_if_fits(button_width(label));
    if (button(label)) command("Break at the selection").queue(shell);
    tooltip(fmt::format("Stop playing at each step on this {} (Ctrl+B)", frame.session.puzzle().info.place));
}

void Inspector::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    float room = std::max(0.0F, area.height() - 3 * std::round(px(title_height)));
    const auto others = static_cast<float>(static_cast<int>(open_[1]) + static_cast<int>(open_[2]));
    const bool logged = shows_log(frame.session);
    const float wanted = logged ? program_height_ : code_[0].whole_height(frame);
    const float code = open_[0] ? std::min(wanted, std::max(room * 0.4F, room - px(logged ? 64 : 150) * others)) : 0;
    room -= code;
    const float state_share = !open_[1] ? 0 : !open_[2] ? 1 : frame.selection.empty() ? 0.6F : 0.45F;
    const std::array heights{code, room * state_share, open_[2] ? room * (1 - state_share) : 0};

    for (std::size_t section = 0; section < section_names.size(); ++section) {
        section_title(logged && section == 0 ? "Your program" : section_names[section], area.cut_top(px(title_height)),
                      open_[section], section > 0);
        const Rect body = area.cut_top(heights[section]);
        if (body.empty()) continue;
        const Region region(fmt::format("{} panel", section_names[section]).c_str(), body, Region::Kind::scrolling,
                            {px(12), px(2)});
        if (section == 0 && !logged) code_[0].draw(frame, body);
        if (section == 0 && logged) {
            program_.draw(shell);
            program_height_ = ImGui::GetCursorPosY() + px(6);
        }
        if (section == 1) {
            const Inspection inspection = inspect(frame);
            draw_fields(frame, inspection);
            draw_container(frame, inspection, Inspection::most_entries);
        }
        if (section == 2) draw_selection(shell);
    }
}

void Inspector::draw_both(Shell& shell, Rect area) {
    for (std::size_t side = 0; side < shell.scene.sides(); ++side) {
        const Frame frame = shell.scene.frame(side);
        Rect half{area.point(0.5F * static_cast<float>(side), 0).rounded(),
                  area.point(0.5F * static_cast<float>(side + 1), 1).rounded()};
        if (side > 0) Painter().fill(half.cut_left(1), theme().border);
        const auto region = [&](const char* name, Rect rect) {
            return Region(fmt::format("{} {}", name, side + 1).c_str(), rect, Region::Kind::scrolling, {px(10), px(4)});
        };
        const bool three_columns = half.width() > px(760);
        {
            const Rect rect = half.cut_left(three_columns ? px(270) : std::min(half.width() * 0.58F, px(290)));
            const Region code = region("Code", rect);
            frame.algorithm_run.is_log() ? program_.draw(shell) : code_[side].draw(frame, rect);
        }
        const Inspection inspection = inspect(frame);
        if (three_columns) {
            const Region fields = region("State", half.cut_right(half.width() / 2));
            draw_fields(frame, inspection);
        }
        const Region container = region("Container", half);
        draw_container(frame, inspection, three_columns ? Inspection::most_entries : 4);
        if (!three_columns) draw_fields(frame, inspection);
    }
}

} // namespace searchlight::shell
