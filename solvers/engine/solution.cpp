#include "solvers/engine/solution.hpp"

#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {

std::string to_text(const Answer& answer) {
    if (const auto* number = std::get_if<std::int64_t>(&answer)) return grouped(*number);
    if (const auto* path = std::get_if<std::string>(&answer)) return *path;
    return "none";
}

Answer parse_answer(std::string_view typed) {
    typed = unwrap(Line{trim(typed)}).text;
    if (const auto number = parse_number(typed)) return *number;
    if (const auto word = lower_case(typed); word == "none" || word == "null") return {};
    return std::string(typed);
}

std::optional<std::int64_t> Solution::score() const {
    if (const auto* path = std::get_if<std::string>(&answer)) return std::ssize(*path);
    return answer == Answer() ? std::nullopt : std::optional(std::get<std::int64_t>(answer));
}

std::string Solution::text() const {
    if (stop == Stop::none) return to_text(answer);
    if (std::holds_alternative<std::monostate>(answer)) return "none found yet";
    if (std::holds_alternative<std::string>(answer)) return "best so far " + to_text(answer);
    return (aim == Aim::most ? "at least " : "at most ") + to_text(answer);
}

} // namespace searchlight
