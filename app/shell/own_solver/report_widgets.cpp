#include "app/shell/own_solver/report_widgets.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

#include "solvers/text/text.hpp"

namespace searchlight::shell {
namespace {

// The lines of an input are cut short, since a map that wraps would be unreadable.
void draw_listing(std::string_view input) {
    std::string lines;
    for (const std::string_view line : split(without_line_end(input), '\n'))
        lines += elided(line, room_across() - px(14), small(0, align::left, Face::mono)) + '\n';
    draw_output(lines);
}

} // namespace

void draw_lines(const Frame& frame, const ReportLines& lines) {
    for (const auto& [tone, sentence] : lines) {
        const std::string words = frame.spoilers.text(sentence);
        if (tone == Tone::plain) text(words);
        if (tone == Tone::right) text(words, theme().found, Face::strong);
        if (tone == Tone::wrong) text(words, theme().cut, Face::strong);
        if (tone == Tone::unsure) text(words, theme().current, Face::strong);
        if (tone == Tone::heading) heading(words);
        if (tone == Tone::quote) draw_output(words);
        if (tone == Tone::input) draw_listing(words);
    }
}

bool draw_title(const Frame& frame, const Report::Topic& topic, bool chosen) {
    const std::string title = frame.spoilers.text(topic.title);
    return text_row(title, title, chosen, strong(theme().text));
}

bool text_row(std::string_view name, std::string_view words, bool chosen, TextStyle style) {
    style = style.wrapped(room_across() - px(12));
    const Row line = row(name, chosen, measure(words, style).y + px(10));
    Painter().text(line.rect.point(0, 0.5F), words, style);
    return line.clicked;
}

void draw_output(std::string_view lines) {
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    const TextStyle mono = small(theme().text, align::top_left, Face::mono).wrapped(room_across() - px(14));
    const Rect box = reserve(measure(lines, mono).y + px(12));
    Painter().fill(box, theme().canvas, px(5));
    Painter().text(box.min + Vec{px(7), px(6)}, lines, mono);
}

void show_diagnostic(const Diagnostic& diagnostic) {
    const std::string place =
        diagnostic.line > 0 ? fmt::format("Line {}, column {}: ", grouped(diagnostic.line), diagnostic.column) : "";
    text(capitalised(place + diagnostic.cause));
    if (diagnostic.excerpt.empty()) return;

    const Rect box = reserve(px(40));
    const Painter painter;
    painter.fill(box, theme().canvas, px(5));
    const Clip clip(box.inset(px(4), 0));
    const TextStyle mono{.face = Face::mono};
    const float advance = measure("#", mono).x;
    const float caret = advance * static_cast<float>(diagnostic.caret);
    const Vec start = box.min + Vec{px(10) - std::max(0.0F, caret - box.width() * 0.7F), px(7)};
    painter.fill(Rect::at(start + Vec{caret, 0}, {advance, px(body_text)}), fade(theme().cut, 0.4F));
    painter.text(start, diagnostic.excerpt, mono);
    painter.arrowhead(start + Vec{caret + advance / 2, px(19)}, {0, -1}, px(8), theme().cut);
}

} // namespace searchlight::shell
