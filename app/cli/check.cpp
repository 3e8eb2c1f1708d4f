#include <fmt/format.h>

#include "app/cli/cli.hpp"
#include "app/cli/events.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/io/files.hpp"
#include "app/tester/event_source.hpp"
#include "solvers/events/reader.hpp"

namespace searchlight::cli {
namespace {

using events::CheckedLog;
using events::Ending;

Json log_json(const CheckedLog& log, int part) {
    const Ending& ending = *log.text.ending;
    const bool whole = log.ended && ending.kind == Ending::Kind::finished;
    Json json{{"correct", whole && log.correct()},
              {"events", log.events.size()},
              {"missing", log.unclaimed.count},
              {"first_wrong", nullptr},
              {"part", part},
              {"claims", log.claims_made},
              {"wrong", log.false_claims.size()},
              {"warnings", log.warning_count}};
    if (!log.false_claims.empty()) {
        const Discrepancy first = log.explain(log.false_claims[0]);
        json["first_wrong"] = {{"line", log.line_of(log.false_claims[0].event)},
                               {"claimed", json_of(first.claimed)},
                               {"right", json_of(first.right)},
                               {"text", first.witness.caption.full},
                               {"step", log.false_claims[0].event + 1}};
    }
    if (log.unclaimed.has_picture()) json["missing_text"] = log.unclaimed.shown.witness.caption.full;
    if (log.claims->places.is_grid()) json["order"] = events::order_name(log.order);
    if (!whole) json["stopped"] = log.ended ? ending.cause : "checking was stopped at the time limit";
    return json;
}

void print_log(std::ostream& out, const CheckedLog& log, const Puzzle& puzzle, int part) {
    if (log.names_parts) out << fmt::format("Part {}, ", part);
    out << fmt::format("{}: {}.\n", counted(static_cast<std::int64_t>(log.events.size()), "event"), log.verdict());
    if (!log.false_claims.empty()) {
        const events::FalseClaim& first = log.false_claims[0];
        out << fmt::format("\n{}\n    {}\n", log.explain(first).witness.caption.full,
                           printable(trim(log.text.line_at(log.events[first.event].offset))));
    }
    if (const std::string& text = log.unclaimed.shown.witness.caption.full; !text.empty()) out << '\n' << text << '\n';
    for (const std::string& remark : events::remarks_on(log, part)) out << '\n' << remark << '\n';
    if (log.claims_made > 0 || log.text.is_trace || !puzzle.has_solver()) return;
    out << "\nLines like these make claims:\n";
    for (const SampleEvent& sample : puzzle.info.sample_events) out << "  " << sample.line << '\n';
}

Exit check_log(const Call& call, const Request& request, const Loaded& loaded, const events::LogText& text,
               const std::string& name) {
    if (loaded.puzzle->claims == nullptr) bad_usage("this puzzle has no events to check");
    const auto read = [&](int part) {
        const ProgressBar bar(call.streams, "Checking");
        const Question question{loaded.puzzle, loaded.input, request.task(loaded, part)};
        const auto claims = question.puzzle->claims(question.input, question.task, {});
        return events::Reader(question, claims, read_options_of(call)).read(text, request.limits);
    };
    const bool json = call.has("json");
    int part = request.part.value_or(1);
    auto log = read(part);
    // A log that has both parts is checked as far as the first that is wrong.
    if (!request.part && log->left_out > 0 && log->correct() && log->ended) {
        if (!json && !log->events.empty()) print_log(call.streams.out, *log, *loaded.puzzle, part);
        if (!json && !log->events.empty()) call.streams.out << '\n';
        part = 2;
        log = read(part);
    }
    const Exit ending = report_log(call, *log, name);
    json ? print(call.streams.out, log_json(*log, part)) : print_log(call.streams.out, *log, *loaded.puzzle, part);
    if (!log->correct()) return Exit::fault_found;
    return log->ended ? ending : request.report_stop(Stop::time);
}

Exit check_work(const Call& call, const Request& request, const Question& question, const std::string& bytes,
                const std::string& name) {
    const auto text = read_text(bytes);
    if (!text) require(std::unexpected(text.error()), name);
    const auto review = question.puzzle->review(question.input, question.task, *text, std::nullopt, request.limits);
    if (!review && request.limits.expired()) return request.report_stop(Stop::time);
    if (!review) {
        Diagnostic refusal = review.error();
        if (const auto& samples = question.puzzle->info.sample_events; !samples.empty())
            refusal.cause += "; or print events, such as " + std::string(samples[0].line);
        require(std::unexpected(refusal), name);
    }
    Json json{{"correct", review->correct},
              {"events", 0},
              {"missing", review->missing.value_or(0)},
              {"first_wrong", nullptr}};
    // A path or a plan is right or wrong as a whole.
    const Diagnostic whole{.line = text->lines[0].number, .cause = review->findings[0].caption.full};
    const bool is_wrong = !review->correct && review->stop == Stop::none;
    if (review->first_wrong || (is_wrong && review->missing.value_or(0) == 0)) {
        const Diagnostic wrong = review->first_wrong.value_or(whole);
        json["first_wrong"] = {{"line", wrong.line}, {"claimed", nullptr}, {"right", nullptr}, {"text", wrong.cause}};
    }
    for (const Witness& finding : review->findings) {
        json["findings"].push_back(finding.caption.full);
        if (!call.has("json")) call.streams.out << finding.caption.full << '\n';
    }
    if (review->ambiguous)
        call.note(fmt::format("it is a guess that {} gives {}", name, review->readings[review->reading]));
    if (review->stop != Stop::none)
        json["stopped"] = fmt::format("checking was stopped at the {} limit", stop_name(review->stop));
    if (call.has("json")) print(call.streams.out, json);
    return is_wrong ? Exit::fault_found : request.report_stop(review->stop);
}

Exit run_check(const Call& call) {
    const Request request(call);
    request.enforce_time_limit();
    const auto work = call.text("WORK");
    if (work.has_value() == !call.program.empty())
        bad_usage("give a log or your work after FILE, or else your program after `--`");
    if (work == "-" && request.file == "-") bad_usage("FILE and WORK cannot both be standard input");
    if (call.has("algorithm")) bad_usage("--algorithm is for Searchlight's own searches, and `check` reads yours");
    std::ignore = read_options_of(call);
    const std::string input = request.read();
    const Loaded loaded = request.load(input);
    const Question question{loaded.puzzle, loaded.input, request.task(loaded, request.part.value_or(1))};

    // What has come by then still has to be checked.
    const Limits reading = request.limits.within(request.budget.seconds * 0.75);
    events::LiveLog log;
    if (!work) {
        const LoggedRun run{{call.program, std::filesystem::current_path()},
                            OwnInput::of(*loaded.input, request.file == "-" ? "" : whole_path(*request.file)),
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
    const bool is_work = !log.has_events() && !bytes.empty() && log.text().ending->kind == Ending::Kind::finished &&
                         loaded.puzzle->has_solver();
    return is_work ? check_work(call, request, question, bytes, name)
                   : check_log(call, request, loaded, log.text(), name);
}

} // namespace

Command check_command() {
    return {.name = "check",
            .summary = "Check your program's events, or your work: check FILE WORK, or check FILE -- COMMAND [ARG...]",
            .file = TakesFile::required,
            .options = {{"WORK", "", "A log of events, or else a list of cheats, a path or a plan; - for a pipe"},
                        order_option(),
                        {"json", "", "Print one JSON object"}},
            .run = run_check,
            .takes_program = true,
            .takes_events = true};
}

} // namespace searchlight::cli
