#include "app/model/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/model/stored_json.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

constexpr std::string_view format_name = "searchlight-workspace";
constexpr std::int64_t workspace_version = 2;
constexpr std::array<const char*, 2> part_names{"part1", "part2"};
constexpr std::array<std::string_view, 3> breakpoint_names{"line", "place", "number"};
constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

struct BadField {
    std::string name;
};

const Json& field(const Json& object, const std::string& name, bool (Json::*is_right_type)() const noexcept) {
    const auto found = object.find(name);
    if (found == object.end() || !((*found).*is_right_type)()) throw BadField{name};
    return *found;
}

bool has(const Json& object, const char* name) { return object.contains(name) && !object[name].is_null(); }

std::string text(const Json& object, const char* name) {
    return field(object, name, &Json::is_string).get<std::string>();
}

std::int64_t integer(const Json& object, const std::string& name, std::int64_t least, std::int64_t most = never) {
    const Json& json = field(object, name, &Json::is_number_integer);
    const auto number = json.get<std::int64_t>();
    if (number < least || number > most || (json.is_number_unsigned() && number < 0)) throw BadField{name};
    return number;
}

Json to_json(const Selection& selection) {
    Json json = Json::object();
    if (selection.place != nowhere) json["place"] = selection.place;
    if (selection.other != nowhere) json["other"] = selection.other;
    if (selection.node != no_node) json["node"] = selection.node;
    return json;
}

Selection read_selection(const Json& json) {
    const auto read = [&](const char* name) {
        return has(json, name) ? static_cast<Place>(integer(json, name, 0, nowhere - 1)) : nowhere;
    };
    return {read("place"), read("other"), read("node")};
}

Json to_json(const Breakpoint& breakpoint) {
    Json json{{"on", breakpoint_names[static_cast<std::size_t>(breakpoint.on)]}, {"target", breakpoint.target}};
    if (breakpoint.on == Breakpoint::On::number) {
        json["quantity"] = breakpoint.quantity;
        json["comparison"] = breakpoint.comparison;
    }
    json["enabled"] = breakpoint.enabled;
    return json;
}

Breakpoint read_breakpoint(const Json& json) {
    const auto* name = std::ranges::find(breakpoint_names, text(json, "on"));
    if (name == breakpoint_names.end()) throw BadField{"on"};
    Breakpoint breakpoint{.on = static_cast<Breakpoint::On>(name - breakpoint_names.begin())};
    breakpoint.enabled = field(json, "enabled", &Json::is_boolean).get<bool>();
    if (breakpoint.on != Breakpoint::On::number) {
        breakpoint.target = integer(json, "target", 0, nowhere - 1);
        return breakpoint;
    }
    breakpoint.target = integer(json, "target", lowest);
    breakpoint.quantity = printable(text(json, "quantity"));
    breakpoint.comparison = text(json, "comparison");
    if (breakpoint.quantity.empty()) throw BadField{"quantity"};
    if (!is_comparison(breakpoint.comparison)) throw BadField{"comparison"};
    return breakpoint;
}

Moment read_bookmark(const Json& json, std::int64_t version) {
    Moment moment{.part = static_cast<int>(integer(json, "part", 1, 2)), .algorithm = text(json, "algorithm")};
    for (std::size_t part = 0; part < part_names.size(); ++part) {
        const Json& given = field(field(json, "parameters", &Json::is_object), part_names[part], &Json::is_object);
        for (const auto& entry : given.items()) {
            moment.overrides[part][entry.key()] = entry.value().is_string()
                                                      ? Value(entry.value().get<std::string>())
                                                      : Value(integer(given, entry.key(), lowest));
        }
    }
    if (has(json, "compare")) moment.compared = text(json, "compare");
    if (has(json, "step")) moment.step = integer(json, "step", 0);
    if (has(json, "compared_step")) moment.compared_step = integer(json, "compared_step", 0);
    // Version 1 had both algorithms at the same step.
    if (version == 1 && !moment.compared.empty()) moment.compared_step = moment.step;
    moment.selection = read_selection(field(json, "selection", &Json::is_object));
    for (const Json& breakpoint : field(json, "breakpoints", &Json::is_array)) {
        moment.breakpoints.push_back(read_breakpoint(breakpoint));
    }
    for (const auto& entry : field(json, "view", &Json::is_object).items()) {
        if (!entry.value().is_number()) throw BadField{entry.key()};
        moment.view[entry.key()] = entry.value().get<double>();
    }
    return moment;
}

} // namespace

std::string to_text(const Workspace& workspace) {
    const Moment& moment = workspace.moment;
    Json json{{"format", format_name}, {"version", workspace_version}, {"puzzle", workspace.puzzle}};
    json["input"] = {{"path", name_to_json(workspace.input_path)}, {"sha256", workspace.input_hash}};
    if (workspace.input_text) json["input"]["text"] = *workspace.input_text;
    json["part"] = moment.part;
    for (std::size_t part = 0; part < part_names.size(); ++part) {
        Json& given = json["parameters"][part_names[part]] = Json::object();
        for (const auto& entry : moment.overrides[part]) {
            std::visit([&](const auto& value) { given[entry.first] = value; }, entry.second);
        }
    }
    json["algorithm"] = moment.algorithm;
    json["compare"] = moment.compared.empty() ? Json() : Json(moment.compared);
    json["step"] = moment.step ? Json(*moment.step) : Json();
    json["compared_step"] = moment.compared_step ? Json(*moment.compared_step) : Json();
    json["selection"] = to_json(moment.selection);
    json["breakpoints"] = Json::array();
    for (const Breakpoint& breakpoint : moment.breakpoints) json["breakpoints"].push_back(to_json(breakpoint));
    json["view"] = Json::object();
    for (const auto& [name, value] : moment.view) json["view"][name] = value;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool looks_like_workspace(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    return first != std::string_view::npos && bytes[first] == '{' && bytes.contains(format_name);
}

Result<Workspace> parse_workspace(std::string_view bytes) {
    const auto json = parse_object(bytes);
    if (!json) return std::unexpected(json.error());
    try {
        if (!json->contains("format") || text(*json, "format") != format_name) {
            return refuse("this is not a Searchlight workspace");
        }
        const std::int64_t version = integer(*json, "version", 1);
        if (version > workspace_version) {
            return refuse(fmt::format(
                "this workspace has version {}, and this Searchlight reads up to {}; open it with a newer Searchlight",
                version, workspace_version));
        }
        const Json& input = field(*json, "input", &Json::is_object);
        Workspace workspace{.puzzle = text(*json, "puzzle"), .input_hash = text(input, "sha256")};
        if (has(input, "path")) workspace.input_path = name_from_json(input["path"]);
        if (has(input, "text")) workspace.input_text = text(input, "text");
        workspace.moment = read_bookmark(*json, version);
        return workspace;
    } catch (const BadField& bad) {
        return refuse(fmt::format("the workspace's \"{}\" is missing or has a wrong value", printable(bad.name)));
    } catch (const Json::exception&) {
        return refuse("the workspace's \"path\" is not a file name");
    }
}

} // namespace searchlight
