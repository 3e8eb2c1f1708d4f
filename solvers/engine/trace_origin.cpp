#include "solvers/engine/trace_origin.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace searchlight {

std::optional<TraceOrigin> TraceOrigin::in(const Json& step) {
    const auto field = [&](const char* name) { return step.contains(name) ? step[name] : Json(); };
    const Json puzzle = field("puzzle");
    const Json parameters = field("parameters");
    const Json hash = field("input_sha256");
    if (!puzzle.is_string() || !parameters.is_object() || !hash.is_string()) return std::nullopt;
    TraceOrigin origin{puzzle.get<std::string>(), {.part = field("part") == 2 ? 2 : 1}, hash.get<std::string>()};
    for (const auto& parameter : parameters.items()) {
        const Json& value = parameter.value();
        if (value.is_string()) origin.task.parameters[parameter.key()] = value.get<std::string>();
        if (value.is_number_integer()) origin.task.parameters[parameter.key()] = value.get<std::int64_t>();
    }
    return origin;
}

std::string TraceOrigin::json_text() const {
    Json json{{"puzzle", puzzle}, {"part", task.part}, {"parameters", Json::object()}, {"input_sha256", input_hash}};
    for (const auto& parameter : task.parameters)
        std::visit([&](const auto& value) { json["parameters"][parameter.first] = value; }, parameter.second);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Result<Task> TraceOrigin::task_on(const Question& question, std::string_view hash) const {
    if (hash != input_hash) {
        return refuse(
            fmt::format("this is a trace of another input ({}); give that input, or trace this one", brief(puzzle)));
    }
    // A map may be open as another puzzle, to which the trace's part and parameters mean nothing.
    if (puzzle != question.puzzle->info.name) return question.task;
    Task own = question.puzzle->task(task.part, task.parameters);
    auto valid = question.puzzle->validate(own);
    if (valid) valid = question.puzzle->check_input(*question.input, own);
    if (!valid) return refuse("this trace's parameters cannot be used: " + valid.error().cause);
    return own;
}

} // namespace searchlight
