#include <algorithm>

#include "app/tester/stages.hpp"

namespace searchlight {

std::vector<Mistake> name_mistakes(const Fault& fault, std::span<const TrialPtr> trials, const AnswerReader& reader,
                                   const Testing& testing, const Limits& limits) {
    if (fault.kind == FailureKind::timeout) return {};
    std::vector seen{fault.trial->observed(fault.part, fault.got)};
    // A crash counts as no answer, which is what some mistakes lead to.
    const auto add_part = [&](int part) {
        for (const TrialPtr& trial : trials) {
            const PrintedValue* printed = reader.read(*trial, part);
            if (printed == nullptr && !trial->exited()) continue;
            const bool silent_zero = printed == nullptr && reader.ended_well(*trial) && is_nothing(trial->answer(part));
            seen.push_back(trial->observed(part, printed != nullptr ? printed->value
                                                 : silent_zero      ? trial->answer(part)
                                                                    : Answer()));
        }
    };
    add_part(fault.part);
    std::vector<Mistake> mistakes = testing.fitting_mistakes(seen, limits);
    // Countless bugs make a program find nothing. So that never names a wrong parameter or a pair of mistakes, and it
    // names a single rule only if the other part agrees.
    const bool always_nothing = std::ranges::all_of(seen, is_nothing, &Observation::given);
    std::erase_if(mistakes, [&](const Mistake& one) { return always_nothing && (one.value || one.id.contains('+')); });
    if (mistakes.empty() || !reader.knows(3 - fault.part)) return mistakes;

    // Mistakes that are alike in one part may differ in the other, which tells them apart if the code is shared.
    add_part(3 - fault.part);
    std::vector<Mistake> in_both = testing.fitting_mistakes(seen, limits);
    std::erase_if(in_both, [&](const Mistake& one) { return std::ranges::count(mistakes, one.id, &Mistake::id) == 0; });
    return !in_both.empty() || always_nothing ? in_both : mistakes;
}

} // namespace searchlight
