// One table of all that keys, menus, buttons and the palette can do.
#pragma once

#include "app/shell/shell.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::shell {

struct Command {
    std::string_view menu; // also its group on the shortcut sheet
    std::string_view name;
    std::optional<Chord> chord;
    void (*run)(Shell&);
    bool (*enabled)(const Shell&) = nullptr; // null: always
    bool (*checked)(const Shell&) = nullptr;
    bool starts_group = false;

    [[nodiscard]] bool available(const Shell& shell) const { return enabled == nullptr || enabled(shell); }
    [[nodiscard]] std::string keys() const { return chord ? chord->text() : ""; }
    // Runs it after the frame, if it is still available then.
    void queue(Shell& shell) const;
};

inline constexpr std::array<const char*, 6> menus{"File", "Edit", "Search", "View", "Teach", "Help"};

const std::vector<Command>& commands();
const Command& command(std::string_view name);
const Command* command_for(Chord chord);

// An icon whose tooltip names the command and its key.
void command_button(Shell& shell, std::string_view name, const char* icon, Look look = Look::quiet);

} // namespace searchlight::shell
