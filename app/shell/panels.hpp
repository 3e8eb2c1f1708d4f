#pragma once

#include "app/model/app_model.hpp"

namespace searchlight::shell {

enum class Panel { controls, code, tabs };

// Which panels are open. The settings say so, except while a bookmark that names its own is on show.
class Panels {
public:
    explicit Panels(AppModel& model) : model_(model) {}

    // Takes on the panels of the document that has just been opened.
    void start_afresh() {
        for (std::size_t panel = 0; panel < keys.size(); ++panel) {
            const ViewState& view = model_.document().moment.view;
            const auto stored = view.find(keys[panel]);
            of_bookmark_[panel] = stored != view.end() ? std::optional(stored->second != 0) : std::nullopt;
        }
    }
    void toggle(Panel panel) {
        const auto index = static_cast<std::size_t>(panel);
        bool& open = follows_bookmark(index) ? *of_bookmark_[index] : model_.settings.*switches[index];
        open = !open;
    }

    [[nodiscard]] bool is_open(Panel panel) const {
        const auto index = static_cast<std::size_t>(panel);
        return follows_bookmark(index) ? *of_bookmark_[index] : model_.settings.*switches[index];
    }
    // A bookmark names the panels that were closed, and leaves the others to whoever opens it.
    [[nodiscard]] ViewState added_to(ViewState view) const {
        for (std::size_t panel = 0; panel < keys.size(); ++panel) {
            if (!is_open(static_cast<Panel>(panel))) view[keys[panel]] = 0;
        }
        return view;
    }

private:
    static constexpr std::array keys{"panel.controls", "panel.code", "panel.tabs"};
    static constexpr std::array switches{&Settings::controls_open, &Settings::code_open, &Settings::tabs_open};

    [[nodiscard]] bool follows_bookmark(std::size_t index) const {
        return of_bookmark_[index] && model_.lesson.shown_bookmark() != nullptr;
    }

    AppModel& model_;
    std::array<std::optional<bool>, keys.size()> of_bookmark_;
};

} // namespace searchlight::shell
