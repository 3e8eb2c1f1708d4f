// What the views share in the modes other than watching.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "app/ui/view.hpp"

namespace searchlight::ui {

// Replaces the moves made by hand, as one step of undo.
inline void set_moves(const Frame& frame, std::vector<Place> moves) {
    frame.act([moves = std::move(moves)](Session& session) { session.set_moves(moves); });
}

// The sentence that goes with the stage's exhibit, which must not be null.
inline std::string evidence_caption(const Frame& frame) {
    const Diagnoser& diagnoser = frame.session.diagnoser;
    return frame.session.mode() == Mode::diagnose ? diagnoser.witness()->caption
                                                  : (*diagnoser.review())->findings.at(0);
}

} // namespace searchlight::ui
