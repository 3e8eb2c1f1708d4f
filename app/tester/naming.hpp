#pragma once

#include "app/tester/fault.hpp"

namespace searchlight {

// The known mistakes that give the program's answer to the faulty part in every one of the trials.
std::vector<Mistake> name_mistakes(const Fault& fault, std::span<const TrialPtr> trials, const AnswerReader& reader,
                                   const Testing& testing, const Limits& limits);

} // namespace searchlight
