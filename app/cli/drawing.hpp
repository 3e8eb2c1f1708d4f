// The commands that need OpenGL. They belong to the program, so that the `cli` layer links none.
#pragma once

#include "app/cli/request.hpp"
#include "app/model/document.hpp"

namespace searchlight::cli {

Command window_command();
Command render_command();

inline OpenOptions open_options_of(const Request& request) {
    return {request.puzzle, request.part, request.overrides, request.algorithm};
}

// Standard input is read here and now; a file is left to whoever opens the source.
inline Source source_of(const Request& request) {
    return request.file == "-" ? Source::named("Standard input", request.read()) : Source::file(*request.file);
}

} // namespace searchlight::cli
