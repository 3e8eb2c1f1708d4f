#pragma once

#include "app/model/jobs.hpp"
#include "app/model/settings.hpp"

namespace searchlight {

// Saves the settings in the background soon after they change, so that a crash loses none.
class SettingsKeeper {
public:
    explicit SettingsKeeper(std::filesystem::path path) : path_(std::move(path)), saved_(load_settings(path_)) {}

    [[nodiscard]] const Settings& saved() const { return saved_; }

    // Gives a failure once, and then stops trying.
    Result<void> update(Workers& workers, const Settings& settings, double now) {
        if (auto result = job_.take(); result && !*result) {
            path_.clear();
            return *result;
        }
        if (path_.empty() || settings == saved_ || job_.running() || now < next_save_) return {};
        next_save_ = now + 1;
        job_.start(workers, [path = path_, before = std::exchange(saved_, settings), settings](auto& out) {
            out.send(save(path, before, settings));
        });
        return {};
    }

    // On quitting.
    Result<void> flush(const Settings& settings) {
        while (job_.running() && !job_.take()) std::this_thread::yield();
        return path_.empty() || settings == saved_ ? Result<void>() : save(path_, saved_, settings);
    }

private:
    static Result<void> save(const std::filesystem::path& path, const Settings& before, const Settings& after) {
        const auto result = save_settings(path, before, after);
        return result ? result : refuse("settings will not be remembered: " + result.error().message(path.string()));
    }

    std::filesystem::path path_;
    Settings saved_;
    Job<Result<void>> job_;
    double next_save_ = 0;
};

} // namespace searchlight
