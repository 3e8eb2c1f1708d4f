// What the window and the exports say about a search.
#pragma once

#include "app/ui/view.hpp"

namespace searchlight::shell {

// A program's own search may be for any puzzle, and its pictures are seen by others.
inline constexpr std::string_view own_search_title = "My search";

// "1,426", "at least 830" or "…". The answer is hidden under No spoilers, and from someone who plays by hand.
std::string answer_text(const ui::Frame& frame, int part);
// "leftovers (not exact)"
std::string algorithm_label(const ui::Frame& frame, const AlgorithmInfo& algorithm);
// "step 4,211 of 9,870"
std::string steps_text(const ui::Frame& frame);
// "longest: 1,204"; empty if hidden.
std::string best_text(const ui::Frame& frame);
// Says what an algorithm that is not exact gives, beside the true answer. It is empty for an exact one.
std::string inexact_text(const ui::Frame& frame);

// The sentence under the picture. When steps pass too fast to read, it tells what the phase is for.
std::string caption_text(const ui::Frame& frame, const ui::View& view);
// The caption where there is no side column. It also says what is asked, or that the algorithm is not exact.
std::string standalone_caption(const ui::Frame& frame, const ui::View& view);
// "Advent of Code 2024, day 20, part 1"
std::string default_title(const Session& session);
// "1,234 of 41,036 paths hashed"
std::string work_text(const ui::Frame& frame);
// Says how two runs stand to each other.
std::string comparison_text(const ui::Frame& frame);
// The search must have been made.
const PhaseInfo& phase_of(const ui::Frame& frame);
// Whether a phase has just begun. Only a search and a trace have phases.
bool shows_phase_card(const ui::Frame& frame);
// The name and purpose of a phase that has just begun, over a strip with room for two lines. The prefix is left
// out if it does not fit.
void paint_phase_card(const ui::Frame& frame, ui::Rect strip, std::string_view prefix = {});

} // namespace searchlight::shell
