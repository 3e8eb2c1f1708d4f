#include "app/shell/own_solver/output_tab.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

constexpr float output_row_height = 18;

// A line of the log.
struct OutputLine {
    int number = 0;
    std::string_view text;
    std::int64_t step = 0; // its own, or else the last before it
    bool is_event = false;
    events::OtherLine::Kind kind = events::OtherLine::Kind::output;
};

OutputLine other_line(const events::CheckedLog& log, std::size_t index) {
    const auto& [offset, events_before, kind] = log.others[index];
    return {static_cast<int>(events_before + index + 1), log.text.line_at(offset), events_before, false, kind};
}

OutputLine any_line(const events::CheckedLog& log, std::size_t number) {
    const std::size_t others = log.others_before(number);
    if (log.others_before(number + 1) > others) return other_line(log, others);
    const std::size_t event = number - 1 - others;
    return {static_cast<int>(number), log.text.line_at(log.events[event].offset), static_cast<std::int64_t>(event + 1),
            true};
}

void paint_line(const Frame& frame, const OutputLine& line, Rect strip, float number_width) {
    constexpr std::size_t longest = 400;
    const events::CheckedLog& log = *frame.log;
    const Painter painter;
    const bool is_false = line.is_event && log.false_claim_at(line.step - 1) != nullptr;
    painter.text(strip.cut_left(number_width).point(1, 0.5F), grouped(line.number),
                 small(theme().muted, align::right, Face::mono));
    const Vec dot = strip.cut_left(px(22)).centre();
    if (is_false) {
        paint_cross(painter, dot, px(4), theme().cut);
    } else if (line.is_event) {
        painter.disc(dot, px(3), colour_of(log.kinds[log.events[line.step - 1].kind].info.role));
    }
    const auto warning = std::ranges::find(log.warnings, line.number, &Diagnostic::line);
    const bool malformed = line.kind == events::OtherLine::Kind::malformed;
    const bool ahead = line.step > frame.run->position() || line.kind == events::OtherLine::Kind::other_part;
    const TextStyle mono{is_false    ? theme().cut
                         : malformed ? theme().current
                         : ahead     ? theme().muted
                                     : theme().text,
                         align::left, px(small_text), Face::mono};
    const std::string whole = printable(line.text.substr(0, longest));
    const std::string shown = elided(whole, strip.width() * (warning != log.warnings.end() ? 0.5F : 1), mono);
    strip.cut_left(painter.text(strip.point(0, 0.5F), shown, mono).width() + px(14));
    if (warning != log.warnings.end()) {
        const TextStyle style = small(theme().current, align::left);
        painter.text(strip.point(0, 0.5F), elided(warning->cause, strip.width(), style), style);
        tooltip(as_sentence(warning->cause));
    } else if (shown != whole) {
        tooltip(whole);
    }
}

} // namespace

void OutputTab::scroll(Rect track, std::int64_t rows, std::int64_t visible) {
    const std::int64_t last_top = std::max<std::int64_t>(rows - visible, 0);
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) top_ -= std::lround(3 * ImGui::GetIO().MouseWheel);
    const Canvas bar("Output scroll bar", track);
    const float thumb = std::min(track.height(), px(28));
    const float room = std::max(track.height() - thumb, 1.0F);
    if (bar.held) top_ = std::llround((bar.mouse.y - track.min.y - thumb / 2) / room * static_cast<double>(last_top));
    top_ = std::clamp<std::int64_t>(top_, 0, last_top);
    if (last_top == 0) return;
    const float y = track.min.y + room * static_cast<float>(top_) / static_cast<float>(last_top);
    bar.fill(Rect::at({track.min.x, y}, {track.width(), thumb}).inset(px(3), 0),
             bar.hovered || bar.held ? theme().muted : theme().border, px(3));
}

void OutputTab::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    if (frame.log == nullptr) return;
    const events::CheckedLog& log = *frame.log;
    if (log.lines() == 0) return say(area, "What your program prints appears here, with its events in between.");
    const Rect track = area.cut_right(px(12)).inset(0, px(4));
    place_at(area.cut_right(px(84)).cut_top(px(30)));
    if (checkbox("Events", with_events_)) followed_ = -1;
    tooltip("Without them, only the program's other output is listed");

    const auto position = static_cast<std::size_t>(frame.run->position());
    const auto rows = static_cast<std::int64_t>(with_events_ ? log.lines() : log.others.size());
    const auto visible =
        static_cast<std::int64_t>(std::max(1.0F, (area.height() - px(8)) / std::round(px(output_row_height))));
    const std::size_t line = position >= log.events.size() ? log.lines()
                             : position == 0               ? 1
                                                           : log.line_of(position - 1);
    const auto current = static_cast<std::int64_t>(with_events_ ? line - 1 : log.others_before(line));
    if (std::exchange(visible_, visible) != visible) followed_ = -1;
    if (std::exchange(followed_, current) != current) top_ = current - visible / 2;
    scroll(track, rows, visible);
    if (rows == 0) return say(area, "It has printed nothing but events.");

    const Region region("output", area, Region::Kind::fixed, {px(10), px(4)});
    const float number_width =
        measure(grouped(static_cast<std::int64_t>(log.lines())), {.size = px(small_text), .face = Face::mono}).x;
    for (std::int64_t index = top_; index < std::min(top_ + visible, rows); ++index) {
        const OutputLine shown = with_events_ ? any_line(log, index + 1) : other_line(log, index);
        const Row strip = row(fmt::format("Output line {}", shown.number),
                              shown.is_event && shown.step == frame.run->position(), px(output_row_height));
        if (strip.clicked) frame.act([step = shown.step](Session& open) { open.playback.go_to(step); });
        paint_line(frame, shown, strip.rect, number_width);
    }
}

} // namespace searchlight::shell
