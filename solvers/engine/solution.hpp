#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <variant>

#include "solvers/engine/limits.hpp"

namespace searchlight {

using Json = nlohmann::ordered_json;

// None, a number or a path.
using Answer = std::variant<std::monostate, std::int64_t, std::string>;

// "1,651", "DDRRRD" or "none".
std::string to_text(const Answer& answer);

// What a user typed: a number with any digit separators, "none" or "null", or else the text itself.
Answer parse_answer(std::string_view typed);

// What backs a claim: the best cheat, a path, the agents' routes. Only its puzzle's view knows the type.
class Evidence {
public:
    virtual ~Evidence() = default;
    // Adds fields to a part's JSON object.
    virtual void write(Json& /*part*/) const {}
    // One line for the terminal.
    [[nodiscard]] virtual std::string summary() const { return {}; }
};

struct Solution {
    Answer answer;
    bool exact = true;      // false for a heuristic or a stopped search
    Stop stop = Stop::none; // if stopped, a number is a lower bound
    std::shared_ptr<const Evidence> evidence;

    // The answer with its label: "at least 1,580".
    [[nodiscard]] std::string text() const;
};

} // namespace searchlight
