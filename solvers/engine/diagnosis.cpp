#include "solvers/engine/diagnosis.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace searchlight {

Diagnosis judge(const Answer& given, const Solution& right) {
    Diagnosis diagnosis{.correct = right.exact && given == right.answer, .stop = right.stop};
    const auto* theirs = std::get_if<std::int64_t>(&given);
    const auto* ours = std::get_if<std::int64_t>(&right.answer);
    if (theirs == nullptr || ours == nullptr) return diagnosis;
    if (*theirs < *ours && (right.exact || right.aim == Aim::most)) diagnosis.direction = Deviation::low;
    if (*theirs > *ours && (right.exact || right.aim == Aim::least)) diagnosis.direction = Deviation::high;
    return diagnosis;
}

bool Diagnosis::has_strong_match() const {
    return std::ranges::count(mistakes, Strength::strong, &Mistake::strength) > 0;
}

std::string matches_in_words(const Diagnosis& diagnosis) {
    if (diagnosis.mistakes.empty()) {
        return diagnosis.stop == Stop::none ? "No known mistake gives exactly this."
                                            : "None of the mistakes that were tried gives exactly this.";
    }
    return counted(std::ssize(diagnosis.mistakes), "known mistake gives", "known mistakes give") + " exactly this" +
           (diagnosis.has_strong_match() ? ". A match is evidence, not proof." : ", but that may well be chance.");
}

std::vector<std::string> common_mistakes(std::span<const Answer> guesses, std::span<const Diagnosis> diagnoses) {
    std::map<std::string, std::set<Answer>> explained;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        for (const Mistake& mistake : diagnoses[i].mistakes) {
            const std::size_t plus = mistake.id.find('+');
            explained[mistake.id.substr(0, plus)].insert(guesses[i]);
            if (plus != std::string::npos) explained[mistake.id.substr(plus + 1)].insert(guesses[i]);
        }
    }
    std::vector<std::string> common;
    for (const auto& [id, answers] : explained) {
        if (answers.size() > 1) common.push_back(id);
    }
    return common;
}

} // namespace searchlight
