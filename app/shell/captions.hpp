// What the window and the exports say about a search.
#pragma once

#include "app/ui/view.hpp"

namespace searchlight::shell {

// "1,426", "at least 830", "…" or hidden.
std::string answer_text(const ui::Frame& frame, int part);
// "leftovers (not exact)"
std::string algorithm_label(const AlgorithmInfo& algorithm);
// "step 4,211 of 9,870"
std::string steps_text(const ui::Frame& frame);
// "longest: 1,204"; empty if hidden.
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
