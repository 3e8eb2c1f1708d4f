#pragma once

#include <string>

#include "solvers/text/diagnostic.hpp"

namespace searchlight::test {

template <class T>
std::string refusal(const Result<T>& result) {
    return result ? "no refusal" : result.error().cause;
}

} // namespace searchlight::test
