#include "app/shell/own_solver/diagnosis_panel.hpp"

#include <fmt/format.h>

#include "app/shell/own_solver/report_widgets.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

void offer_counterexample(Shell& shell, const Counterexample& counterexample) {
    if (counterexample.input.empty()) return;
    if (button("Copy the input", Look::plain, 0, icon::copy)) shell.copy(counterexample.input, "the small input");
    same_line_if_fits(button_width("Open it"));
    if (button("Open it")) {
        const OpenOptions open_options{
            .part = counterexample.part, .overrides = counterexample.overrides, .suggest = false};
        shell.later([&shell, open_options, input = counterexample.input] {
            shell.model.open(InputSource::supplied("Small input", input), open_options);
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

void draw_diagnosis(Shell& shell) {
    const Frame frame = shell.scene.frame();
    const Diagnoser& diagnoser = shell.model.diagnoser;
    const Task& task = frame.task;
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
    hint("To find the cause, put the command of your program in the box and run it, or paste its work there.");
}

void draw_review(Shell& shell) {
    const Diagnoser& diagnoser = shell.model.diagnoser;
    if (diagnoser.checking()) hint("Checking…");
    if (!diagnoser.review()) return;
    if (!*diagnoser.review()) {
        if (shell.model.box.names_program())
            return text("This looks like a command. Nothing has been run: press Run, or Ctrl+Enter.", theme().current);
        text("This is not an answer, and it cannot be read as work.", theme().cut, Face::strong);
        show_diagnostic(diagnoser.review()->error());
        return hint(as_sentence(std::string(shell.session().puzzle().info.work_help)));
    }

    const Review& review = **diagnoser.review();
    draw_findings(shell, review);
    const auto& [names, used, is_guess] = review.readings;
    if (names.size() < 2) return;
    heading("Read as");
    if (is_guess) text("This is a guess. How did you write them?", theme().current);
    if (const auto picked = dropdown("Reading", {names.begin(), names.end()}, used)) {
        shell.later([&shell, picked] { shell.model.diagnoser.check(shell.model.diagnoser.work(), picked); });
    }
}

} // namespace searchlight::shell
