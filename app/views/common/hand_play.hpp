// What playing by hand shares. The session keeps the moves, as places, and each change is one step of undo.
#pragma once

#include "app/ui/frame.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::ui {

inline void set_moves(const Frame& frame, std::vector<Place> moves) {
    frame.act([moves = std::move(moves)](Session& session) { session.set_moves(moves); });
}

// Makes the move, or tells why it cannot be made.
inline void try_move(const Frame& frame, const Result<Place>& move) {
    if (!move) return frame.notify(move.error().cause);
    std::vector<Place> moves = frame.moves;
    moves.push_back(*move);
    set_moves(frame, std::move(moves));
}

inline void take_back(const Frame& frame, std::size_t index) {
    if (index >= frame.moves.size()) return;
    std::vector<Place> moves = frame.moves;
    moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(index));
    set_moves(frame, std::move(moves));
}

inline void start_again_button(const Frame& frame, float width, const char* icon = nullptr) {
    const Disabled at_start(frame.moves.empty());
    if (button("Start again", Look::plain, width, icon)) set_moves(frame, {});
}

// How far a score falls short of the best known. Nothing if it matches a best that is not proved.
inline std::optional<std::int64_t> shortfall(const Frame& frame, std::int64_t score) {
    const Solution* best = frame.secret_solution();
    if (best == nullptr || !best->score()) return std::nullopt;
    const std::int64_t behind = best->aim == Aim::most ? *best->score() - score : score - *best->score();
    return behind > 0 || best->exact ? std::optional(behind) : std::nullopt;
}

} // namespace searchlight::ui
