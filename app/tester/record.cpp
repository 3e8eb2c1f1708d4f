#include "app/tester/record.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/tester/fault.hpp"
#include "app/tester/regex.hpp"
#include "app/tester/trials.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {

bool runs_python(const Program& program) {
    constexpr std::uintmax_t largest_script = 64 << 10;
    static const Regex python = *Regex::compile(R"(\b(?:python|pypy)[\d.]*(?:\.exe)?(?![\w/-])|\.pyw?\b)");
    const auto names_python = [](std::string_view text) { return !python.matches(text).empty(); };
    const auto starts_python = [&](const std::filesystem::path& file) {
        std::error_code error;
        const bool is_small = std::filesystem::file_size(file, error) <= largest_script;
        const std::string text = is_small ? read_file(file).value_or("") : "";
        return (text.starts_with("#!") || file.extension() == ".sh") && names_python(text);
    };
    return std::ranges::any_of(program.command, names_python) ||
           std::ranges::any_of(program.named_paths(), starts_python);
}

RecordedFailure record_failure(Trials& trials, const Fault& fault, const Evidence* evidence) {
    const auto unrecorded = [](std::string_view why) {
        return RecordedFailure{.note = fmt::format("No line is named, since {}.", why)};
    };
    constexpr double most_inquiry_seconds = 10;
    const TestSetup& setup = trials.setup;
    if (!runs_python(setup.program)) return {};
    // A program that depends on the order of a set fails only now and then.
    constexpr int most_tries = 6;
    TrialPtr trial = trials.run_recorded(*fault.trial);
    for (int tries = 1; tries < most_tries && trial && trial->run.seconds < 1.5 && !trials.fault_like(fault, trial);
         ++tries)
        trial = trials.run_recorded(*fault.trial);
    if (!trial) return unrecorded("there was no time left to record the program");
    if (trial->run.recordings.empty())
        return unrecorded(
            "Python did not load the recorder. That needs a script, Python 3.8 or later, and none of -I, -E and -S");
    const std::optional<Fault> again = trials.fault_like(fault, trial);
    if (!again) return unrecorded("the program did not fail in the same way while it was recorded");

    const auto own_text = [&](const std::string& name) {
        auto text = trials.runner.is_input_in_source() ? read_file(setup.program.folder / name) : refuse("");
        return text ? std::optional(std::move(*text)) : std::nullopt;
    };
    auto read = recording::Recording::read(trial->run.recordings, own_text);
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
    found.suspects = inquiry.suspects();
    if (!found.recording->is_whole && fault.kind != FailureKind::timeout) {
        found.note = fmt::format("The recording ends before the program does, after {}.",
                                 counted(found.recording->size(), "line"));
    } else if (found.suspects.empty()) {
        found.note = "Its run was recorded, but no line could be singled out.";
    }
    return found;
}

} // namespace searchlight
