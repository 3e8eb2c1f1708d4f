#include "app/shell/sidebar.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/own_solver/program_panel.hpp"
#include "app/ui/recorder.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

// Gives the algorithm that was picked.
std::optional<std::string_view> pick_algorithm(const char* id, const Frame& frame) {
    const auto& algorithms = frame.session.puzzle().info.algorithms;
    std::vector<std::string> labels;
    std::vector<std::string_view> summaries;
    for (const AlgorithmInfo& algorithm : algorithms) {
        labels.push_back(algorithm_label(frame, algorithm));
        summaries.push_back(algorithm.summary);
    }
    const auto chosen = static_cast<int>(&frame.algorithm_run.algorithm() - algorithms.data());
    const auto picked = dropdown(id, {labels.begin(), labels.end()}, chosen, summaries);
    return picked ? std::optional(algorithms[*picked].name) : std::nullopt;
}

void warn_if_inexact(const Frame& frame) {
    if (const std::string words = inexact_text(frame); !words.empty()) caution(words);
}

void draw_algorithms(Shell& shell, const Frame& frame) {
    const bool logged = shows_log(frame.session);
    if (logged) {
        draw_read_options(shell);
        gap();
    } else {
        heading("Algorithm");
        if (const auto name = pick_algorithm("Algorithm", frame)) {
            shell.act([&shell, name](Session& open) { shell.model.report(open.set_algorithm(*name)); });
        }
        hint(frame.algorithm_run.algorithm().summary);
        warn_if_inexact(frame);
    }

    bool compared = shell.scene.sides() > 1;
    if (checkbox(logged ? "Compare with ours" : "Compare with another", compared))
        command("Compare two algorithms").queue(shell);
    if (shell.scene.sides() < 2) return;
    const Frame second = shell.scene.frame(1);
    if (const auto name = pick_algorithm("Compared algorithm", second)) {
        shell.act([&shell, name](Session& open) {
            // Picking the first one's algorithm swaps the two.
            const std::string other = open.compared();
            shell.model.report(*name == open.algorithm() && !shows_log(open) ? open.set_algorithm(other)
                                                                             : open.set_compared(*name));
        });
    }
    warn_if_inexact(second);
}

void draw_parameter(const Frame& frame, const ParameterInfo& parameter) {
    const Task& task = frame.task;
    if (!parameter.is_text()) {
        const auto change =
            number_control(parameter.label, task.number(parameter.name), parameter.lowest, parameter.slider_highest);
        if (change) frame.set_parameter(parameter.name, change->value, change->continued);
    } else {
        ImGui::Dummy({std::max(room_across() - px(68), 1.0F), ImGui::GetFrameHeight()});
        Painter().label(last_item(), parameter.label, {theme().text, align::left});
        ImGui::SameLine();
        const auto typed = value_box(std::string(parameter.label).c_str(), printable(task.text(parameter.name)), -1);
        if (typed) frame.set_parameter(parameter.name, std::string(trim(*typed)));
    }
    tooltip(parameter.help);
}

void draw_controls(Shell& shell, const Frame& frame) {
    const PuzzleInfo& info = frame.session.puzzle().info;
    const int part = frame.task.part;
    if (const auto picked = segmented("part", {"Part 1", "Part 2"}, part - 1)) {
        shell.act([picked](Session& open) { open.set_part(*picked + 1); });
    }
    hint(info.questions[part - 1]);
    if (frame.mode == Mode::watch) draw_algorithms(shell, frame);

    if (!info.parameters.empty()) heading("Parameters");
    for (const ParameterInfo& parameter : info.parameters) {
        const std::string_view reader = parameter.algorithm;
        if (reader.empty() ||
            (frame.mode == Mode::watch && (reader == frame.session.algorithm() || reader == frame.session.compared())))
            draw_parameter(frame, parameter);
    }
    const bool changed = frame.task != frame.session.puzzle().task(part);
    if (changed) command_button(shell, "Reset the parameters", "Back to the puzzle's values", Look::plain, -1);

    heading("Layers");
    shell.scene.view().layers(frame);
}

} // namespace

// The legend stays in view: in a low window the controls scroll above it.
void Sidebar::draw(Shell& shell, Rect area) {
    const Frame frame = shell.scene.frame();
    const Legend legend = shell.scene.view().legend(frame);
    const float needed = std::min(list_height(legend, area.width() - px(24)) + px(32), area.height() * 0.5F);
    const bool all_fit = controls_height_ + needed <= area.height();
    {
        const Region region("sidebar", area.cut_top(all_fit ? controls_height_ : area.height() - needed),
                            Region::Kind::scrolling, {px(12), px(10)});
        draw_controls(shell, frame);
        controls_height_ = ImGui::GetCursorPosY() + px(10);
    }
    if (!all_fit) Painter().fill(area.cut_top(1), theme().border);
    const Region region("legend", area, Region::Kind::scrolling, {px(12), px(2)});
    if (!legend.empty()) heading("Legend");
    list_legend(legend);
}

} // namespace searchlight::shell
