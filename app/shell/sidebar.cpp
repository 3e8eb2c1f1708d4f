#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/panels.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

// Gives the algorithm that was picked.
std::optional<std::string_view> algorithm_choice(const char* id, const Stage& stage) {
    const auto& algorithms = stage.session.puzzle().info().algorithms;
    std::vector<std::string> labels;
    std::vector<std::string_view> summaries;
    for (const AlgorithmInfo& algorithm : algorithms) {
        labels.push_back(algorithm_label(algorithm));
        summaries.push_back(algorithm.summary);
    }
    const auto chosen = static_cast<int>(&stage.lane.algorithm() - algorithms.data());
    const auto picked = dropdown(id, {labels.begin(), labels.end()}, chosen, summaries);
    return picked ? std::optional(algorithms[*picked].name) : std::nullopt;
}

void warn_if_inexact(const Stage& stage) {
    if (const std::string words = inexact_text(stage); !words.empty())
        text(words, theme().current, Face::body, small_text);
}

void draw_algorithms(Shell& shell, const Stage& stage) {
    heading("Algorithm");
    if (const auto name = algorithm_choice("Algorithm", stage)) {
        shell.act([&shell, name](Session& open) { shell.model.report(open.set_algorithm(*name)); });
    }
    hint(stage.lane.algorithm().summary);
    warn_if_inexact(stage);

    bool compared = shell.scene.lanes() > 1;
    if (checkbox("Compare with another", compared)) command("Compare two algorithms").queue(shell);
    if (shell.scene.lanes() < 2) return;
    const Stage rival = shell.scene.stage(1);
    if (const auto name = algorithm_choice("Compared algorithm", rival)) {
        shell.act([&shell, name](Session& open) {
            // Picking the first one's algorithm swaps the two.
            const std::string other = open.rival();
            shell.model.report(*name == open.algorithm() ? open.set_algorithm(other) : open.set_rival(*name));
        });
    }
    warn_if_inexact(rival);
}

void draw_parameter(const Stage& stage, const ParameterInfo& parameter) {
    const Task& task = stage.session.task();
    if (!parameter.is_text()) {
        const auto change =
            number_control(parameter.label, task.number(parameter.name), parameter.lowest, parameter.slider_highest);
        if (change) stage.set_parameter(parameter.name, change->value, change->continued);
    } else {
        ImGui::Dummy({std::max(room_across() - px(68), 1.0F), ImGui::GetFrameHeight()});
        Painter().text(Vec(ImGui::GetItemRectMin()) + Vec{0, ImGui::GetFrameHeight() / 2}, parameter.label,
                       {theme().text, align::left});
        ImGui::SameLine();
        const auto typed = value_box(std::string(parameter.label).c_str(), printable(task.text(parameter.name)), -1);
        if (typed) stage.set_parameter(parameter.name, std::string(trim(*typed)));
    }
    tooltip(parameter.help);
}

} // namespace

void draw_sidebar(Shell& shell, Rect area) {
    const Region region("sidebar", area, Region::Kind::scrolling, {px(12), px(10)});
    const Stage stage = shell.scene.stage();
    const PuzzleInfo& info = stage.session.puzzle().info();
    const int part = stage.session.task().part;
    if (const auto picked = segmented("part", {"Part 1", "Part 2"}, part - 1)) {
        shell.act([picked](Session& open) { open.set_part(*picked + 1); });
    }
    hint(info.questions[part - 1]);
    if (stage.session.mode() == Mode::watch) draw_algorithms(shell, stage);

    heading("Parameters");
    for (const ParameterInfo& parameter : info.parameters) draw_parameter(stage, parameter);
    const bool changed = stage.session.task() != stage.session.puzzle().task(part);
    if (changed && button("Back to the puzzle's values", Look::plain, -1)) command("Reset the parameters").queue(shell);

    heading("Layers");
    shell.scene.view().layers(stage);
    heading("Legend");
    list_legend(shell.scene.view().legend(stage));
}

} // namespace searchlight::shell
