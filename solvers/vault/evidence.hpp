#pragma once

#include <optional>
#include <string>
#include <utility>

#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

// The vault's evidence: a path, which in a witness or in checked work may be illegal.
struct PathEvidence final : Evidence {
    explicit PathEvidence(std::string moves) : path(std::move(moves)), focus(path.size()) {}
    PathEvidence(std::string moves, std::size_t focus_after) : path(std::move(moves)), focus(focus_after) {}

    void write(Json& part) const override;
    [[nodiscard]] std::string summary() const override;

    std::string path;
    std::size_t focus;           // the room to look at is the one after this many moves
    bool newline_hashed = false; // show the doors of a passcode that ends in a newline
};

// The marks of a path in hand, and of the shortest or longest path, which answers a part.
PathMark path_mark(const Rooms& rooms, std::string_view path);
PathMark best_path_mark(const Rooms& rooms, int part, std::string_view path);

// A part's answer, given the path that it asks about.
Solution solution_of(int part, const std::optional<std::string>& path);

} // namespace searchlight::vault
