#include "app/shell/inspector/algorithm_table.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

using Cells = std::array<std::string, 6>;

// The name is on the left, and the figures end at these shares of the width.
void paint_cells(Rect line, const Cells& cells, Colour colour, Colour answer_colour) {
    constexpr std::array<float, 6> edges{0.25F, 0.4F, 0.57F, 0.7F, 0.85F, 1};
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const TextStyle style{column == 1 ? answer_colour : colour, column == 0 ? align::left : align::right,
                              px(small_text)};
        const float width = line.width() * (edges[column] - (column == 0 ? 0 : edges[column - 1]));
        Painter().text(line.point(column == 0 ? 0 : edges[column], 0.5F), elided(cells[column], width - px(3), style),
                       style);
    }
}

Cells cells_of(const Frame& frame, const AlgorithmTable::Row& row, bool right) {
    const std::string name(row.algorithm->name);
    if (!row.totals) return {name, "…"};
    const Totals& totals = *row.totals;
    const Stop stop = totals.solution.stop;
    const std::string over = stop == Stop::none ? "" : "≥ ";
    const Sentence frontier = secret(over + grouped(static_cast<std::int64_t>(totals.largest_frontier)));
    return {name, frame.spoilers.text(secret(totals.solution.text())),
            stop != Stop::none      ? (stop == Stop::time ? "out of time" : "out of memory")
            : totals.solution.exact ? "yes"
            : right                 ? "no, but right"
                                    : "no",
            over + grouped(totals.work), totals.work_until_best ? grouped(*totals.work_until_best) : "-",
            // The size of a stack would give away the length of a secret branch.
            frame.hides_branches() ? frontier.redacted() : frontier.full};
}

} // namespace

void draw_algorithm_table(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    const auto& rows = frame.session.algorithm_table.rows();
    if (rows.empty()) frame.act([](Session& open) { open.algorithm_table.fill(open.question(), open.budget()); });
    const Region region("algorithm table", area, Region::Kind::scrolling, {px(12), px(4)});
    const bool wide = area.width() > px(700);
    const Rect head = row("Algorithm table head", false, px(19)).rect;
    const std::string_view unit = frame.session.puzzle().info.work_unit;
    tooltip(fmt::format("Work is {}. The frontier is the queue, the stack or the beam.", unit));
    paint_cells(head,
                {"Algorithm", "Answer", "Exact", "Work", wide ? "Work until best" : "Until best",
                 wide ? "Largest frontier" : "Frontier"},
                theme().muted, theme().muted);
    for (const AlgorithmTable::Row& entry : rows) {
        const std::string_view name = entry.algorithm->name;
        const Row line = row(fmt::format("Totals of {}", name),
                             name == frame.session.algorithm() || name == frame.session.compared(), px(19));
        tooltip(fmt::format("{}. Click to watch it.", entry.algorithm->summary));
        const bool known = entry.totals && frame.solution() != nullptr && frame.solution()->exact;
        const bool right = known && entry.totals->solution.answer == frame.solution()->answer;
        paint_cells(line.rect, cells_of(frame, entry, right), theme().text,
                    !known  ? theme().text
                    : right ? theme().found
                            : theme().cut);
        if (line.clicked) shell.act([&shell, name](Session& open) { shell.model.report(open.set_algorithm(name)); });
    }
    hint(fmt::format("Work is {}.", unit));
}

} // namespace searchlight::shell
