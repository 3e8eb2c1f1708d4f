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
    bool (*checked)(const Shell&) = nullptr; // asked only while it is enabled
    bool starts_group = false;

    [[nodiscard]] bool available(const Shell& shell) const { return enabled == nullptr || enabled(shell); }
    [[nodiscard]] bool is_checked(const Shell& shell) const {
        return checked != nullptr && available(shell) && checked(shell);
    }
    [[nodiscard]] std::string keys() const { return chord ? chord->text() : ""; }
    [[nodiscard]] std::string tip() const { return std::string(name) + (chord ? " (" + keys() + ")" : ""); }
    // Runs the command after the frame, if it is still available then.
    void queue(Shell& shell) const;
};

inline constexpr std::array<const char*, 6> menus{"File", "Edit", "Search", "View", "Teach", "Help"};

const std::vector<Command>& commands();
const Command& command(std::string_view name);
const Command* command_for(Chord chord);

// Whether what is pasted or dropped goes into the box of My solver, rather than being opened.
bool takes_work(const Shell& shell);

// These run the named command when they are clicked, and their tooltip gives its name and its key.
void command_button(Shell& shell, std::string_view name, std::string_view label, Look look = Look::plain,
                    float width = 0, const char* icon = nullptr);
void command_icon(Shell& shell, std::string_view name, const char* icon, Look look = Look::quiet);
// This one takes its place from the right of the strip.
void command_icon(Shell& shell, Rect& strip, std::string_view name, const char* icon, Look look = Look::quiet);

} // namespace searchlight::shell
