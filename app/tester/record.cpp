#include "app/tester/record.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/tester/fault.hpp"
#include "app/tester/mend.hpp"
#include "app/tester/trials.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

using recording::Suspect;

// An edit that works is better evidence than an inference. So such edits come first, and of the inference only the line
// at which the fault shows is kept.
std::vector<Suspect> merged(std::vector<Suspect> mends, const recording::Inquiry& inquiry) {
    if (mends.empty()) return inquiry.suspects();
    if (inquiry.suspects().empty()) return mends;
    const Suspect& shown = inquiry.suspects()[0];
    const auto same = std::ranges::find_if(
        mends, [&](const Suspect& any) { return inquiry.recording.share_a_line(any.tick, shown.tick); });
    if (same == mends.end()) {
        mends.push_back(shown);
    } else {
        *same = {shown.tick, shown.why.substr(0, shown.why.size() - 1) + ". " + same->why, shown.subject, same->edit};
    }
    return mends;
}

} // namespace

RecordedFailure record_failure(Trials& trials, const Fault& fault, const Evidence* evidence) {
    const auto unrecorded = [](std::string_view why) {
        return RecordedFailure{.note = fmt::format("No line is named, since {}.", why)};
    };
    constexpr double most_inquiry_seconds = 10;
    const TestSetup& setup = trials.setup;
    if (!runs_python(setup.program)) return {};
    const double seconds = fault.trial->exited() ? PythonTool::recorder_seconds +
                                                       2 * std::max(trials.run_limit(), fault.trial->run.seconds)
                                                 : 2;
    const TrialPtr trial = trials.run_with(PythonTool::recorder(), fault.trial->input, seconds);
    if (!trial) return unrecorded("there was no time left to record the program");
    if (trial->run.tool_results.empty())
        return unrecorded(
            "Python did not load the recorder. That needs a script, Python 3.8 or later, and none of -I, -E and -S");
    const std::optional<Fault> again = trials.fault_like(fault, trial);
    if (!again) return unrecorded("the program did not fail in the same way while it was recorded");

    const auto own_text = [&](const std::string& name) {
        auto text = trials.runner.is_input_in_source() ? read_file(setup.program.folder / name) : refuse("");
        return text ? std::optional(std::move(*text)) : std::nullopt;
    };
    auto read = recording::Recording::read(trial->run.tool_results, own_text);
    if (!read) return unrecorded(read.error().cause);
    RecordedFailure found{std::make_shared<const recording::Recording>(std::move(*read)),
                          trial->observed(fault.part, again->got)};
    recording::Inquiry inquiry(*found.recording, found.observed);
    inquiry.evidence = evidence;
    if (fault.kind == FailureKind::timeout) {
        inquiry.accuse_of_no_end();
    } else {
        // A crash in a thread leaves the status at 0, and shows only as a missing answer.
        const bool is_silent = is_nothing(again->got) && trial->run.succeeded();
        if (fault.kind == FailureKind::crash || is_silent) inquiry.accuse_of_crash();
        const bool is_open = fault.kind == FailureKind::wrong || found.recording->crash != recording::no_tick;
        if (is_open && setup.testing().inquire != nullptr && inquiry.suspects().empty())
            setup.testing().inquire(inquiry, trials.limits.within(most_inquiry_seconds));
        // Any other crash may belong to a later part, so it comes last.
        if (is_nothing(again->got) && inquiry.suspects().empty()) inquiry.accuse_of_crash();
    }
    found.suspects = merged(find_mends(trials, fault, inquiry), inquiry);
    if (!found.recording->is_whole && fault.kind != FailureKind::timeout) {
        found.note = fmt::format("The recording ends before the program does, after {}.",
                                 counted(found.recording->size(), "line"));
    } else if (found.suspects.empty()) {
        found.note = "Its run was recorded, but no line could be singled out.";
    }
    return found;
}

} // namespace searchlight
