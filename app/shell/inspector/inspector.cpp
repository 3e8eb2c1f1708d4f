#include "app/shell/inspector/inspector.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "app/shell/commands.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr float compared_state_height = 96;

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
    if (most > 0 && inspection.size > entries.size()) {
        hint(fmt::format("and {} more", grouped(static_cast<std::int64_t>(inspection.size - entries.size()))));
    }
}

void draw_selection(Shell& shell) {
    const Frame frame = shell.scene.frame();
    shell.scene.view().selection(frame);
    const Selection& selection = frame.selection;
    if (selection.empty()) return;
    command_button(shell, "Go to the step that found it", "Step that found it", Look::plain, 0, icon::search);
    if (shell.model.feed.can_show_branch()) {
        same_line_if_fits(button_width("Only this way"));
        command_button(shell, "Only the way to the selection", "Only this way");
    }
    if (selection.place == nowhere) return;
    const bool set = std::ranges::any_of(frame.session.playback.breakpoints(), [&](const Breakpoint& breakpoint) {
        return breakpoint.same_as(Breakpoint::at_place(selection.place));
    });
    const char* label = set ? "Don't break" : "Break here";
    same_line_if_fits(button_width(label));
    if (button(label)) command("Break at the selection").queue(shell);
    tooltip(fmt::format("Stop playing at each step on this {} (Ctrl+B)", frame.session.puzzle().info.place));
}

// A selection in a log takes the room of the source.
bool may_show_source(Shell& shell) {
    return shell.scene.sides() == 1 && (shell.scene.frame().states() == nullptr || shell.session().selection().empty());
}

// The solved picture has a selection to describe, and a step has its state.
void draw_state(Shell& shell, std::size_t side) {
    const Frame frame = shell.scene.frame(side);
    if (side == 0 && (frame.solved || !frame.algorithm_run.is_recording()) &&
        (!frame.selection.empty() ||
         ((frame.solved || (frame.algorithm_run.finished() && frame.log == nullptr)) && !frame.is_compared()))) {
        draw_selection(shell);
        if (frame.solved) return;
        gap();
    }
    const Inspection inspection = inspect(frame);
    // Two algorithms differ above all in what they keep, and each has only a few lines.
    if (frame.is_compared()) draw_container(frame, inspection, 0);
    draw_fields(frame, inspection);
    if (!frame.solved && !frame.is_compared()) draw_container(frame, inspection, Inspection::most_entries);
}

Region region_for(const char* name, std::size_t side, Rect area) {
    return {fmt::format("{} {}", name, side + 1).c_str(), area, Region::Kind::scrolling, {px(10), px(6)}};
}

} // namespace

bool Inspector::has_content(const Frame& frame) {
    if (!frame.algorithm_run.is_log() || frame.algorithm_run.is_recording() || frame.is_compared() ||
        !frame.selection.empty())
        return true;
    const Inspection inspection = inspect(frame);
    return !inspection.fields.empty() || !inspection.container.empty();
}

float Inspector::wanted_height(Shell& shell) {
    if (may_show_source(shell) && source_.follow(shell.scene.frame(), shell.model.walk) != nullptr) return px(300);
    float code = 0;
    for (std::size_t side = 0; side < shell.scene.sides(); ++side) {
        const Frame frame = shell.scene.frame(side);
        code = std::max(code, frame.algorithm_run.is_log() ? px(110) : code_[side].whole_height(frame) + px(6));
    }
    return shell.scene.sides() > 1      ? code + px(compared_state_height)
           : shows_log(shell.session()) ? code
                                        : std::max(code, px(200));
}

void Inspector::draw_code(Shell& shell, std::size_t side, Rect area) {
    const Region region = region_for("Code", side, area);
    code_[side].draw(shell.scene.frame(side), area);
}

void Inspector::draw_source(const Frame& frame, const SourceFile& file, Rect area) {
    const std::string name = printable(std::filesystem::path(file.name).filename().string());
    Painter().label(area.cut_top(px(22)).inset(px(10), 0), fmt::format("{}  {}", icon::file, name),
                    small(theme().muted));
    const Region region("Source", area, Region::Kind::scrolling, {px(8), 0});
    source_.draw(frame, file, area);
}

void Inspector::draw(Shell& shell, Rect area) {
    const std::size_t sides = shell.scene.sides();
    if (const SourceFile* file =
            may_show_source(shell) ? source_.follow(shell.scene.frame(), shell.model.walk) : nullptr) {
        draw_source(shell.scene.frame(), *file,
                    area.cut_top(area.height() - std::clamp(area.height() * 0.3F, px(50), px(220))));
        Painter().fill(area.cut_top(1), theme().border);
    }
    for (std::size_t side = 0; side < sides; ++side) {
        Rect own = area.cut_left(area.width() / static_cast<float>(sides - side));
        if (side > 0) Painter().fill(own.cut_left(1), theme().border);
        if (!shell.scene.frame(side).algorithm_run.is_log()) {
            draw_code(shell, side,
                      sides > 1 ? own.cut_top(own.height() - px(compared_state_height))
                                : own.cut_left(std::clamp(own.width() - px(210), px(250), px(320))));
            Painter().fill(sides > 1 ? own.cut_top(1) : own.cut_left(1), theme().border);
        }
        if (own.empty()) continue;
        const Region state = region_for("State", side, own);
        // A narrow panel takes smaller type, so that a name and its value stay on one line.
        const Rescaled smaller(own.width() < px(260) ? small_text / body_text : 1);
        draw_state(shell, side);
    }
}

} // namespace searchlight::shell
