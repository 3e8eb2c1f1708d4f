#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/own_solver/print_report.hpp"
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
    for (std::size_t i = 0; i < guesses.size(); ++i)
        print_report(call.streams.out << (i > 0 ? "\n" : ""), report_on(diagnoses[i], guesses[i], task.part));
    print_report(call.streams.out, compare_guesses(guesses, diagnoses));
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
