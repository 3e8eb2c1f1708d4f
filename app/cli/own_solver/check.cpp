#include <fmt/format.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/own_solver/events.hpp"
#include "app/cli/progress.hpp"
#include "app/io/files.hpp"
#include "app/tester/event_source.hpp"
#include "solvers/engine/review.hpp"
#include "solvers/events/reader.hpp"

namespace searchlight::cli {
namespace {

using events::CheckedLog;
using events::Ending;

struct CheckedPart {
    int part = 1;
    std::shared_ptr<const CheckedLog> log;
};

Json first_wrong_json(int line, const Discrepancy& wrong) {
    return {{"line", line},
            {"claimed", json_of(wrong.claimed)},
            {"right", json_of(wrong.right)},
            {"text", wrong.witness.caption.full}};
}

// The fields describe the last part that was checked. All parts share one reading.
Json log_json(const std::vector<CheckedPart>& parts, bool correct) {
    const CheckedLog& log = *parts.back().log;
    Json json{{"correct", correct},
              {"events", log.events.size()},
              {"missing", log.unclaimed.count},
              {"first_wrong", nullptr},
              {"part", parts.back().part},
              {"claims", log.claims_made},
              {"wrong", log.false_claims.size()},
              {"unread", log.unread},
              {"warnings", log.warning_count},
              {"first_distance", std::max(parts[0].log->first_distance, log.first_distance)}};
    if (!log.false_claims.empty()) {
        const events::FalseClaim& first = log.false_claims[0];
        json["first_wrong"] = first_wrong_json(log.line_of(first.event), log.explain(first));
        json["first_wrong"]["step"] = first.event + 1;
    }
    json["observations"] = Json::array();
    for (const events::Contradiction& found : log.contradictions)
        json["observations"].push_back(
            {{"id", found.id}, {"step", found.event + 1}, {"text", found.witness.caption.full}});
    if (log.graph && !log.states->is_bare_cells) {
        json["states"] = log.graph->states.size();
        json["searches"] = log.graph->searches();
        json["recorded"] = log.is_recorded();
        json["fields"] = log.states->fields();
    }
    if (log.unclaimed.shown.has_picture()) json["missing_text"] = log.unclaimed.shown.caption.full;
    if (log.claims->places.is_grid()) {
        json["order"] = events::order_name(log.notation.order);
        json["shift"] = log.notation.shift;
    }
    if (!log.is_whole())
        json["stopped"] = log.ended ? log.text.ending->cause : "checking was stopped at the time limit";
    return json;
}

void print_log(std::ostream& out, const CheckedLog& log, int part) {
    if (log.names_parts || part == 2 || log.text.origin) out << fmt::format("Part {}, ", part);
    out << fmt::format("{}: {}.\n", counted(static_cast<std::int64_t>(log.events.size()), "event"), log.verdict());
    if (!log.false_claims.empty()) {
        const events::FalseClaim& first = log.false_claims[0];
        out << fmt::format("\n{}\n    {}\n", log.explain(first).witness.caption.full,
                           printable(trim(log.text.line_at(log.events[first.event].offset))));
    }
    for (const events::Contradiction& found : log.contradictions) {
        out << fmt::format("\nStep {}: {}\n    {}\n", grouped(found.event + 1), found.witness.caption.full,
                           printable(trim(log.text.line_at(log.events[found.event].offset))));
    }
    if (const std::string& text = log.unclaimed.shown.caption.full; !text.empty()) out << '\n' << text << '\n';
}

// The parts share one reading, which is named once.
void print_parts(std::ostream& out, const std::vector<CheckedPart>& parts) {
    std::vector<std::string> remarks;
    for (const char* gap = ""; const auto& [part, log] : parts) {
        print_log(out << std::exchange(gap, "\n"), *log, part);
        for (std::string& remark : events::remarks_on(*log, part)) {
            if (std::ranges::count(remarks, remark) == 0) remarks.push_back(std::move(remark));
        }
    }
    if (!remarks.empty()) out << '\n';
    for (const std::string& remark : remarks) out << remark << '\n';
}

Task task_of_trace(const Request& request, const Loaded& loaded, const TraceOrigin& origin, const std::string& name) {
    const auto task =
        origin.task_on({loaded.puzzle, loaded.input, loaded.puzzle->task(1)}, sha256(loaded.input->text()));
    if (!task) require(std::unexpected(task.error()), name);
    require_task_of_trace(request, *task);
    return *task;
}

// The parts that have events, as far as the first that is wrong. There is at least one.
std::vector<CheckedPart> check_parts(const Call& call, const Request& request, const Loaded& loaded,
                                     const events::LogText& text, const std::string& name) {
    const auto read = [&](const Task& task) {
        const ProgressBar bar(call.streams, "Checking");
        const auto claims = loaded.puzzle->claims(loaded.input, task, {});
        events::Reader reader({loaded.puzzle, loaded.input, task}, claims, read_options_of(call));
        return CheckedPart{task.part, reader.read(text, request.limits)};
    };
    if (text.origin) return {read(task_of_trace(request, loaded, *text.origin, name))};
    const CheckedPart first = read(request.task(loaded, request.part.value_or(1)));
    const CheckedLog& log = *first.log;
    if (request.part || !log.ended) return {first};
    if (log.left_out > 0 && !log.has_fault()) {
        const CheckedPart second = read(request.task(loaded, 2));
        return log.events.empty() ? std::vector{second} : std::vector{first, second};
    }
    // Nothing says which part it is of, so it may as well be the second.
    if (log.holds_in_other_part && !log.names_parts) {
        if (const CheckedPart second = read(request.task(loaded, 2)); !second.log->has_fault()) return {second};
    }
    return {first};
}

// The last part's reading skipped the events of the first, so their warnings are reported here.
void report_own_warnings(const Call& call, const CheckedLog& first, const CheckedLog& last, const std::string& name) {
    for (const Diagnostic& warning : first.warnings | std::views::take(most_warnings_shown)) {
        if (std::ranges::count(last.warnings, warning.line, &Diagnostic::line) == 0)
            call.streams.err << warning.message(name) + '\n';
    }
}

Exit check_log(const Call& call, const Request& request, const Loaded& loaded, const events::LogText& text,
               const std::string& name) {
    if (loaded.puzzle->claims == nullptr) bad_usage("this puzzle has no events to check");
    const std::vector<CheckedPart> parts = check_parts(call, request, loaded, text, name);
    const CheckedLog& last = *parts.back().log;
    const auto in_any_part = [&](const auto& holds) {
        return std::ranges::any_of(parts, [&](const CheckedPart& any) { return holds(*any.log); });
    };
    const bool has_claims = in_any_part([](const CheckedLog& log) { return !log.claims_nothing(); });
    const bool has_unread = in_any_part([](const CheckedLog& log) { return log.unread > 0; });

    if (parts.size() > 1) report_own_warnings(call, *parts[0].log, last, name);
    Exit exit = report_log(call, last, name);
    if (last.has_fault()) {
        exit = Exit::fault_found;
    } else if (!last.ended) {
        exit = request.report_stop(Stop::time);
    } else if (exit == Exit::done && (has_unread || !has_claims)) {
        call.note(has_unread ? "the log cannot be called correct while an event is unread"
                             : "the log claims nothing, so it cannot be called correct");
        exit = Exit::failed;
    }
    if (call.has("json")) {
        print(call.streams.out, log_json(parts, exit == Exit::done));
        return exit;
    }
    print_parts(call.streams.out, parts);
    if (!has_claims && last.unsettled == 0) {
        call.streams.out << "\nLines like these make claims:\n";
        for (const SampleEvent& sample : loaded.puzzle->info.sample_events)
            call.streams.out << "  " << sample.line << '\n';
    }
    return exit;
}

Exit check_work(const Call& call, const Request& request, const Question& question, const std::string& bytes,
                const std::string& name) {
    const auto text = read_text(bytes);
    if (!text) require(std::unexpected(text.error()), name);
    const auto review = review_work(question, *text, read_options_of(call).order, request.limits);
    if (!review && request.limits.expired()) return request.report_stop(Stop::time);
    if (!review) {
        Diagnostic refusal = review.error();
        if (const auto& samples = question.puzzle->info.sample_events; !samples.empty())
            refusal.cause += "; or print events, such as " + std::string(samples[0].line);
        require(std::unexpected(refusal), name);
    }
    call.forbid({"fields"}, "for work that is no log");
    if (call.has("order") && !review->notation) bad_usage("--order is for cells, and this work has none");
    Json json{{"correct", review->correct}, {"events", 0}, {"missing", review->missing}, {"first_wrong", nullptr}};
    if (const auto& wrong = review->first_wrong)
        json["first_wrong"] = first_wrong_json(wrong->line, wrong->discrepancy);
    for (const Witness& finding : review->findings) {
        json["findings"].push_back(finding.caption.full);
        if (!call.has("json")) call.streams.out << finding.caption.full << '\n';
    }
    if (const Readings& readings = review->readings; readings.is_guess)
        call.note(fmt::format("it is a guess that {} gives {}", name, readings.names[readings.used]));
    if (review->stop != Stop::none)
        json["stopped"] = fmt::format("checking was stopped at the {} limit", stop_name(review->stop));
    if (call.has("json")) print(call.streams.out, json);
    return review->correct || review->stop != Stop::none ? request.report_stop(review->stop) : Exit::fault_found;
}

Exit run_check(const Call& call) {
    const Request request(call);
    request.enforce_time_limit();
    if (call.has("WORK") && call.has("events")) bad_usage("--events LOG stands for WORK, so give only one of them");
    const auto work = call.text(call.has("events") ? "events" : "WORK");
    request.forbid_options_without_file();
    if (work.has_value() == !call.program.empty())
        bad_usage("give a log or your work after FILE, a log with --events, or else your program after `--`");
    if (work == "-" && request.file == "-") bad_usage("FILE and WORK cannot both be standard input");
    call.forbid({"algorithm"}, "for `check`, which reads your own search");
    std::ignore = read_options_of(call);
    const std::string input = request.read();
    const auto load = [&](bool beside_events) {
        Loaded loaded = request.load(input, beside_events);
        std::ignore = request.task(loaded, request.part.value_or(1));
        return loaded;
    };

    // Reading stops early, so that there is time left to check what was read.
    const Limits reading = request.limits.within(request.budget.seconds * 0.75);
    events::LiveLog log;
    if (!work) {
        const Loaded loaded = load(true);
        const LoggedRun run{
            {call.program, std::filesystem::current_path()},
            OwnInput::of(*loaded.input, request.file.value_or("-") == "-" ? "" : whole_path(*request.file)),
            request.file == "-" ? std::optional(input) : std::nullopt};
        if (const auto ran = run_into_log(run, log, reading); !ran) bad_usage(ran.error().cause);
        return check_log(call, request, loaded, log.text(), "<output>");
    }
    const std::string name = *work == "-" ? "<stdin>" : printable(*work);
    std::string bytes; // in case it is no log
    require(read_log(*work, log, reading,
                     [&](std::string_view piece) {
                         if (bytes.size() <= max_input_bytes && !log.has_events()) bytes += piece;
                     }),
            name);
    const bool is_work = !log.has_events() && !bytes.empty() && log.text().ending->kind == Ending::Kind::finished;
    if (!is_work || !request.file) return check_log(call, request, load(true), log.text(), name);
    const Loaded loaded = load(false);
    return check_work(call, request, {loaded.puzzle, loaded.input, request.task(loaded, request.part.value_or(1))},
                      bytes, name);
}

} // namespace

Command check_command() {
    return {
        .name = "check",
        .summary = "Check your program's events, or your work: check FILE WORK, or check [FILE] -- COMMAND [ARG...]",
        .file = TakesFile::optional,
        .options = {{"WORK", "", "A log of events, or else a list of cheats, a path or a plan; - for a pipe"},
                    {"events", "LOG", "The same as WORK"},
                    order_option(),
                    fields_option(),
                    {"json", "", "Print one JSON object"}},
        .run = run_check,
        .takes_program = true};
}

} // namespace searchlight::cli
