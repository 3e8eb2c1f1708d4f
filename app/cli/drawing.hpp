// The commands that need OpenGL. They belong to the program, so that the `cli` layer links none.
#pragma once

#include "app/cli/own_solver/events.hpp"
#include "app/model/document.hpp"

namespace searchlight::cli {

Command window_command();
Command render_command();

inline OpenOptions open_options_of(const Call& call, const Request& request) {
    const auto log = call.text("events");
    const bool has_events = log || !call.program.empty();
    if (log && !call.program.empty()) bad_usage("give --events or a program after `--`, not both");
    if (log && log->empty()) bad_usage("--events is empty; give a file, or - for a pipe");
    if (log == "-" && request.file == "-") bad_usage("FILE and --events cannot both be standard input");
    return {.puzzle = request.puzzle,
            .part = request.part,
            .overrides = request.overrides,
            .algorithm = request.algorithm,
            .suggest = !has_events, // claims are judged by the puzzle's own rules
            .events = {call.program, log.value_or(""), read_options_of(call)}};
}

// Standard input is read here and now; a file is left to whoever opens the source.
inline InputSource source_of(const Request& request) {
    if (!request.file) return InputSource::supplied("Your search", "");
    return request.file == "-" ? InputSource::named("Standard input", request.read())
                               : InputSource::file(*request.file);
}

} // namespace searchlight::cli
