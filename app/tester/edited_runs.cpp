#include "app/tester/edited_runs.hpp"

#include "solvers/text/text.hpp"

namespace searchlight {

Json EditedRuns::end_of_part_1() const {
    const PrintedValue* first = trials_.reader.read(*fault_.trial, 1);
    if (first == nullptr || trials_.reader.places[0].value_or(AnswerPlace()).before != first->before) return {};
    return {{"line", first->line}, {"count", first->before + 1}};
}

std::vector<Json> EditedRuns::results_of(Json request, const TrialPtr& model, double seconds, std::size_t runs) const {
    request["until"] = model == fault_.trial && fault_.part == 1 ? end_of_part_1() : Json();
    request["seconds"] = seconds;
    const double limit = trials_.run_limit() + model->run.seconds + 2 * static_cast<double>(runs) * seconds;
    const TrialPtr trial = trials_.run_with({"edited_runs", request.dump()}, model->input, limit);
    std::vector<Json> results;
    if (!trial || trial->run.tool_results.empty()) return results;
    for (const std::string_view line : split(trial->run.tool_results[0], '\n')) {
        if (Json result = Json::parse(line, nullptr, false); result.is_object()) results.push_back(std::move(result));
    }
    return results;
}

TrialPtr EditedRuns::trial_of(const Json& result, const Trial& model) const {
    const Json& status = result.at("status");
    return trials_.with_run(model, {.end = status.is_null() ? ProgramRun::End::over_time : ProgramRun::End::exited,
                                    .status = status.is_null() ? 0 : status.get<int>(),
                                    .output = result.at("output")});
}

EditedRuns::Survey EditedRuns::survey() const {
    Json values = Json::array();
    for (const auto& [name, value] : trials_.setup.task(fault_.part).parameters)
        std::visit([&](const auto& held) { values.push_back(held); }, value);
    const std::vector<Json> results =
        results_of({{"values", values}, {"since", fault_.part == 2 ? end_of_part_1() : Json()}}, fault_.trial,
                   0.5 + 3 * fault_.trial->run.seconds, 3);
    const auto answer_of = [&](const Trial& trial) {
        const PrintedValue* printed = trials_.reader.read(trial, fault_.part);
        return printed != nullptr ? std::optional(printed->value) : std::nullopt;
    };
    if (results.empty() || answer_of(*trial_of(results[0], *fault_.trial)) != answer_of(*fault_.trial)) return {};
    return {std::vector(results.begin() + 1, results.end()), results[0].at("seconds")};
}

std::vector<TrialPtr> EditedRuns::run(std::span<const Edit> edits, const TrialPtr& model, double seconds) const {
    const Json request{{"edits", Json::array_t(edits.begin(), edits.end())}};
    std::vector<TrialPtr> trials;
    for (const Json& result : results_of(request, model, seconds, edits.size())) {
        if (trials.size() < edits.size()) trials.push_back(trial_of(result, *model));
    }
    return trials;
}

} // namespace searchlight
