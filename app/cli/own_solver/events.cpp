#include "app/cli/own_solver/events.hpp"

#include <fmt/format.h>

#include <ostream>

#include "solvers/text/encoding.hpp"

namespace searchlight::cli {

Option order_option() {
    return {"order", "xy|rc", "Whether a cell is written as x,y or as row,column; by default whichever fits better"};
}

Option fields_option() {
    return {"fields", "A,B,...", "What each field of a state is, as in y,x,heading,_; or none, to draw a graph"};
}

std::vector<Option> event_options() {
    return {{"events", "LOG", "Show a log of your program's events, or a trace; - for a pipe"},
            order_option(),
            fields_option(),
            {"colour", "NAME", "The events' number that colours the cells, or (order) or (count)"}};
}

events::ReadOptions read_options_of(const Call& call) {
    events::ReadOptions options{.colour = call.text("colour").value_or("")};
    if (const auto order = call.choice("order", {"xy", "rc"}))
        options.order = order == "xy" ? CellOrder::xy : CellOrder::rc;
    if (const auto fields = call.text("fields")) {
        const auto roles = events::FieldRoles::parse(*fields);
        if (!roles) bad_usage("--fields: " + roles.error().cause);
        call.forbid({"order"}, "with --fields, which gives the order");
        options.fields = *roles;
    }
    return options;
}

void require_task_of_trace(const Request& request, const Task& traced) {
    if (request.part && request.part != traced.part)
        bad_usage(fmt::format("this is a trace of part {}; leave out --part", traced.part));
    for (const auto& [name, value] : request.overrides) {
        if (const auto own = traced.parameters.find(name); own != traced.parameters.end() && own->second != value)
            bad_usage(fmt::format("this trace was made with another --{}; leave that out", name));
    }
}

Exit report_log(const Call& call, const events::CheckedLog& log, std::string_view name) {
    using enum events::Ending::Kind;
    if (call.has("order") && !log.names_cells && log.is_whole() && !log.events.empty() && log.left_out == 0)
        bad_usage("--order is for cells that your program prints, and this log has none");
    if (call.has("fields") && log.is_whole() && !log.events.empty() &&
        (!log.states || (call.text("fields") != "none" && log.states->layouts.empty())))
        bad_usage("--fields names a cell that no state of this log has");
    constexpr std::size_t last_lines = 12;
    std::string text; // in one piece, since standard error is unbuffered
    for (const Diagnostic& warning : log.warnings | std::views::take(most_warnings_shown))
        text += warning.message(name) + '\n';
    if (const std::int64_t more = log.warning_count - most_warnings_shown; more > 0)
        text += fmt::format("{}: and {}\n", name, counted(more, "more warning"));
    if (const auto colour = call.text("colour"); colour && colour != events::by_order && colour != events::by_count &&
                                                 std::ranges::count(log.numbers, colour) == 0)
        text += fmt::format("{}: no event has a number {}, so no cell is coloured\n", name, quoted_briefly(*colour));
    const events::Ending& ending = *log.text.ending;
    if (ending.kind != finished) {
        const std::string kept = log.events.empty() ? "" : "; what came before is kept";
        text += Diagnostic{.line = ending.line, .column = 1, .cause = ending.cause + kept}.message(name) + '\n';
    }
    const std::size_t others = ending.kind == crashed ? log.others.size() : 0;
    for (std::size_t i = others - std::min(others, last_lines); i < others; ++i)
        text += "    " + printable(log.text.line_at(log.others[i].offset)) + '\n';
    call.streams.err << text;

    const Exit exit = ending.kind == finished     ? Exit::done
                      : ending.kind == crashed    ? Exit::fault_found
                      : ending.kind == unreadable ? Exit::failed
                                                  : Exit::limit;
    if (!log.events.empty() || !log.ended) return exit;
    const std::string none = fmt::format("there are no events{}; an event is a line such as `@visit PLACE NAME=VALUE`",
                                         call.program.empty() ? "" : ", and no search was recorded");
    const std::string cause = log.left_out > 0        ? "all its events are of the other part; choose that with --part"
                              : log.warning_count > 0 ? "no event could be read"
                                                      : none;
    throw Failure(exit == Exit::done ? Exit::failed : exit, fmt::format("{}: {}", name, cause));
}

} // namespace searchlight::cli
