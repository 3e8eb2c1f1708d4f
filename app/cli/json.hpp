#pragma once

#include <nlohmann/json.hpp>
#include <ostream>

#include "solvers/engine/diagnosis.hpp"

namespace searchlight::cli {

// The variant is an Answer or a parameter's Value.
template <class Variant>
Json json_of(const Variant& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) return *number;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return nullptr;
}

inline Json json_of(const Parameters& parameters) {
    Json object = Json::object();
    for (const auto& [name, value] : parameters) object[name] = json_of(value);
    return object;
}

inline Json json_of(const Witness& witness) {
    Json json{{"caption", witness.caption.full}};
    if (witness.evidence) witness.evidence->write(json);
    return json;
}

// What `explain` and `test` both say of a mistake.
inline Json json_of(const Mistake& mistake) {
    Json json{{"id", mistake.id},
              {"summary", mistake.summary},
              {"look_for", mistake.look_for},
              {"witness", json_of(mistake.witness)}};
    if (mistake.value) json["value"] = *mistake.value;
    return json;
}

// Prints one line. It replaces bytes that are not UTF-8, which may have come from an argument.
inline void print(std::ostream& out, const Json& json) {
    out << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace searchlight::cli
