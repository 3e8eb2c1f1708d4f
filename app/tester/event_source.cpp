#include "app/tester/event_source.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/tester/runner.hpp"

namespace searchlight {
namespace {

using EndingKind = events::Ending::Kind;

Result<void> end_unread(events::LiveLog& log, const Diagnostic& refusal) {
    log.end({EndingKind::unreadable, refusal.cause});
    return std::unexpected(refusal);
}

Result<void> end_early(events::LiveLog& log, const Limits& limits, std::string_view subject) {
    log.end({EndingKind::stopped,
             fmt::format("{} was stopped{}", subject, limits.cancel.stop_requested() ? "" : " at the time limit")});
    return {};
}

} // namespace

Result<void> read_log(const std::filesystem::path& path, events::LiveLog& log, const Limits& limits,
                      const std::function<void(std::string_view)>& also) {
    const auto read = read_in_pieces(path, limits, [&](std::string_view bytes) {
        if (also) also(bytes);
        return log.append(bytes) && !limits.expired();
    });
    if (limits.expired()) return end_early(log, limits, "reading");
    if (!read) return end_unread(log, read.error());
    log.end({EndingKind::finished, "the log was read to its end"});
    return {};
}

Result<void> run_into_log(const LoggedRun& run, events::LiveLog& log, const Limits& limits) {
    const auto text = run.text ? *run.text : run.own.path.empty() ? std::string() : read_file(run.own.path, limits);
    if (!text) return end_unread(log, {.cause = text.error().message(printable(run.own.path.string()))});
    const auto runner = Runner::create(run.program, run.own, run.text ? Runner::Where::apart : Runner::Where::in_place);
    if (!runner) return end_unread(log, runner.error());
    bool open = true;
    // Each stream's lines are put together by themselves, so that a progress bar on one breaks no event on the other.
    std::array<std::string, 2> unfinished;
    const auto take = [&](int stream, std::string_view bytes) {
        constexpr std::size_t longest_line = 1 << 20;
        std::string& lines = unfinished[stream].append(bytes);
        if (lines.size() > longest_line && !lines.contains('\n')) lines += '\n';
        const std::size_t whole = lines.rfind('\n') + 1;
        if (whole > 0) open = log.append(std::string_view(lines).substr(0, whole));
        lines.erase(0, whole);
    };
    const auto ended =
        (*runner)->run({.text = *text,
                        .must_stop = [&](const ProgramRun&) { return !open || limits.expired(); },
                        .tool = runs_python(run.program) ? std::optional(PythonTool::searches()) : std::nullopt,
                        .on_output = take,
                        .on_tool_events = [&](std::string_view lines) { open = log.append_recorded(lines); }},
                       limits.cancel);
    if (!unfinished[1].empty()) log.append(unfinished[1] + '\n');
    log.append(unfinished[0]);
    if (ended && ended->end == ProgramRun::End::over_memory) {
        log.end({EndingKind::stopped, "the program was stopped, since it took half of the machine's memory"});
        return {};
    }
    if (ended ? ended->end != ProgramRun::End::exited : limits.expired()) return end_early(log, limits, "the program");
    if (!ended) return end_unread(log, ended.error());
    const char* crash = crash_name(ended->status);
    log.end({ended->status == 0 ? EndingKind::finished : EndingKind::crashed,
             crash != nullptr ? fmt::format("the program crashed ({})", crash)
                              : fmt::format("the program exited with status {}", ended->status)});
    return {};
}

} // namespace searchlight
