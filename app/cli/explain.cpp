#include <fmt/core.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

Json witness_json(const Witness& witness) {
    Json json{{"caption", witness.caption.full}};
    if (witness.evidence) witness.evidence->write(json);
    return json;
}

Json mistake_json(const Mistake& mistake) {
    const Counterexample& counterexample = mistake.counterexample;
    return {{"id", mistake.id},
            {"summary", mistake.summary},
            {"look_for", mistake.look_for},
            {"witness", witness_json(mistake.witness)},
            {"test",
             {{"input", counterexample.input},
              {"part", counterexample.part},
              {"parameters", json_of(counterexample.overrides)},
              {"right", json_of(counterexample.right)},
              {"wrong", json_of(counterexample.wrong)}}}};
}

void print_diagnosis_json(std::ostream& out, const Diagnosis& diagnosis) {
    Json json{
        {"correct", diagnosis.correct}, {"direction", nullptr}, {"mistakes", Json::array()}, {"hints", Json::array()}};
    if (diagnosis.direction != Deviation::none) {
        json["direction"] = diagnosis.direction == Deviation::high ? "high" : "low";
    }
    for (const auto& mistake : diagnosis.mistakes) json["mistakes"].push_back(mistake_json(mistake));
    for (const auto& hint : diagnosis.hints) json["hints"].push_back(witness_json(hint));
    if (diagnosis.stop != Stop::none) json["stopped"] = stop_name(diagnosis.stop);
    print(out, json);
}

std::string_view verdict(const Diagnosis& diagnosis) {
    if (diagnosis.correct) return "is right";
    if (diagnosis.direction == Deviation::high) return "is too high";
    if (diagnosis.direction == Deviation::low) return "is too low";
    return diagnosis.stop == Stop::none ? "is not right" : "could not be confirmed within the limits";
}

void print_mistake(std::ostream& out, const Mistake& mistake) {
    out << fmt::format("\n{}: {}\n  In your code: {}\n", mistake.id, mistake.summary, mistake.look_for);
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
    if (diagnosis.mistakes.empty()) {
        out << (diagnosis.stop == Stop::none ? "No known mistake gives this answer.\n"
                                             : "None of the mistakes that were tried gives this answer.\n");
    } else {
        out << counted(std::ssize(diagnosis.mistakes), "known mistake gives", "known mistakes give")
            << " exactly this answer. A match is evidence, not proof.\n";
    }
    for (const auto& mistake : diagnosis.mistakes) print_mistake(out, mistake);
    for (const auto& hint : diagnosis.hints) out << "Hint: " << hint.caption.full << '\n';
}

Exit run_explain(const Call& call) {
    const Request request(call);
    request.enforce_time_limit();
    const std::string typed = *call.text("answer");
    if (trim(typed).empty()) bad_usage("--answer is empty; give a number, a path or `none`");
    const Answer given = parse_answer(typed);
    const Loaded loaded = request.load(request.read());
    const Task task = request.task(loaded, request.part.value_or(1));
    const Diagnosis diagnosis = [&] {
        const ProgressBar progress(call.streams, "Trying the known mistakes");
        return loaded.puzzle->explain(loaded.input, task, given, request.limits);
    }();
    const Exit exit = request.report_stop(diagnosis.stop);
    if (call.has("json")) {
        print_diagnosis_json(call.streams.out, diagnosis);
    } else {
        print_diagnosis(call.streams.out, given, task.part, diagnosis);
    }
    return exit;
}

} // namespace

Command explain_command() {
    return {"explain",
            "Say whether an answer is right, and which known mistakes give it",
            TakesFile::required,
            {{"answer", "X", "Your answer: a number, a path or `none`", true}, {"json", "", "Print one JSON object"}},
            run_explain};
}

} // namespace searchlight::cli
