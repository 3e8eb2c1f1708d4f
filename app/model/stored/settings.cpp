#include "app/model/stored/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <variant>

#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "app/model/stored/stored_json.hpp"

namespace searchlight {
namespace {

constexpr int settings_version = 1;

struct Setting {
    const char* name;
    std::variant<bool Settings::*, double Settings::*, std::string Settings::*> member;
    double lowest = 0; // of a number
    double highest = 0;
};
constexpr Setting all_settings[] = {{"light_theme", &Settings::light_theme},
                                    {"no_spoilers", &Settings::no_spoilers},
                                    {"left_open", &Settings::controls_open},
                                    {"right_open", &Settings::code_open},
                                    {"bottom_open", &Settings::tabs_open},
                                    {"zoom", &Settings::zoom, Settings::least_zoom, Settings::most_zoom},
                                    {"window_width", &Settings::window_width, 480, 8192},
                                    {"window_height", &Settings::window_height, 320, 8192},
                                    {"column_width", &Settings::column_width, 100, 2000},
                                    {"bottom_share", &Settings::tabs_share, 0.05, 0.9},
                                    {"test_command", &Settings::test_command}};

// Older files have two side panels. The column is as much wider or narrower than usual as those were together.
double column_width_from_panels(const Json& json) {
    const auto width = [&](const char* name, double usual) {
        return json.contains(name) && json[name].is_number() ? std::clamp(json[name].get<double>(), 100.0, 1000.0)
                                                             : usual;
    };
    return Settings().column_width * (width("left_width", 232) + width("right_width", 316)) / (232 + 316);
}

Settings from_json(const Json& json) {
    Settings settings{.column_width = column_width_from_panels(json)};
    for (const Setting& setting : all_settings) {
        Json value = json.value(setting.name, Json());
        if (value.is_number()) value = std::clamp(value.get<double>(), setting.lowest, setting.highest);
        const auto read = [&](auto member) {
            if (value.type() == Json(settings.*member).type()) value.get_to(settings.*member);
        };
        std::visit(read, setting.member);
    }
    if (!json.contains("recent") || !json["recent"].is_array()) return settings;
    for (const Json& entry : json["recent"] | std::views::reverse) {
        try {
            settings.remember(name_from_json(entry));
        } catch (const Json::exception&) {
            continue;
        }
    }
    return settings;
}

Result<void> save_or_explain(const std::filesystem::path& path, const Settings& before, const Settings& after) {
    const auto result = save_settings(path, before, after);
    return result ? result : refuse("settings will not be remembered: " + result.error().message(path.string()));
}

} // namespace

void Settings::remember(const std::string& path) {
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    if (recent.size() > most_recent) recent.resize(most_recent);
}

Settings parse_settings(std::string_view bytes) {
    const auto json = parse_object(bytes);
    return json ? from_json(*json) : Settings{};
}

std::filesystem::path settings_path() {
    const auto folder = config_folder();
    return folder.empty() ? folder : folder / "searchlight/settings.json";
}

Settings load_settings(const std::filesystem::path& path) { return parse_settings(read_file(path).value_or("")); }

Result<void> save_settings(const std::filesystem::path& path, const Settings& before, const Settings& after) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) return refuse("cannot create its folder: " + error.message());
    // Keeps another copy from writing between this read and this write.
    const Descriptor lock = lock_folder(path.parent_path());

    Json json{{"version", settings_version}};
    if (const auto bytes = read_file(path)) {
        if (auto stored = parse_object(*bytes)) {
            json.update(*stored);
        } else {
            std::filesystem::rename(path, path.string() + ".damaged", error);
        }
    }
    Settings merged = from_json(json);
    for (const Setting& setting : all_settings) {
        const auto newest = [&](auto member) {
            return Json((before.*member != after.*member ? after : merged).*member);
        };
        json[setting.name] = std::visit(newest, setting.member);
    }
    for (const std::string& file : after.recent | std::views::reverse) {
        const bool reopened = file == after.recent[0] && before.recent != after.recent;
        if (reopened || std::ranges::count(before.recent, file) == 0) merged.remember(file);
    }
    json["recent"] = Json::array();
    for (const auto& file : merged.recent) json["recent"].push_back(name_to_json(file));
    return write_atomically(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

Result<void> SettingsKeeper::update(Workers& workers, const Settings& settings, double now) {
    if (auto written = writer_.collect(); !written) return written;
    if (path_.empty() || (settings == saved_ && !writer_.failed()) || !writer_.ready(now)) return {};
    if (!writer_.failed()) on_disk_ = saved_;
    saved_ = settings;
    writer_.start(workers, now,
                  [path = path_, before = on_disk_, settings] { return save_or_explain(path, before, settings); });
    return {};
}

Result<void> SettingsKeeper::flush(const Settings& settings) {
    if (auto written = writer_.finish(); !written) return written;
    if (writer_.failed()) {
        std::ignore = save_settings(path_, on_disk_, settings); // the user has been told
        return {};
    }
    return path_.empty() || settings == saved_ ? Result<void>() : save_or_explain(path_, saved_, settings);
}

} // namespace searchlight
