#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::cli {
namespace {

Json match_json(const Mistake& mistake) {
    const Counterexample& counterexample = mistake.counterexample;
    Json json = json_of(mistake);
    json["strength"] = mistake.strength == Strength::weak ? "weak" : "strong";
    json["test"] = counterexample.input.empty() ? Json()
                                                : Json{{"input", counterexample.input},
                                                       {"part", counterexample.part},
                                                       {"parameters", json_of(counterexample.overrides)},
                                                       {"right", json_of(counterexample.right)},
                                                       {"wrong", json_of(counterexample.wrong)}};
    return json;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    Json json{
        {"correct", diagnosis.correct}, {"direction", nullptr}, {"mistakes", Json::array()}, {"hints", Json::array()}};
    if (diagnosis.direction != Deviation::none) {
        json["direction"] = diagnosis.direction == Deviation::high ? "high" : "low";
    }
    for (const auto& mistake : diagnosis.mistakes) json["mistakes"].push_back(match_json(mistake));
    for (const auto& hint : diagnosis.hints) json["hints"].push_back(json_of(hint));
    if (diagnosis.stop != Stop::none) json["stopped"] = stop_name(diagnosis.stop);
    return json;
}

Json guesses_json(std::span<const Answer> guesses, std::span<const Diagnosis> diagnoses) {
    if (guesses.size() == 1) return diagnosis_json(diagnoses[0]);
    Json json;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        json["guesses"].emplace_back(diagnosis_json(diagnoses[i]))["answer"] = json_of(guesses[i]);
    }
    json["common"] = common_mistakes(guesses, diagnoses);
    return json;
}

std::string_view verdict(const Diagnosis& diagnosis) {
    if (diagnosis.correct) return "is right";
    if (diagnosis.direction == Deviation::high) return "is too high";
    if (diagnosis.direction == Deviation::low) return "is too low";
    return diagnosis.stop == Stop::none ? "is not right" : "could not be confirmed within the limits";
}

void print_mistake(std::ostream& out, const Mistake& mistake) {
    out << fmt::format("\n{}{}: {}\n  In your code: {}\n", mistake.strength == Strength::weak ? "Possibly " : "",
                       mistake.id, mistake.summary, mistake.look_for);
    if (!mistake.witness.caption.full.empty()) out << "  On your input: " << mistake.witness.caption.full << '\n';
    const Counterexample& counterexample = mistake.counterexample;
    if (counterexample.input.empty()) return;
    std::string options = fmt::format("--part {}", counterexample.part);
    for (const auto& [name, value] : counterexample.overrides) {
        const auto* text = std::get_if<std::string>(&value);
        options += fmt::format(" --{} {}", name, text ? *text : std::to_string(std::get<std::int64_t>(value)));
    }
    out << fmt::format("  To test for it ({}): the right answer is {}, and this mistake gives {}, on\n\n", options,
                       to_text(counterexample.right), to_text(counterexample.wrong));
    out << counterexample.input << (counterexample.input.ends_with('\n') ? "" : "\n");
}

void print_diagnosis(std::ostream& out, const Answer& given, int part, const Diagnosis& diagnosis) {
    out << fmt::format("Part {}: {} {}.\n", part, printable(to_text(given)), verdict(diagnosis));
    if (diagnosis.correct) return;
    out << matches_in_words(diagnosis) << '\n';
    for (const auto& mistake : diagnosis.mistakes) print_mistake(out, mistake);
    for (const auto& hint : diagnosis.hints) out << "Hint: " << hint.caption.full << '\n';
}

void print_guesses(std::ostream& out, std::span<const Answer> guesses, int part, std::span<const Diagnosis> diagnoses) {
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        if (i > 0) out << '\n';
        print_diagnosis(out, guesses[i], part, diagnoses[i]);
    }
    if (const auto common = common_mistakes(guesses, diagnoses); !common.empty()) {
        out << fmt::format("\nIn more than one of these answers: {}.\n", fmt::join(common, ", "));
    }
}

Exit run_explain(const Call& call) {
    const Request request(call);
    request.enforce_time_limit();
    call.forbid({"algorithm"}, "for `explain`, which runs the known mistakes");
    std::vector<Answer> guesses;
    for (const std::string& typed : call.given.at("answer")) {
        if (trim(typed).empty()) bad_usage("--answer is empty; give a number, a path or `none`");
        guesses.push_back(parse_answer(typed));
    }
    const Loaded loaded = request.load(request.read());
    const Task task = request.task(loaded, request.part.value_or(1));
    const std::vector<Diagnosis> diagnoses = [&] {
        const ProgressBar progress(call.streams, "Trying the known mistakes");
        return diagnose({loaded.puzzle, loaded.input, task}, guesses, request.limits);
    }();
    const Exit exit = request.report_stop(std::ranges::max(diagnoses, {}, &Diagnosis::stop).stop);
    if (call.has("json")) {
        print(call.streams.out, guesses_json(guesses, diagnoses));
        return exit;
    }
    print_guesses(call.streams.out, guesses, task.part, diagnoses);
    if (!request.part && !std::ranges::all_of(diagnoses, &Diagnosis::correct))
        call.streams.out << "\nThat was for part 1. For the other, add --part 2.\n";
    const auto is_settled = [](const Diagnosis& diagnosis) {
        return diagnosis.correct || diagnosis.has_strong_match();
    };
    if (loaded.puzzle->testing != nullptr && std::ranges::none_of(diagnoses, is_settled)) {
        call.streams.out << "\nTo find the bug, let Searchlight run your program: searchlight test FILE -- COMMAND\n";
    }
    return exit;
}

} // namespace

Command explain_command() {
    return {"explain",
            "Say whether an answer is right, and which known mistakes give it",
            TakesFile::required,
            {{"answer", "X", "Your answer: a number, a path or `none`. Repeat it for several guesses", true},
             {"json", "", "Print one JSON object"}},
            run_explain};
}

} // namespace searchlight::cli
