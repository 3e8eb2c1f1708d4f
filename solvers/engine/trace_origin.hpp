// What a trace was made of. Its first step holds these fields; docs/formats.md has them.
#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

struct TraceOrigin {
    std::string puzzle;
    Task task;
    std::string input_hash; // of Input::text

    // None if the step lacks them, as in a trace of the first release.
    static std::optional<TraceOrigin> in(const Json& step);
    // One object.
    [[nodiscard]] std::string json_text() const;
    // The task under which to show the trace, on an input with that hash. It refuses a trace of another input.
    [[nodiscard]] Result<Task> task_on(const Question& question, std::string_view hash) const;
};

} // namespace searchlight
