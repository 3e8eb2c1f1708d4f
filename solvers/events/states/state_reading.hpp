// How a log is read when no puzzle judges it: which of a state's fields are its cell, and which its heading.
#pragma once

#include "solvers/engine/claims.hpp"
#include "solvers/events/log_text.hpp"
#include "solvers/events/states/state_text.hpp"

namespace searchlight::events {

// An event of this kind begins a search. A log that has one is divided by them alone.
inline constexpr std::string_view search_kind = "search";

// What each field of a state is for, counting from 0. As text, it has a word for each field: "y,x,heading,_".
struct FieldRoles {
    static constexpr int none = -1;

    int x = none; // if there is none, states are drawn as a graph
    int y = none;
    int heading = none;
    int heading_width = 0; // two fields are a vector

    static Result<FieldRoles> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    bool operator==(const FieldRoles&) const = default;
};

// How the states of one shape lie on the map.
struct StateLayout {
    std::uint32_t shape = 0;
    std::string example;
    FieldRoles roles;
    int shift = 0;                           // what is written for the first row and the first column
    std::array<std::uint64_t, 4> headings{}; // the key of the value that points up, down, left and right; or else 0
    bool is_bare_cell = false;               // so one that is off the map is a slip

    // Nowhere if it is off the map.
    [[nodiscard]] Place place_of(const StateFields& fields, const Places& places) const;
    [[nodiscard]] int heading_of(const StateFields& fields) const;
    [[nodiscard]] CellNotation notation() const;
    // "In a state such as (3, 7, 'N'), field 1 is the row, ..."
    [[nodiscard]] std::string remark() const;
    bool operator==(const StateLayout&) const = default;
};

struct StateReading {
    bool is_recorded = false;         // the recorder for Python wrote it
    bool is_bare_cells = false;       // it has only cells and no parents, so nothing is kept of it but its events
    bool is_branch = false;           // it is one way out of a longer log, and ends where that way does
    std::vector<StateLayout> layouts; // the commonest is first; a state of any other shape has no cell

    // The roles of the fields in its first layout, as text.
    [[nodiscard]] std::string fields() const { return (layouts.empty() ? FieldRoles() : layouts[0].roles).text(); }
    bool operator==(const StateReading&) const = default;
};

// What the user has settled.
struct FieldChoice {
    std::optional<CellOrder> order;
    std::optional<FieldRoles> roles;
};

// Goes by a sample of a few thousand events. It gives none if the log is for the puzzle's own claims to read.
std::optional<StateReading> choose_state_reading(const LogText& text, const Claims& claims, const FieldChoice& choice);

// Claims that place any state, and check nothing.
class StateClaims final : public Claims {
public:
    StateClaims(const Places& of_puzzle, StateReading reading);

    Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const override;
    // Whether the PLACE is a single state or cell.
    [[nodiscard]] bool names_one_state(std::string_view text) const;
    [[nodiscard]] Place place_of(std::string_view state) const;

private:
    [[nodiscard]] const StateLayout* layout_of(const StateFields& fields) const;

    StateReading reading_;
};

} // namespace searchlight::events
