#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "solvers/engine/limits.hpp"
#include "solvers/engine/step.hpp"

namespace searchlight {

using Json = nlohmann::ordered_json;

// None, a number or a path.
using Answer = std::variant<std::monostate, std::int64_t, std::string>;

// "1,651", "DDRRRD" or "none".
std::string to_text(const Answer& answer);

// What a user typed: a number with any digit separators, "none" or "null", or else the text itself.
Answer parse_answer(std::string_view typed);

// What programs print when they have found nothing: none, or the number that their best began as.
inline bool is_nothing(const Answer& answer) {
    return answer == Answer() || answer == Answer(0) || answer == Answer(-1);
}

// What backs a claim, such as the route that scores it. Only its puzzle's view knows the type.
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
    Stop stop = Stop::none; // if stopped, a number is a bound
    std::shared_ptr<const Evidence> evidence;
    Aim aim = Aim::most;

    // The number, or the path's length.
    [[nodiscard]] std::optional<std::int64_t> score() const;
    [[nodiscard]] bool beats(const Solution& other) const {
        return score() && (!other.score() || (aim == Aim::most ? score() > other.score() : score() < other.score()));
    }
    // The answer with its label: "at least 1,580", "at most 12".
    [[nodiscard]] std::string text() const;
};

} // namespace searchlight
