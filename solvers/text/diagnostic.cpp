#include "solvers/text/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace searchlight {

std::string Diagnostic::message(std::string_view file) const {
    if (line == 0) return fmt::format("{}: {}", file, cause);
    return fmt::format("{}:{}:{}: {}", file, line, std::max(column, 1), cause);
}

} // namespace searchlight
