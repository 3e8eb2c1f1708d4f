#include "app/shell/own_solver/test_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "app/shell/own_solver/report_widgets.hpp"
#include "app/shell/own_solver/test_preview.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/encoding.hpp"

#include "solvers/text/text.hpp"

namespace searchlight::shell {
namespace {

// Gives whether Enter was pressed in it.
bool option_box(const char* label, std::string& value, const char* placeholder) {
    hint(label);
    return text_box(label, value, placeholder).entered;
}

// Quoted output is set apart from the sentences round it.
void draw_refusal(std::string_view cause) {
    headline("It cannot be tested yet.", theme().cut);
    constexpr std::string_view indent = "    ";
    std::string quoted;
    for (const std::string_view line : split(cause, '\n')) {
        if (line.starts_with(indent)) {
            quoted.append(line.substr(indent.size())).append("\n");
            continue;
        }
        if (!quoted.empty()) draw_output(std::exchange(quoted, {}));
        text(capitalised(std::string(line)));
    }
    if (!quoted.empty()) draw_output(quoted);
}

std::string as_test_case(const TestFailure& failure) {
    const Answer& right = failure.right;
    return fmt::format(
        "{}\nPart {} is {}\n", failure.question.input->text(), failure.question.task.part,
        std::holds_alternative<std::int64_t>(right) ? std::to_string(std::get<std::int64_t>(right)) : to_text(right));
}

void offer_failing_input(Shell& shell, const TestFailure& failure) {
    const bool is_shown = shell.model.test.shows_failing_input();
    if (!is_shown && button("Open the failing input", Look::plain, -1))
        shell.later([&shell] { shell.model.test.open_failing_input(); });
    if (shell.model.walk.is_available() && button("Step through its lines", Look::primary, -1, icon::code))
        shell.later([&shell] { shell.model.walk.open(0); });
    if (is_shown && !shell.model.walk.is_available() && button("Step through it on this input", Look::primary, -1))
        shell.later([&shell] { shell.model.feed.step_program(); });
    if (button("Copy the input", Look::plain, 0, icon::copy)) shell.copy(failure.text, "the failing input");
    if (failure.is_own && shell.model.settings.no_spoilers) return;
    same_line_if_fits(button_width("With its answer"));
    if (button("With its answer")) shell.copy(as_test_case(failure), "the failing input and its right answer");
}

void draw_question(Shell& shell, const AnswerQuestion& question) {
    AppModel& model = shell.model;
    const int part = question.part;
    headline(fmt::format("Which is its answer to part {}?", part), theme().current);
    hint("These values change with the input. Click the one that is the answer.");
    std::string_view above;
    for (const auto& [number, value, line] : question.choices) {
        ImGui::PushID(number);
        if (std::exchange(above, line) != line) {
            gap();
            draw_output(line);
        }
        if (button(value, Look::plain, -1))
            shell.later([&model, part, chosen = number] {
                model.test.form.answer(part, chosen);
                model.test.start();
            });
        ImGui::PopID();
    }
    gap(12);
    if (model.test.form.part == 0 && button(fmt::format("It has no part {}", part), Look::plain, -1))
        shell.later([&model, part] {
            model.test.form.part = 3 - part;
            model.test.start();
        });
}

// A click on a line opens the recording there. Without `whole`, a line that is not on show takes one row.
void draw_suspects(Shell& shell, std::span<const recording::Suspect> suspects, bool whole) {
    const Frame frame = shell.scene.frame();
    const auto& test = shell.model.test.report();
    if (frame.spoilers.hidden() && test && *test && (*test)->failure && (*test)->failure->is_own) return;
    const auto is_shown = [&](const recording::Suspect& any) {
        return !frame.solved && frame.position() == any.tick + 1;
    };
    for (std::size_t index = 0; index < suspects.size(); ++index) {
        const auto [why, place, code, values, edit] = quote_of(*shell.model.walk.recording(), suspects[index]);
        const std::string name = std::filesystem::path(place).filename().string();
        const bool is_open =
            whole || is_shown(suspects[index]) || (index == 0 && std::ranges::none_of(suspects, is_shown));
        const float width = room_across() - px(14);
        const TextStyle mono = small(theme().accent, align::top_left, Face::mono);
        float margin = measure(name, mono).x + px(10);
        for (const auto& [label, changed] : edit) margin = std::max(margin, measure(label, mono).x + px(10));
        const TextStyle words = TextStyle().wrapped(width);
        const TextStyle quoted = small(theme().text, align::top_left, Face::mono).wrapped(width - margin);
        const std::string text = elided(code, (is_open ? 2.8F : 1) * quoted.wrap, small(0, align::left, Face::mono));
        const float above = is_open ? measure(why, words).y + px(3) : 0;
        const float middle = measure(text, quoted).y;
        const float below = whole && !values.empty() ? px(17) : 0;
        const auto shortened = [&](const std::string& any) {
            return elided(any, 2.8F * quoted.wrap, small(0, align::left, Face::mono));
        };
        const auto edited = std::span(edit).first(is_open ? edit.size() : 0);
        float height = above + middle + below + px(9);
        for (const auto& [label, changed] : edited) height += measure(shortened(changed), quoted).y + px(2);
        const Row line = row(fmt::format("Suspect {}", index + 1), is_shown(suspects[index]), height);
        if (line.clicked) shell.later([&shell, index] { shell.model.walk.open(index); });

        const Painter painter;
        Rect rest = line.rect.inset(0, px(4));
        painter.fill(rest.cut_left(px(2)), index == 0 ? theme().cut : theme().border);
        rest.cut_left(px(8));
        if (is_open) painter.text(rest.cut_top(above).min, why, words);
        const Rect labels = rest.cut_left(margin);
        painter.text(labels.min, name, mono);
        painter.text(rest.cut_top(middle).min, text, quoted);
        if (below > 0) painter.label(rest.cut_top(below), values, small(theme().current, align::left, Face::mono));
        for (const auto& [label, changed] : edited) {
            const TextStyle mended = small(theme().found, align::top_left, Face::mono).wrapped(quoted.wrap);
            rest.cut_top(px(2));
            painter.text({labels.min.x, rest.min.y}, label, small(theme().muted, align::top_left, Face::mono));
            painter.text(rest.cut_top(measure(shortened(changed), mended).y).min, shortened(changed), mended);
        }
    }
}

void draw_topic(Shell& shell, const Report& report, std::size_t index) {
    const Frame frame = shell.scene.frame();
    if (draw_title(frame, report.topics[index], index == shell.model.test.pointed())) {
        shell.later([&shell, index] { shell.model.test.point_at(index); });
        frame.select({});
    }
    draw_lines(frame, report.topics[index].lines);
}

// It goes from the verdict to the cause and the line. The input is the picture.
void draw_report(Shell& shell, const TestReport& test) {
    if (test.question) return draw_question(shell, *test.question);
    const Frame frame = shell.scene.frame();
    Report report = report_on(test);
    std::erase_if(report.opening, [](const ReportLine& line) { return line.tone == Tone::input; });
    draw_lines(frame, report.opening);
    if (const auto quote = test.failure ? test.failure->question.input->quote() : std::nullopt)
        field(capitalised(std::string(quote->name)), quote->text);
    const std::size_t causes = !test.failure ? 0 : test.failure->pattern ? 1 : test.failure->mistakes.size();
    for (std::size_t index = 0; index < causes; ++index) draw_topic(shell, report, index);
    if (shell.model.walk.is_available()) draw_suspects(shell, shell.model.walk.suspects(), true);
    if (test.failure) offer_failing_input(shell, *test.failure);
    for (std::size_t index = causes; index < report.topics.size(); ++index) draw_topic(shell, report, index);
    draw_lines(frame, report.closing);
}

} // namespace

bool draw_test_options(Shell& shell) {
    TestForm& form = shell.model.test.form;
    bool entered = option_box("Folder to run in", form.folder, "That of the input");
    entered |= option_box("File that it reads (--input)", form.input, "The input's own");
    entered |= option_box("Where its answers are (--match)", form.match, "Found by itself");
    entered |= option_box("Seconds for one run (--run-limit)", form.run_limit, "From the runs so far");
    if (const auto part = segmented("Parts to test", {"Both", "Part 1", "Part 2"}, form.part)) form.part = *part;
    checkbox("Also unofficial shapes", form.wild);
    return entered;
}

void draw_walk(Shell& shell) {
    AppModel& model = shell.model;
    if (button("Report", Look::plain, 0, icon::left)) shell.later([&model] { model.box.recall(Mode::test); });
    ImGui::SameLine();
    if (button("Run again", Look::plain, 0, icon::play)) shell.later([&model] { model.box.test(); });
    tooltip("Test it again, after you have changed it (Ctrl+Enter)");
    if (!model.walk.is_available()) return;
    const Places& places = shell.session().places();
    if (!model.walk.question().empty()) {
        text(model.walk.question(), theme().text, Face::strong);
        if (model.walk.suspects().empty()) hint("The recording does not show what becomes of it.");
    } else if (!places.is_grid() || places.is_map()) {
        ImGui::SameLine();
        Painter().label(reserve(ImGui::GetFrameHeight()), "Click the picture to ask why not",
                        small(theme().muted, align::right));
    }
    draw_suspects(shell, model.walk.suspects(), false);
}

void draw_test(Shell& shell) {
    const ProgramTest& test = shell.model.test;
    if (test.working()) {
        TestProgress progress = test.progress();
        progress.shown_size = shell.scene.frame().spoilers.text(size_of_tried(progress));
        return text(progress.text());
    }
    if (!test.report()) {
        return hint(
            fmt::format("Run tries your program, unchanged, on small inputs, and shrinks one on which it fails. It "
                        "runs in {}, and what it writes there is thrown away. The input comes on standard input, "
                        "and in place of your input's file. "
                        "In the command, {{}} stands for its path and {{text}} for its text.",
                        printable(test.folder().string())));
    }
    *test.report() ? draw_report(shell, **test.report()) : draw_refusal(test.report()->error().cause);
}

} // namespace searchlight::shell
