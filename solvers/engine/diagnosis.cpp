#include "solvers/engine/diagnosis.hpp"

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

} // namespace searchlight
