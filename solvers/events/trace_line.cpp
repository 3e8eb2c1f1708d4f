#include "solvers/events/trace_line.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "solvers/text/encoding.hpp"

namespace searchlight::events {

std::optional<std::string> event_of_trace_line(std::string_view line) {
    if (line.ends_with(',')) line.remove_suffix(1); // Posthoc's are in a list
    if (!line.contains("\"step\"")) return std::nullopt;
    const auto step = nlohmann::ordered_json::parse(line, nullptr, false);
    const auto text = [&](const char* name) {
        const auto found = step.find(name);
        return found != step.end() && found->is_string() ? found->get<std::string>() : "";
    };
    if (!step.contains("step") || text("kind").empty()) return std::nullopt;

    std::string event = "@" + text("kind");
    const auto add = [&](std::string_view name, const auto& object, const std::string& key) {
        const auto found = object.find(key);
        if (found != object.end() && found->is_number()) event += fmt::format(" {}={}", name, found->dump());
    };
    if (!text("place").empty()) event += " " + text("place");
    if (!text("place").empty() && !text("other").empty()) event += " " + text("other");
    if (const auto values = step.find("values"); values != step.end() && values->is_object()) {
        for (const auto& value : values->items()) add(value.key(), *values, value.key());
    }
    add("id", step, "node");
    add("parent", step, "parent");
    add("best", step, "best");
    return printable(fmt::format("{} phase='{}' -- {}", event, text("phase"), text("text")));
}

std::optional<TraceOrigin> origin_in(std::string_view text) {
    if (text.ends_with(',')) text.remove_suffix(1);
    return TraceOrigin::in(Json::parse(text, nullptr, false));
}

} // namespace searchlight::events
