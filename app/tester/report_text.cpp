#include "app/tester/report_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

void add_quote(ReportLines& lines, const std::string& heading, const Sentence& quoted) {
    if (!quoted.full.empty()) lines.insert(lines.end(), {{Tone::heading, heading + ':'}, {Tone::quote, quoted}});
}

Report::Topic topic_of(const Mistake& mistake, std::string title) {
    ReportLines lines{{Tone::plain, mistake.summary}, {Tone::plain, "In your code: " + mistake.look_for}};
    if (const Sentence& caption = mistake.witness.caption; !caption.full.empty())
        lines.push_back({Tone::plain, "On this input: " + caption});
    return {std::move(title), std::move(lines)};
}

void add_counterexample(ReportLines& lines, const Counterexample& example) {
    if (example.input.empty()) return;
    std::string options = fmt::format("--part {}", example.part);
    for (const auto& [name, value] : example.overrides)
        options += fmt::format(" --{} {}", name, std::visit([](auto& held) { return fmt::to_string(held); }, value));
    add_quote(lines, fmt::format("To test for it ({})", options),
              fmt::format("Right answer: {}\nThis mistake: {}", to_text(example.right), to_text(example.wrong)));
    lines.push_back({Tone::input, example.input});
}

void add_failure(Report& report, const TestFailure& failure) {
    // Only what concerns the user's own input can spoil the puzzle.
    const auto guarded = [&](const std::string& text) { return failure.is_own ? secret(text) : Sentence(text); };
    const bool is_wrong = failure.kind == FailureKind::wrong;
    if (!failure.cause.empty()) report.opening.push_back({Tone::unsure, failure.cause});
    const std::string input = failure.is_own ? "your own input" : fmt::format("this input ({})", failure.size);
    report.opening.push_back({Tone::heading, fmt::format("It does so on {}:", input)});
    if (!failure.is_own) report.opening.push_back({Tone::input, failure.question.input->text()});
    const std::string yours = is_wrong ? "\nYours:        " + printable(to_text(failure.got)) : "";
    report.opening.push_back({Tone::quote, "Right answer: " + guarded(to_text(failure.right)) + yours});
    if (is_wrong && failure.mistakes.empty() && !failure.pattern && failure.cause.empty())
        report.opening.push_back({Tone::heading, "No known mistake or pattern fits every run."});

    for (const Mistake& mistake : failure.mistakes)
        report.topics.push_back(topic_of(mistake, mistake.id + " gives your answer on every input that was run."));
    if (const auto& pattern = failure.pattern) {
        report.topics.push_back({pattern->sentence,
                                 {{Tone::plain, fmt::format("That held in {} runs, of which {} were made to refute it.",
                                                            pattern->runs, pattern->fresh_runs)}}});
        if (const Sentence& caption = pattern->witness.caption; !caption.full.empty())
            report.topics.back().lines.push_back({Tone::plain, guarded(caption.full)});
    }
    for (const recording::Suspect& suspect : failure.recorded.suspects) {
        report.suspects.push_back(quote_of(*failure.recorded.recording, suspect));
    }
    if (const std::string steps = fmt::to_string(fmt::join(failure.workings.lines, "\n")); !steps.empty())
        report.topics.push_back({"The right answer, step by step:", {{Tone::plain, guarded(steps)}}});

    add_quote(report.closing, "Its output ends", guarded(failure.output));
    add_quote(report.closing, "Its standard error ends", guarded(failure.errors));
    add_quote(report.closing, "This input is kept in", printable(failure.file.string()));
}

} // namespace

Report::Suspect quote_of(const recording::Recording& recording, const recording::Suspect& suspect) {
    const recording::CodeLine& line = recording.line(suspect.tick);
    Report::Suspect quote{suspect.why, fmt::format("{}:{}", printable(line.file->name), line.number),
                          std::string(line.code()), values_at(recording, suspect.tick)};
    for (const auto& [number, code] : suspect.edit) {
        std::string label = number == line.number ? "becomes" : fmt::format("{} becomes", number);
        std::vector<std::string_view> rows = split(code, '\n');
        if (trim(code).empty()) rows = {"(nothing)"};
        const auto indent_of = [](std::string_view row) { return std::min(row.find_first_not_of(" \t"), row.size()); };
        const std::size_t margin = indent_of(std::ranges::min(rows, {}, indent_of));
        for (const std::string_view row : rows)
            quote.edit.emplace_back(std::exchange(label, ""),
                                    std::string(indent_of(row) - margin, ' ') + printable(trim(row)));
    }
    return quote;
}

Report report_on(const TestReport& test) {
    const bool is_open = test.stopped || test.own_stop != Stop::none;
    Report report{.opening = {{test.failure ? Tone::wrong : is_open ? Tone::unsure : Tone::right, test.headline}}};
    if (test.failure) add_failure(report, *test.failure);
    for (const int part : {1, 2}) {
        // On the user's own input, the line of the part that is right holds its answer.
        const std::string& line = test.lines_read[part - 1];
        add_quote(report.closing, fmt::format("Part {} was read from the line", part),
                  test.failure && test.failure->is_own ? secret(line) : Sentence(line));
    }
    if (!test.on_own_input.empty()) report.closing.push_back({Tone::heading, test.on_own_input});
    for (const std::string& note : test.notes) report.closing.push_back({Tone::plain, note});
    return report;
}

Report report_on(const Diagnosis& diagnosis, const Answer& given, int part) {
    const auto verdict = [&](Tone tone, std::string_view words) {
        return Report{.opening = {{tone, fmt::format("Part {}: {} {}.", part, printable(to_text(given)), words)}}};
    };
    if (diagnosis.correct) return verdict(Tone::right, "is right");
    Report report = diagnosis.direction == Deviation::high  ? verdict(Tone::wrong, "is too high")
                    : diagnosis.direction == Deviation::low ? verdict(Tone::wrong, "is too low")
                    : diagnosis.stop == Stop::none          ? verdict(Tone::wrong, "is not right")
                                                   : verdict(Tone::unsure, "could not be confirmed within the limits");
    report.opening.push_back({Tone::plain, matches_in_words(diagnosis)});
    if (diagnosis.stop != Stop::none)
        report.opening.push_back({Tone::plain, "The search was stopped, so some mistakes were not tried."});
    for (const Mistake& mistake : diagnosis.mistakes) {
        report.topics.push_back(
            topic_of(mistake, (mistake.strength == Strength::weak ? "Possibly " : "") + mistake.id));
        add_counterexample(report.topics.back().lines, mistake.counterexample);
    }
    for (const Witness& hint : diagnosis.hints) report.topics.push_back({"Hint: " + hint.caption});
    return report;
}

ReportLines compare_guesses(std::span<const Answer> guesses, std::span<const Diagnosis> diagnoses) {
    const auto common = common_mistakes(guesses, diagnoses);
    if (common.empty()) return {};
    return {{Tone::heading, fmt::format("In more than one guess: {}.", fmt::join(common, ", "))}};
}

} // namespace searchlight
