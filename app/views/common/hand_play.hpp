// What the views share in the modes other than watching.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "app/ui/view.hpp"

namespace searchlight::ui {

// Replaces the moves made by hand, as one step of undo.
inline void set_moves(const Stage& stage, std::vector<Place> moves) {
    stage.act([moves = std::move(moves)](Session& session) { session.set_moves(moves); });
}

// The sentence that goes with the stage's exhibit, which must not be null.
inline std::string exhibit_caption(const Stage& stage) {
    const Coach& coach = stage.session.coach;
    return stage.session.mode() == Mode::diagnose ? coach.witness()->caption : (*coach.review())->findings.at(0);
}

} // namespace searchlight::ui
