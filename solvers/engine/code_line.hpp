#pragma once

#include <cstdint>
#include <string_view>

#include "solvers/engine/step.hpp"

namespace searchlight {

// A line of pseudocode, and the steps that light it.
template <class... Kind>
CodeLine code_line(std::string_view text, Kind... kinds) {
    return {text, {static_cast<std::uint8_t>(kinds)...}};
}

} // namespace searchlight
