#include "app/model/stored/stored_json.hpp"

#include <algorithm>

#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

constexpr int deepest = 16; // copying a JSON value recurses

struct TooDeep {};

} // namespace

Result<Json> parse_object(std::string_view bytes) {
    try {
        Json json = Json::parse(bytes, [](int depth, Json::parse_event_t, Json&) {
            if (depth > deepest) throw TooDeep{};
            return true;
        });
        if (json.is_object()) return json;
    } catch (const Json::parse_error& error) {
        const std::string_view before = bytes.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
        return std::unexpected(Diagnostic{.line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
                                          .column = static_cast<int>(before.size() - before.rfind('\n')),
                                          .cause = "the JSON is damaged or cut short here"});
    } catch (const Json::exception&) {
        return refuse("the JSON holds a number that is out of range");
    } catch (const TooDeep&) {
        return refuse("the JSON is nested too deeply");
    }
    return refuse("the JSON is not an object");
}

Json name_to_json(const std::string& name) {
    if (printable(name) == name) return name;
    return std::vector<std::uint8_t>(name.begin(), name.end());
}

std::string name_from_json(const Json& json) {
    if (!json.is_array()) return json.get<std::string>();
    std::string name;
    for (const Json& byte : json) name += static_cast<char>(byte.get_ref<const Json::number_unsigned_t&>());
    return name;
}

} // namespace searchlight
