#pragma once

#include <gmock/gmock.h>

#include <string>

#include "app/tester/regex.hpp"

namespace searchlight::test {

// Like ContainsRegex, which on Windows knows no brackets. A dot matches a line end too.
MATCHER_P(HasPattern, pattern, "") {
    return !Regex::compile("(?s)" + std::string(pattern)).value().matches(arg).empty();
}

} // namespace searchlight::test
