#include "app/shell/inspector/code_panel.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

constexpr float line_height = 16;

} // namespace

float CodePanel::whole_height(const Frame& frame) const {
    const std::size_t lines = frame.run != nullptr ? frame.run->search().info().code.size() : glow_.size();
    return std::round(px(line_height)) * static_cast<float>(lines) + px(8);
}

void CodePanel::draw(const Frame& frame, Rect area) {
    // The line is scrolled to again after anything that may have left it out of view.
    if (std::exchange(height_, area.height()) != area.height() || frame.run == nullptr) followed_ = -1;
    if (frame.run == nullptr) return;
    const bool fast = !frame.readable();
    const SearchInfo& info = frame.run->search().info();
    const int lit = frame.solved || frame.run->position() == 0 ? -1 : info.line_of(frame.run->step().kind);
    glow_.resize(info.code.size());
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
        const auto set = std::ranges::find_if(
            breakpoints, [&](const Breakpoint& other) { return frame.side == 0 && other.same_as(here); });
        const Vec gutter = line.rect.point(0, 0.5F) + Vec{px(6), 0};
        const bool breakable = !code.kinds.empty() && frame.side == 0; // breakpoints follow the first run
        if (set != breakpoints.end() || (breakable && ImGui::IsItemHovered())) {
            painter.disc(gutter, px(4.5F), fade(theme().cut, set != breakpoints.end() && set->enabled ? 1 : 0.4F));
        } else {
            painter.text(gutter + Vec{px(6), 0}, std::to_string(number + 1),
                         {fade(theme().muted, 0.7F), align::right, px(11), Face::mono});
        }
        if (breakable)
            tooltip(set == breakpoints.end() ? "Click to break on this line" : "Click to remove the breakpoint");
        if (breakable && line.clicked) frame.act([here](Session& open) { open.playback.toggle_breakpoint(here); });

        const float size = line.rect.width() > px(284) ? body_text : line.rect.width() > px(225) ? small_text : 12;
        const TextStyle mono{!code.kinds.empty() ? theme().text : theme().muted, align::left, px(size), Face::mono};
        painter.text(gutter + Vec{px(14), 0}, elided(code.text, line.rect.width() - px(18), mono), mono);
    }
    followed_ = fast ? -1 : lit;
}

} // namespace searchlight::shell
