#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace searchlight {

// An error or a warning about a user's text or file.
struct Diagnostic {
    int line = 0;        // from 1; 0 when it concerns the whole text
    int column = 0;      // in characters, from 1
    std::string cause;   // what is wrong, then the remedy
    std::string excerpt; // the offending line, or the part of it near the column
    int caret = 0;       // characters of the excerpt that come before the column

    // "FILE:LINE:COLUMN: cause"
    [[nodiscard]] std::string message(std::string_view file) const;
};

using Warnings = std::vector<Diagnostic>;

template <class T>
using Result = std::expected<T, Diagnostic>;

// A refusal that has no position.
inline std::unexpected<Diagnostic> refuse(std::string cause) {
    return std::unexpected(Diagnostic{.cause = std::move(cause)});
}

} // namespace searchlight
