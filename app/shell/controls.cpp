#include "app/shell/controls.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/form.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/recorder.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

// Gives the algorithm that was picked.
std::optional<std::string_view> pick_algorithm(const char* id, const Frame& frame, float width) {
    const auto& algorithms = frame.session.puzzle().info.algorithms;
    std::vector<std::string> labels;
    std::vector<std::string_view> summaries;
    for (const AlgorithmInfo& algorithm : algorithms) {
        labels.push_back(algorithm_label(frame, algorithm));
        summaries.push_back(algorithm.summary);
    }
    const auto chosen = static_cast<int>(&frame.algorithm_run.algorithm() - algorithms.data());
    const auto picked = dropdown(id, {labels.begin(), labels.end()}, chosen, summaries, width);
    return picked ? std::optional(algorithms[*picked].name) : std::nullopt;
}

void warn_if_inexact(const Frame& frame) {
    if (const std::string words = inexact_text(frame); !words.empty()) caution(words);
}

void draw_compared(Shell& shell) {
    const Frame second = shell.scene.frame(1);
    form_label("Beside it");
    if (const auto name = pick_algorithm("Compared algorithm", second, -1)) {
        shell.act([&shell, name](Session& open) {
            // Picking the first one's algorithm swaps the two.
            const std::string other = open.compared();
            shell.model.report(*name == open.algorithm() && !shows_log(open) ? open.set_algorithm(other)
                                                                             : open.set_compared(*name));
        });
    }
    warn_if_inexact(second);
}

void draw_algorithm(Shell& shell, const Frame& frame) {
    const bool compared = shell.scene.sides() > 1;
    ImGui::SameLine();
    if (shows_log(frame.session)) {
        if (button("Compare with ours", compared ? Look::primary : Look::plain, -1, icon::compare))
            command("Compare two algorithms").queue(shell);
    } else {
        if (const auto name = pick_algorithm("Algorithm", frame, std::max(1.0F, room_across() - icon_slot() - px(4))))
            shell.act([&shell, name](Session& open) { shell.model.report(open.set_algorithm(*name)); });
        ImGui::SameLine();
        command_icon(shell, "Compare two algorithms", icon::compare, compared ? Look::primary : Look::plain);
        hint(fmt::format("{}. {}.", frame.session.puzzle().info.questions[frame.task.part - 1],
                         frame.algorithm_run.algorithm().summary));
        warn_if_inexact(frame);
    }
    if (compared) draw_compared(shell);
}

void draw_parameter(const Frame& frame, const ParameterInfo& parameter) {
    const Task& task = frame.task;
    if (!parameter.is_text()) {
        const auto change =
            number_control(parameter.label, task.number(parameter.name), parameter.lowest, parameter.slider_highest);
        if (change) frame.set_parameter(parameter.name, change->value, change->continued);
    } else {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, Vec{px(8), px(3)}); // as in a number's box
        ImGui::Dummy({std::max(room_across() - px(68), 1.0F), ImGui::GetFrameHeight()});
        Painter().label(last_item(), parameter.label, {theme().text, align::left});
        ImGui::SameLine();
        const auto typed = value_box(std::string(parameter.label).c_str(), printable(task.text(parameter.name)), -1);
        ImGui::PopStyleVar();
        if (typed) frame.set_parameter(parameter.name, std::string(trim(*typed)));
    }
    tooltip(parameter.help);
}

void draw_parameters(const Frame& frame) {
    std::vector<const ParameterInfo*> shown;
    float widest = 0;
    for (const ParameterInfo& parameter : frame.session.puzzle().info.parameters) {
        const std::string_view reader = parameter.algorithm;
        if (!reader.empty() &&
            (frame.mode != Mode::watch || (reader != frame.session.algorithm() && reader != frame.session.compared())))
            continue;
        shown.push_back(&parameter);
        widest = std::max(widest, measure(parameter.label).x + px(64));
    }
    const float between = px(10);
    const auto across = std::min(
        shown.size(), static_cast<std::size_t>(std::max(1.0F, (room_across() + between) / (widest + between))));
    Rect line;
    float width = 0;
    for (std::size_t index = 0; index < shown.size(); ++index) {
        if (index % across == 0) {
            line = reserve(px(40));
            width = (line.width() + between) / static_cast<float>(across) - between;
        }
        const Vec after = ImGui::GetCursorScreenPos();
        {
            const Region cell(std::string(shown[index]->name).c_str(), line.cut_left(width), Region::Kind::fixed,
                              {0, 0});
            draw_parameter(frame, *shown[index]);
        }
        line.cut_left(between);
        ImGui::SetCursorScreenPos(after);
    }
}

} // namespace

void draw_controls(Shell& shell) {
    const Frame frame = shell.scene.frame();
    const int part = frame.task.part;
    if (const auto picked = segmented("part", {"Part 1", "Part 2"}, part - 1, 0))
        shell.act([picked](Session& open) { open.set_part(*picked + 1); });
    if (frame.mode == Mode::watch) {
        draw_algorithm(shell, frame);
    } else {
        ImGui::SameLine();
        Painter().label(reserve(ImGui::GetFrameHeight()), frame.session.puzzle().info.questions[part - 1],
                        small(theme().muted));
    }
    draw_parameters(frame);
    if (frame.task == frame.session.puzzle().task(part)) return;
    const Row reset = row("Back to the puzzle's values", false, px(18));
    if (reset.clicked) command("Reset the parameters").queue(shell);
    Painter().label(reset.rect, fmt::format("{}  Back to the puzzle's values", icon::undo), small(theme().accent));
}

} // namespace searchlight::shell
