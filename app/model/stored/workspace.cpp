#include "app/model/stored/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/model/stored/stored_json.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

constexpr std::string_view format_name = "searchlight-workspace";
constexpr std::int64_t workspace_version = 3;
constexpr std::array<const char*, 2> part_names{"part1", "part2"};
constexpr std::array<std::string_view, 3> breakpoint_names{"line", "place", "number"};
constexpr std::array<std::string_view, 4> then_names{"stay", "play", "result", "predict"};
constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

struct BadField {
    std::string name;
    std::string problem = "is missing or has a wrong value";
};

const Json& field(const Json& object, std::string_view name, bool (Json::*is_right_type)() const noexcept) {
    const auto found = object.find(name);
    if (found == object.end() || !((*found).*is_right_type)()) throw BadField{std::string(name)};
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

double real(const Json& object, const char* name, double least, double most) {
    const auto number = field(object, name, &Json::is_number).get<double>();
    if (number < least || number > most) throw BadField{name};
    return number;
}

template <class Enum>
Enum one_of(const Json& object, const char* name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text(object, name));
    if (found == names.end()) throw BadField{name};
    return static_cast<Enum>(found - names.begin());
}

// Reads a user's words as one paragraph.
std::string words(const Json& object, const char* name, std::size_t longest) {
    std::string given = text(object, name);
    std::ranges::replace_if(given, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    if (to_code_points(given).size() > longest)
        throw BadField{name, fmt::format("is over the limit of {} characters", longest)};
    return printable(given);
}

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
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
    Breakpoint breakpoint{.on = one_of<Breakpoint::On>(json, "on", breakpoint_names)};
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

void add_moment(const Moment& moment, Json& json) {
    json["part"] = moment.part;
    for (std::size_t part = 0; part < part_names.size(); ++part) {
        Json& given = json["parameters"][part_names[part]] = Json::object();
        for (const auto& entry : moment.overrides[part]) {
            std::visit([&](const auto& value) { given[entry.first] = value; }, entry.second);
        }
    }
    json["algorithm"] = moment.algorithm;
    json["compare"] = moment.compared.empty() ? Json() : Json(moment.compared);
    json["step"] = or_null(moment.step);
    json["result_progress"] = or_null(moment.result_progress);
    json["selection"] = to_json(moment.selection);
    json["breakpoints"] = Json::array();
    for (const Breakpoint& breakpoint : moment.breakpoints) json["breakpoints"].push_back(to_json(breakpoint));
    json["view"] = Json::object();
    for (const auto& [name, value] : moment.view) json["view"][name] = value;
    json["tab"] = moment.tab.empty() ? Json() : Json(moment.tab);
    json["speed"] = or_null(moment.speed);
}

Moment read_moment(const Json& json) {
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
    if (has(json, "result_progress")) moment.result_progress = static_cast<float>(real(json, "result_progress", 0, 1));
    if (has(json, "tab")) moment.tab = text(json, "tab");
    if (moment.tab == "Event log") moment.tab = "Step list"; // as the first releases named it
    if (has(json, "speed")) moment.speed = real(json, "speed", 1, 1e9);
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

void add_annotation(const Annotation& annotation, Json& json) {
    json["title"] = annotation.title;
    json["note"] = annotation.note;
    json["then"] = then_names[static_cast<std::size_t>(annotation.then)];
    if (annotation.then == Annotation::Then::play_on) json["last_step"] = annotation.last_step;
}

Annotation read_annotation(const Json& json) {
    Annotation annotation{words(json, "title", Annotation::longest_title),
                          words(json, "note", Annotation::longest_note),
                          one_of<Annotation::Then>(json, "then", then_names)};
    if (annotation.then == Annotation::Then::play_on) annotation.last_step = integer(json, "last_step", 0);
    return annotation;
}

StoredInput read_input(const Json& json) {
    StoredInput input{.puzzle = text(json, "puzzle"), .hash = text(json, "sha256")};
    if (has(json, "path")) input.path = name_from_json(json["path"]);
    if (has(json, "text")) input.text = text(json, "text");
    return input;
}

// Versions 1 and 2 held one picture of one input, at the top level.
Json migrated(Json old) {
    Json input = field(old, "input", &Json::is_object);
    input["puzzle"] = text(old, "puzzle");
    old["input"] = 0;
    return {{"inputs", Json::array({std::move(input)})}, {"picture", std::move(old)}, {"bookmarks", Json::array()}};
}

Workspace read_workspace(const Json& json) {
    const Json& bookmarks = field(json, "bookmarks", &Json::is_array);
    const Json& inputs = field(json, "inputs", &Json::is_array);
    if (bookmarks.size() > Annotation::most_in_a_workspace + 1) // a backup adds one for an unsaved edit
        throw BadField{"bookmarks", fmt::format("is over the limit of {}", Annotation::most_in_a_workspace)};
    Workspace workspace{.has_bookmarks = !bookmarks.empty()};
    for (const Json& input : inputs) workspace.inputs.push_back(read_input(input));
    const auto add = [&](const Json& entry) {
        const auto input = static_cast<std::size_t>(integer(entry, "input", 0, std::ssize(inputs) - 1));
        workspace.entries.push_back(
            {input, read_moment(entry), workspace.has_bookmarks ? read_annotation(entry) : Annotation()});
    };
    if (!workspace.has_bookmarks) add(field(json, "picture", &Json::is_object));
    for (const Json& bookmark : bookmarks) {
        try {
            add(bookmark);
        } catch (BadField& bad) {
            bad.problem += fmt::format(", in bookmark {}", workspace.entries.size() + 1);
            throw;
        }
    }
    return workspace;
}

} // namespace

std::string to_text(const Workspace& workspace) {
    Json json{{"format", format_name},
              {"version", workspace_version},
              {"inputs", Json::array()},
              {"picture", nullptr},
              {"bookmarks", Json::array()}};
    for (const StoredInput& input : workspace.inputs) {
        Json stored{{"puzzle", input.puzzle}, {"path", name_to_json(input.path)}, {"sha256", input.hash}};
        if (input.text) stored["text"] = *input.text;
        json["inputs"].push_back(std::move(stored));
    }
    for (const auto& [input, moment, annotation] : workspace.entries) {
        Json& entry = workspace.has_bookmarks ? json["bookmarks"].emplace_back() : json["picture"];
        if (workspace.has_bookmarks) add_annotation(annotation, entry);
        entry["input"] = input;
        add_moment(moment, entry);
    }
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
        return version < 3 ? read_workspace(migrated(*json)) : read_workspace(*json);
    } catch (const BadField& bad) {
        return refuse(fmt::format("the workspace's \"{}\" {}", printable(bad.name), bad.problem));
    } catch (const Json::exception&) {
        return refuse("the workspace's \"path\" is not a file name");
    }
}

} // namespace searchlight
