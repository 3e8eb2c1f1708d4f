#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/panels.hpp"
#include "app/ui/icons.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr std::array<const char*, 3> section_names{"Code", "State", "Selection"};
constexpr float title_height = 28;
constexpr float line_height = 17;

void section_title(const char* name, Rect strip, bool& open, bool ruled) {
    const Canvas title(name, strip);
    if (title.clicked) open = !open;
    if (ruled) title.fill(Rect::at(strip.min, {strip.width(), 1}), theme().border);
    const Colour ink = title.hovered ? theme().text : theme().muted;
    title.text(strip.point(0, 0.55F) + Vec{px(12), 0}, name, {ink, align::left, px(small_text), Face::strong});
    title.text(strip.point(1, 0.55F) - Vec{px(12), 0}, open ? icon::down : icon::left, {ink, align::right, px(11)});
}

void draw_state(const Frame& frame) {
    if (frame.run == nullptr) return;
    const Inspection inspection = frame.run->search().inspect(frame.run->state());
    for (const auto& entry : inspection.fields) field(entry.name, frame.spoilers.text(entry.value));
    if (inspection.container.empty()) return;
    field(inspection.container, grouped(static_cast<std::int64_t>(inspection.size)), theme().frontier);
    if (frame.spoilers.hidden() && frame.solved) return;
    const TextStyle mono{theme().text, align::left, px(small_text), Face::mono};
    for (const Sentence& entry : inspection.entries) {
        Rect line = reserve(px(11)).inset(0, -px(3));
        Painter().fill(line.cut_left(px(2)), theme().frontier);
        line.cut_left(px(8));
        Painter().text(line.point(0, 0.5F), elided(frame.spoilers.text(entry), line.width(), mono), mono);
    }
    if (inspection.size > inspection.entries.size()) {
        hint(fmt::format("and {} more",
                         grouped(static_cast<std::int64_t>(inspection.size - inspection.entries.size()))));
    }
}

void draw_selection(Shell& shell, const Frame& frame) {
    shell.scene.view().selection(frame);
    const Selection& selection = frame.selection;
    if (selection.empty()) return;
    if (button("Step that found it", Look::plain, 0, icon::search))
        command("Go to the step that found it").queue(shell);
    tooltip("Go to the step that found it (G)");
    if (selection.place == nowhere) return;
    const bool set = std::ranges::any_of(frame.session.playback.breakpoints(), [&](const Breakpoint& breakpoint) {
        return breakpoint.same_as(Breakpoint::at_place(selection.place));
    });
    const char* label = set ? "Don't break" : "Break here";
    same_line_if_fits(button_width(label));
    if (button(label)) command("Break at the selection").queue(shell);
    tooltip(fmt::format("Stop playing at each step on this {} (Ctrl+B)", frame.session.puzzle().info.place));
}

} // namespace

void Inspector::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    if (frame.run != nullptr) glow_.resize(frame.run->search().info().code.size());
    float room = std::max(0.0F, area.height() - 3 * std::round(px(title_height)));
    const auto others = static_cast<float>(static_cast<int>(open_[1]) + static_cast<int>(open_[2]));
    const float whole_code = std::round(px(line_height)) * static_cast<float>(glow_.size()) + px(8);
    const float code = open_[0] ? std::min(whole_code, std::max(room * 0.4F, room - px(150) * others)) : 0;
    room -= code;
    const float state_share = !open_[1] ? 0 : !open_[2] ? 1 : frame.selection.empty() ? 0.6F : 0.45F;
    const std::array heights{code, room * state_share, open_[2] ? room * (1 - state_share) : 0};

    for (std::size_t section = 0; section < section_names.size(); ++section) {
        section_title(section_names[section], area.cut_top(px(title_height)), open_[section], section > 0);
        const Rect body = area.cut_top(heights[section]);
        if (body.empty()) continue;
        const Region region(fmt::format("{} panel", section_names[section]).c_str(), body, Region::Kind::scrolling,
                            {px(12), px(2)});
        if (section == 0) draw_code(shell, frame, body);
        if (section == 1) draw_state(frame);
        if (section == 2) draw_selection(shell, frame);
    }
}

void Inspector::draw_code(Shell& shell, const Frame& frame, Rect area) {
    // The line is scrolled to again after anything that may have left it out of view.
    if (std::exchange(code_height_, area.height()) != area.height() || frame.run == nullptr) followed_ = -1;
    if (frame.run == nullptr) return;
    const bool fast = frame.rate > 8;
    const SearchInfo& info = frame.run->search().info();
    const int lit = frame.solved || frame.run->position() == 0 ? -1 : info.line_of(frame.run->step().kind);
    const Painter painter;
    for (int number = 0; number < std::ssize(info.code); ++number) {
        const CodeLine& code = info.code[number];
        const Row line = row(fmt::format("Line {}", number + 1), false, px(line_height));
        // At speed a line glows by how often it runs, since lighting one each frame would flash.
        const float target = number == lit ? 1 : 0;
        glow_[number] = fast ? std::lerp(glow_[number], target, std::min(1.0F, 2 * ImGui::GetIO().DeltaTime)) : target;
        painter.fill(line.rect.inset(-px(5), 0), fade(theme().current, 0.24F * glow_[number]), px(4));
        if (number == lit && lit != followed_ && !fast && !area.inset(0, px(8)).contains(line.rect.centre())) {
            ImGui::SetScrollHereY();
        }

        const Breakpoint here = Breakpoint::at_line(number);
        const auto& breakpoints = frame.session.playback.breakpoints();
        const auto set =
            std::ranges::find_if(breakpoints, [&](const Breakpoint& other) { return other.same_as(here); });
        const Vec gutter = line.rect.point(0, 0.5F) + Vec{px(6), 0};
        const bool breakable = !code.kinds.empty();
        if (set != breakpoints.end() || (breakable && ImGui::IsItemHovered())) {
            painter.disc(gutter, px(4.5F), fade(theme().cut, set != breakpoints.end() && set->enabled ? 1 : 0.4F));
        } else {
            painter.text(gutter + Vec{px(6), 0}, std::to_string(number + 1),
                         {fade(theme().muted, 0.7F), align::right, px(11), Face::mono});
        }
        if (breakable)
            tooltip(set == breakpoints.end() ? "Click to break on this line" : "Click to remove the breakpoint");
        if (breakable && line.clicked) shell.act([here](Session& open) { open.playback.toggle_breakpoint(here); });

        const float size = line.rect.width() > px(284) ? body_text : small_text;
        const TextStyle mono{breakable ? theme().text : theme().muted, align::left, px(size), Face::mono};
        painter.text(gutter + Vec{px(14), 0}, elided(code.text, line.rect.width() - px(18), mono), mono);
    }
    followed_ = fast ? -1 : lit;
}

} // namespace searchlight::shell
