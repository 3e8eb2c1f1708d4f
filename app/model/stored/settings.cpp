#include "app/model/stored/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "app/model/stored/stored_json.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

constexpr int settings_version = 1;

struct BoolSetting {
    const char* name;
    bool Settings::* member;
};
constexpr std::array<BoolSetting, 5> switches{{{"light_theme", &Settings::light_theme},
                                               {"no_spoilers", &Settings::no_spoilers},
                                               {"left_open", &Settings::left_open},
                                               {"right_open", &Settings::right_open},
                                               {"bottom_open", &Settings::bottom_open}}};

struct NumberSetting {
    const char* name;
    double Settings::* member;
    double lowest;
    double highest;
};
constexpr std::array<NumberSetting, 6> numbers{{{"zoom", &Settings::zoom, Settings::least_zoom, Settings::most_zoom},
                                                {"window_width", &Settings::window_width, 480, 8192},
                                                {"window_height", &Settings::window_height, 320, 8192},
                                                {"left_width", &Settings::left_width, 100, 1000},
                                                {"right_width", &Settings::right_width, 100, 1000},
                                                {"bottom_share", &Settings::bottom_share, 0.05, 0.9}}};

Settings from_json(const Json& json) {
    Settings settings;
    for (const auto& [name, member] : switches) {
        if (json.contains(name) && json[name].is_boolean()) settings.*member = json[name].get<bool>();
    }
    for (const auto& [name, member, lowest, highest] : numbers) {
        if (!json.contains(name) || !json[name].is_number()) continue;
        settings.*member = std::clamp(json[name].get<double>(), lowest, highest);
    }
    if (json.contains("test_command") && json["test_command"].is_string()) settings.test_command = json["test_command"];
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

// Gives the files that were opened between the two settings, the newest first.
std::vector<std::string> newly_opened(const Settings& before, const Settings& after) {
    for (std::size_t count = 0;; ++count) {
        std::vector<std::string> opened(after.recent.begin(), after.recent.begin() + count);
        Settings replayed = before;
        for (const auto& path : opened | std::views::reverse) replayed.remember(path);
        if (replayed.recent == after.recent || count == after.recent.size()) return opened;
    }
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
    const auto merge = [&](const auto& table) {
        for (const auto& entry : table) {
            if (before.*entry.member != after.*entry.member) merged.*entry.member = after.*entry.member;
            json[entry.name] = merged.*entry.member;
        }
    };
    merge(switches);
    merge(numbers);
    if (before.test_command != after.test_command) json["test_command"] = printable(after.test_command);
    const auto opened = newly_opened(before, after);
    for (const auto& file : opened | std::views::reverse) merged.remember(file);
    json["recent"] = Json::array();
    for (const auto& file : merged.recent) json["recent"].push_back(name_to_json(file));
    return write_atomically(path, json.dump(2) + '\n');
}

Result<void> SettingsKeeper::update(Workers& workers, const Settings& settings, double now) {
    if (auto written = writer_.collect(); !written) return written;
    if (path_.empty() || settings == saved_ || !writer_.ready(now)) return {};
    writer_.start(workers, now, [path = path_, before = std::exchange(saved_, settings), settings] {
        return save_or_explain(path, before, settings);
    });
    return {};
}

Result<void> SettingsKeeper::flush(const Settings& settings) {
    if (auto written = writer_.finish(); !written) return written;
    if (path_.empty() || settings == saved_ || writer_.failed()) return {};
    return save_or_explain(path_, saved_, settings);
}

} // namespace searchlight
