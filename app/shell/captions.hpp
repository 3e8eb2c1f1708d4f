// What the window and the exports say about a search, with spoilers taken out where they are unwanted.
#pragma once

#include "app/ui/view.hpp"

namespace searchlight::shell {

inline constexpr std::string_view hidden_text = "•••";

// The text, less any answer and the best so far if spoilers are off.
std::string redacted(const ui::Frame& frame, std::string text, std::int64_t best = 0);
// Likewise a step's sentence; those of finds and of the last step go altogether.
std::string redacted_sentence(const ui::Frame& frame, std::string sentence, const Step& step, std::int64_t position);

// "1,426", "at least 830", "…" or hidden.
std::string answer_text(const Session& session, int part, bool spoilers);
// "leftovers (not exact)"
std::string algorithm_label(const AlgorithmInfo& algorithm);
// "9,870", "at least 9,870"
std::string total_text(const AlgorithmRun& run);
// "step 4,211 of 9,870"
std::string steps_text(const ui::Frame& frame);
// "cheats: 1,204"; empty if hidden.
std::string best_text(const ui::Frame& frame);
// For an algorithm that is not exact: what it gives, beside the true answer. Otherwise empty.
std::string inexact_text(const ui::Frame& frame);

// The sentence under the picture. At speed it changes a few times a second, so that it can be read and does not flash.
class Caption {
public:
    const std::string& at(double now, const ui::Frame& frame, const ui::View& view);

private:
    std::string text_;
    double since_ = 0;
    bool held_ = false;
};

} // namespace searchlight::shell
