// What the stored formats share.
#pragma once

#include <nlohmann/json.hpp>

#include "solvers/engine/solution.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// Gives an object, or a refusal with the line and column of the damage.
Result<Json> parse_object(std::string_view bytes);

// A file name is bytes and JSON is UTF-8, so a name that is not valid UTF-8 is stored as an array of bytes.
Json name_to_json(const std::string& name);
// Throws Json::exception unless it is given a string or an array of bytes.
std::string name_from_json(const Json& json);

} // namespace searchlight
