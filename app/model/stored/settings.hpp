// What the window remembers between runs. docs/formats.md describes the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/model/stored/background_writer.hpp"

namespace searchlight {

struct Settings {
    static constexpr std::size_t most_recent = 8;
    static constexpr double least_zoom = 0.5;
    static constexpr double most_zoom = 3;

    bool light_theme = false;
    bool no_spoilers = false;
    double zoom = 1; // on top of the monitor's scale
    // Sizes are in pixels at a scale of 1.
    double window_width = 1440;
    double window_height = 880;
    double column_width = 480;
    double tabs_share = 0.3; // the least of the side column's height that the tabs get
    bool controls_open = true;
    bool code_open = true;
    bool tabs_open = true;
    std::vector<std::string> recent; // absolute paths, the newest first
    std::string test_command;        // only ever offered, never run unasked

    void remember(const std::string& path);
    bool operator==(const Settings&) const = default;
};

// A field that is missing or wrong keeps its default, so damage costs only what it touches.
Settings parse_settings(std::string_view bytes);

// $XDG_CONFIG_HOME/searchlight/settings.json; empty if there is no home.
std::filesystem::path settings_path();

Settings load_settings(const std::filesystem::path& path);

// Writes only what changed from `before` to `after`, so that another running copy's changes, and fields of a newer
// version, stay. A file that is not JSON is set aside as settings.json.damaged.
Result<void> save_settings(const std::filesystem::path& path, const Settings& before, const Settings& after);

// Saves the settings in the background soon after they change, so that a crash loses none.
class SettingsKeeper {
public:
    explicit SettingsKeeper(std::filesystem::path path) : path_(std::move(path)), saved_(load_settings(path_)) {}

    [[nodiscard]] const Settings& saved() const { return saved_; }

    // Gives a failure once, and then stops trying.
    Result<void> update(Workers& workers, const Settings& settings, double now);
    // Saves what is left and waits for that, on quitting.
    Result<void> flush(const Settings& settings);

private:
    std::filesystem::path path_;
    Settings saved_;   // as the last write was given them
    Settings on_disk_; // as they were before it
    BackgroundWriter writer_;
};

} // namespace searchlight
