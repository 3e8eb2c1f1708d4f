#include "app/shell/own_solver/diagnosis_panel.hpp"

#include <fmt/format.h>

#include "app/shell/commands.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/own_solver/report_widgets.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr std::size_t most_typed_work = 64 << 10; // more would make the text box slow

void offer_counterexample(Shell& shell, const Counterexample& counterexample) {
    if (counterexample.input.empty()) return;
    if (button("Copy the input", Look::plain, 0, icon::copy)) shell.copy(counterexample.input, "the small input");
    same_line_if_fits(button_width("Open it"));
    if (button("Open it")) {
        const OpenOptions open_options{
            .part = counterexample.part, .overrides = counterexample.overrides, .suggest = false};
        shell.later([&shell, open_options, input = counterexample.input] {
            shell.model.open(Source::supplied("Small input", input), open_options);
        });
    }
}

void choose_among_guesses(Shell& shell) {
    const Diagnoser& diagnoser = shell.model.diagnoser;
    std::vector<std::string> names;
    for (const Answer& guess : diagnoser.guesses()) names.push_back(printable(to_text(guess)));
    draw_lines(shell.scene.frame(), compare_guesses(diagnoser.guesses(), diagnoser.diagnoses()));
    if (const auto picked =
            dropdown("Guess", {names.begin(), names.end()}, static_cast<int>(diagnoser.chosen_guess()))) {
        shell.later([&shell, index = *picked] { shell.model.diagnoser.choose_guess(index); });
    }
}

// A click on the verdict shows all the work, and one on a finding with a picture of its own shows that.
void draw_findings(Shell& shell, const Review& review) {
    const Frame frame = shell.scene.frame();
    const bool choosable = std::ranges::any_of(std::span(review.findings).subspan(1), &Witness::has_picture);
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const std::string words = frame.spoilers.text(review.findings[index].caption);
        const bool judges = index == 0 && review.stop == Stop::none;
        const Colour colour = !judges ? theme().text : review.correct ? theme().found : theme().cut;
        const TextStyle style{colour, align::left, px(body_text), index == 0 ? Face::strong : Face::body};
        if (!choosable || (index > 0 && !review.findings[index].has_picture())) {
            text(words, colour, style.face);
            continue;
        }
        const bool chosen = shell.model.diagnoser.pointed_finding() == index;
        if (!text_row(fmt::format("Finding {}", index + 1), words, chosen, style)) continue;
        shell.act([&diagnoser = shell.model.diagnoser, index](Session& open) {
            open.select({});
            if (diagnoser.review()) diagnoser.point_at_finding(index);
        });
    }
}

} // namespace

void DiagnosisPanel::focus_once(Shell& shell) {
    if (!std::exchange(focused_, true)) shell.focus_next_box();
}

void DiagnosisPanel::diagnose(Shell& shell) {
    const Frame frame = shell.scene.frame();
    const Diagnoser& diagnoser = shell.model.diagnoser;
    const Task& task = frame.task;
    if (std::exchange(asked_, diagnoser.answer()) != diagnoser.answer()) answer_ = diagnoser.answer();
    hint(fmt::format("Type what your program gives for part {} of this input. Put ; between several guesses.",
                     task.part));
    focus_once(shell);
    const bool entered =
        text_box("Your answer", answer_, "Your answer", room_across() - button_width("Explain") - px(6)).entered;
    ImGui::SameLine();
    if (button("Explain", Look::primary) || entered)
        shell.later([&shell, answer = answer_] { shell.model.diagnoser.diagnose(answer); });
    if (frame.session.puzzle().changes_rules(task)) {
        text("The parameters on the left are not the puzzle's own; they count here too.", theme().current, Face::body,
             small_text);
    }
    gap();
    if (diagnoser.diagnosing()) hint("Trying every known mistake…");
    if (diagnoser.diagnosis() == nullptr) return;

    if (diagnoser.guesses().size() > 1) choose_among_guesses(shell);
    const Diagnosis& diagnosis = *diagnoser.diagnosis();
    const Answer& guess = diagnoser.guesses()[diagnoser.chosen_guess()];
    const Report report = report_on(diagnosis, guess, task.part);
    draw_lines(frame, report.opening);
    if (const Solution* other = frame.solution(3 - task.part);
        !diagnosis.correct && other != nullptr && other->answer == guess)
        text(fmt::format("It is the answer to part {}, though.", 3 - task.part), theme().current);
    // All the titles come first, so that none is hidden below another's lines.
    const std::size_t pointed = diagnoser.pointed();
    for (std::size_t index = 0; index < report.topics.size(); ++index) {
        if (draw_title(frame, report.topics[index], index == pointed))
            shell.later([&shell, index] { shell.model.diagnoser.point_at(index); });
    }
    if (pointed < diagnosis.mistakes.size()) {
        gap(2);
        draw_lines(frame, report.topics[pointed].lines);
        offer_counterexample(shell, diagnosis.mistakes[pointed].counterexample);
    }
    if (diagnosis.correct || diagnosis.has_strong_match()) return;
    gap();
    if (frame.session.puzzle().testing != nullptr)
        command_button(shell, "Test my solver", "Test my solver", Look::primary, -1);
    command_button(shell, "Check my work", "Check my work", Look::plain, -1);
}

void DiagnosisPanel::check(Shell& shell) {
    const Frame frame = shell.scene.frame();
    const Diagnoser& diagnoser = shell.model.diagnoser;
    const auto submit = [&](std::string work, std::optional<int> reading = {}) {
        shell.later([&shell, work = std::move(work), reading] { shell.model.diagnoser.check(work, reading); });
    };
    hint(frame.session.puzzle().info.work_help);
    if (diagnoser.work().size() <= most_typed_work && is_plain(diagnoser.work())) {
        std::string work = diagnoser.work();
        focus_once(shell);
        if (text_area("Your work", work, px(110)).changed) submit(std::move(work));
    } else {
        field("Loaded", counted(static_cast<std::int64_t>(diagnoser.work().size()), "byte"));
    }
    if (button("Paste")) submit(shell.gui.clipboard.get());
    ImGui::SameLine();
    if (button("Load…"))
        ask_for_file(shell,
                     {"Load your work", "", [&shell](const auto& path) { shell.model.diagnoser.load_work(path); }});
    ImGui::SameLine();
    if (button("Clear")) submit("");
    gap();
    if (diagnoser.checking()) hint("Checking…");
    if (!diagnoser.review()) return;
    if (!*diagnoser.review()) return show_diagnostic(diagnoser.review()->error());

    const Review& review = **diagnoser.review();
    draw_findings(shell, review);
    const auto& [names, used, is_guess] = review.readings;
    if (names.size() < 2) return;
    heading("Read as");
    if (is_guess) text("This is a guess. How did you write them?", theme().current);
    if (const auto picked = dropdown("Reading", {names.begin(), names.end()}, used)) {
        submit(diagnoser.work(), picked);
    }
}

} // namespace searchlight::shell
