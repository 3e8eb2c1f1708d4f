#include "app/export/trace.hpp"

#include <fmt/format.h>

#include <ostream>

#include "app/cli/cli.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

TraceEnd trace_to_file(const Call& call, TraceJob job, const std::string& path) {
    ProgressBar progress(call.streams, "Tracing");
    job.progress = [&](std::int64_t step) { progress.show("Tracing step " + grouped(step)); };
    const auto end = save_trace(job, path);
    if (!end) require(std::unexpected(end.error()), path);
    return *end;
}

// A pipe takes a write of up to 4096 bytes whole or not at all, so a forced exit leaves no half of a line in it.
bool print_lines(std::ostream& out, std::string_view text) {
    constexpr std::size_t whole = 4096;
    while (out && !text.empty()) {
        const std::size_t last_end = text.size() > whole ? text.rfind('\n', whole - 1) : std::string_view::npos;
        const std::size_t size = last_end == std::string_view::npos ? text.size() : last_end + 1;
        out << text.substr(0, size) << std::flush;
        text.remove_prefix(size);
    }
    return static_cast<bool>(out);
}

Exit run_trace(const Call& call) {
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    Request request(call);
    request.enforce_time_limit();
    const std::string output = call.text("output").value_or("-");
    TraceJob job{.format = trace_format(output),
                 .from = call.number("from", 0, most).value_or(1),
                 .limit = call.number("limit", 0, most).value_or(most),
                 .limits = request.limits};
    if (const auto format = call.choice("format", {"jsonl", "posthoc"})) {
        job.format = format == "posthoc" ? TraceFormat::posthoc : TraceFormat::jsonl;
    }
    if (output != "-") request.protect_input(output);
    const Loaded loaded = request.load(request.read());
    if (request.algorithm.empty()) request.algorithm = loaded.puzzle->info.algorithms[0].name;
    job.question = {loaded.puzzle, loaded.input, request.task(loaded, request.part.value_or(1))};
    job.algorithm = request.algorithm;

    const auto print = [&](std::string_view text) { return print_lines(call.streams.out, text); };
    const TraceEnd end = output == "-" ? write_trace(job, print) : trace_to_file(call, job, output);
    if (end.written == 0 && job.limit > 0 && end.stop == Stop::none && call.streams.out) {
        call.note(fmt::format("the search ends at step {}, before --from {}", end.position, job.from));
    }
    return request.report_stop(end.stop);
}

} // namespace

Command trace_command() {
    return {"trace",
            "Write a search's steps as JSON Lines, or for the Posthoc viewer",
            TakesFile::required,
            {{.name = "output", .value = "OUT", .help = "Write to a file instead of standard output", .letter = 'o'},
             {"format", "jsonl|posthoc", "By default posthoc if OUT ends in .trace.json, else jsonl"},
             {"from", "N", "Start at step N"},
             {"limit", "N", "Write at most N steps"}},
            run_trace};
}

} // namespace searchlight::cli
