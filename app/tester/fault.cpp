#include "app/tester/fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace searchlight {

std::string quoted_output(const ProgramRun& run) {
    const std::string& text = run.errors.empty() || (run.status == 0 && !run.output.empty()) ? run.output : run.errors;
    if (text.empty()) return " It printed nothing.";
    std::string quoted = run.cut ? " Its output was too long, and is cut. It ends:" : " Its output ends:";
    for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1)
        quoted += "\n    " + text.substr(at, text.find('\n', at) - at);
    return quoted;
}

std::vector<Fault> faults_of(const TrialPtr& trial, const AnswerReader& reader, const TestSetup& setup) {
    const bool ended_well = reader.ended_well(*trial);
    std::vector<Fault> faults;
    std::optional<int> unanswered;
    for (const int part : {1, 2}) {
        const PrintedValue* printed = reader.read(*trial, part);
        if (printed == nullptr && setup.part != 3 - part && !unanswered) unanswered = part;
        if (!reader.knows(part) || (printed == nullptr && !ended_well)) continue;
        const Answer got = printed != nullptr ? printed->value : Answer();
        const auto is_right = [&](const PrintedValue& value) { return trial->is_right(part, value.value); };
        // A program may word an answer of 0 or 1 differently, so that it is not in its usual place.
        if (printed != nullptr ? is_right(*printed)
                               : is_nothing(trial->answer(part)) || std::ranges::any_of(trial->values, is_right))
            continue;
        if (trial->answer(part) == Answer() && is_nothing(got)) continue;
        faults.push_back({trial, FailureKind::wrong, part, judge(got, {trial->answer(part)}).direction, got});
    }
    if (!ended_well && (unanswered || setup.part == 0)) {
        faults.push_back({trial, trial->exited() ? FailureKind::crash : FailureKind::timeout, unanswered.value_or(2)});
    }
    return faults;
}

std::string describe_end(const ProgramRun& run) {
    if (run.end == ProgramRun::End::flooded)
        return fmt::format("prints more than {} MiB without ending, and its output is cut",
                           ProgramRun::most_printed >> 20);
    if (run.end == ProgramRun::End::over_memory) return "takes more memory than it may";
    if (run.end == ProgramRun::End::over_time)
        return fmt::format("does not end within {:.3g} s", std::round(run.seconds * 10) / 10);
    const char* crash = crash_name(run.status);
    return crash != nullptr ? fmt::format("crashes ({})", crash) : fmt::format("exits with status {}", run.status);
}

std::string describe(const Fault& fault) {
    if (fault.kind != FailureKind::wrong) return describe_end(fault.trial->run);
    const char* how = fault.direction == Deviation::high  ? "is too high"
                      : fault.direction == Deviation::low ? "is too low"
                      : fault.got == Answer()             ? "finds no answer"
                                                          : "is wrong";
    return fmt::format("{} in part {}", how, fault.part);
}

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
