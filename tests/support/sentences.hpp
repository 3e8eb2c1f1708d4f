// What the sentences of a diagnosis or a review say, with their secrets and without.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "solvers/engine/review.hpp"
#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::test {

inline std::vector<std::string> full_findings(const Review& review) {
    std::vector<std::string> texts(review.findings.size());
    std::ranges::transform(review.findings, texts.begin(), [](const Witness& finding) { return finding.caption.full; });
    return texts;
}

inline std::string redacted_text(const Review& review) {
    std::string text;
    for (const Witness& finding : review.findings) text += finding.caption.redacted() + '\n';
    return text;
}

inline std::string redacted_text(const Diagnosis& diagnosis) {
    std::string text;
    for (const Mistake& mistake : diagnosis.mistakes) text += mistake.witness.caption.redacted() + '\n';
    for (const Witness& hint : diagnosis.hints) text += hint.caption.redacted() + '\n';
    return text;
}

// Whether a number is a word of the text, so that 14 is not found in 140, in a hash or in the position 14,3.
inline bool mentions(const std::string& text, std::int64_t number) {
    const std::string word = grouped(number);
    const std::string padded = "  " + text + "  ";
    const auto joins = [](char next, char beyond) {
        return is_letter_or_digit(next) || (next == ',' && is_digit(beyond));
    };
    for (auto at = padded.find(word); at != std::string::npos; at = padded.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if (!joins(padded[at - 1], padded[at - 2]) && !joins(padded[end], padded[end + 1])) return true;
    }
    return false;
}

} // namespace searchlight::test
