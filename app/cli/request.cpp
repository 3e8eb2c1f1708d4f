#include "app/cli/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "app/cli/progress.hpp"
#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "solvers/events/states/any_search.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::cli {
namespace {

constexpr double longest_time_limit = 1e9;
constexpr std::int64_t largest_memory_limit = 1 << 20; // MiB

// Lists each parameter's name once. Where puzzles share a name, its range covers them all.
std::vector<ParameterInfo> all_parameters(const Puzzles& puzzles) {
    std::vector<ParameterInfo> all;
    for (const Puzzle* puzzle : puzzles) {
        for (const auto& parameter : puzzle->info.parameters) {
            const auto same = std::ranges::find(all, parameter.name, &ParameterInfo::name);
            if (same == all.end()) {
                all.push_back(parameter);
            } else {
                same->lowest = std::min(same->lowest, parameter.lowest);
                same->highest = std::max(same->highest, parameter.highest);
            }
        }
    }
    return all;
}

bool has_parameter(const Puzzle& puzzle, std::string_view name) {
    const auto& parameters = puzzle.info.parameters;
    return std::ranges::find(parameters, name, &ParameterInfo::name) != parameters.end();
}

// Names the puzzles that have the parameter or, with none given, all of them.
std::string puzzle_names(const Puzzles& puzzles, std::string_view parameter = {}) {
    std::vector<std::string_view> names;
    for (const Puzzle* puzzle : puzzles) {
        if (parameter.empty() || has_parameter(*puzzle, parameter)) names.push_back(puzzle->info.name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

} // namespace

std::vector<Option> common_options(const Puzzles& puzzles) {
    std::vector<Option> options{
        {"puzzle", "NAME", "Skip detection: " + puzzle_names(puzzles)},
        {"part", "1|2", "Which part of the puzzle"},
        {"algorithm", "NAME", "For the window, solve, render and trace: one that `searchlight list` names"},
    };
    for (const auto& parameter : all_parameters(puzzles)) {
        std::vector<std::string> helps;
        for (const Puzzle* puzzle : puzzles) {
            for (const ParameterInfo& own : puzzle->info.parameters) {
                if (own.name == parameter.name) helps.push_back(fmt::format("({}) {}", puzzle->info.name, own.help));
            }
        }
        options.push_back({std::string(parameter.name), parameter.is_text() ? "PLACE" : "N",
                           fmt::format("{}", fmt::join(helps, "; "))});
    }
    options.push_back({"time-limit", "SECONDS", "For the whole command; searches get 60 by default"});
    options.push_back({"memory-limit", "MIB", "For a search; 1024 by default"});
    return options;
}

Request::Request(const Call& call)
    : file(call.text("FILE")),
      puzzle(call.puzzle("puzzle")),
      part(call.number("part", 1, 2)),
      algorithm(call.text("algorithm").value_or("")),
      call_(call) {
    if (call.has("algorithm") && algorithm.empty()) bad_usage("--algorithm is empty; `searchlight list` names them");
    for (const auto& parameter : all_parameters(call.puzzles)) {
        if (!call.has(parameter.name)) continue;
        if (parameter.is_text()) {
            overrides.emplace(parameter.name, *call.text(parameter.name));
        } else {
            overrides.emplace(parameter.name, *call.number(parameter.name, parameter.lowest, parameter.highest));
        }
    }
    budget.seconds = call.seconds("time-limit", longest_time_limit).value_or(budget.seconds);
    if (const auto mebibytes = call.number("memory-limit", 16, largest_memory_limit)) budget.memory = *mebibytes << 20;
    limits = budget.from_now();
}

void Request::enforce_time_limit() const {
    if (call_.forced_exit == nullptr) return;
    const auto message =
        fmt::format("{}searchlight: {}\n", call_.streams.terminal ? ProgressBar::wipe : "", limit_message(Stop::time));
    call_.forced_exit->set_deadline(limits.deadline, static_cast<int>(Exit::limit), message);
}

std::string Request::name() const { return file == "-" ? "<stdin>" : printable(file.value_or("")); }

std::string Request::read() const {
    if (!file) return {};
    if (file == "-" && call_.streams.terminal && standard_input_is_terminal()) {
        call_.note(fmt::format("paste the input, then press {}", conventions.end_of_input));
    }
    auto bytes = read_file(file.value_or(""), limits);
    if (!bytes && limits.expired()) throw Failure(Exit::limit, bytes.error().message(name()));
    if (!bytes) fail(bytes.error());
    return std::move(*bytes);
}

void Request::protect_input(const std::string& output, const std::filesystem::path& referred) const {
    std::error_code error;
    if (!std::filesystem::is_regular_file(output, error)) return;
    const std::filesystem::path own = file == "-" ? standard_input_path() : std::filesystem::path(file.value_or(""));
    if (is_same_file(own, output) || is_same_file(referred, output)) {
        bad_usage(fmt::format("the output would replace {}, which this command reads; choose another name",
                              printable(output)));
    }
}

Loaded Request::load(std::string_view bytes, bool beside_events) const {
    auto loaded = beside_events && puzzle == nullptr ? events::load_beside_events(bytes, call_.puzzles)
                                                     : searchlight::load(bytes, call_.puzzles, puzzle);
    if (!loaded && file.value_or("").ends_with(workspace_extension))
        fail(refuse("this is a workspace, which only the window and `render` open").error());
    if (!loaded) fail(loaded.error());
    const std::string shown = name();
    std::string warnings; // in one piece, since standard error is unbuffered
    for (const auto& warning : loaded->warnings) warnings += warning.message(shown) + '\n';
    call_.streams.err << warnings;
    for (const auto& [parameter, value] : overrides) {
        if (has_parameter(*loaded->puzzle, parameter)) continue;
        bad_usage(fmt::format("--{} is for {}, but {} is a {} input", parameter, puzzle_names(call_.puzzles, parameter),
                              shown, loaded->puzzle->info.name));
    }
    return std::move(*loaded);
}

Task Request::task(const Loaded& loaded, int of_part) const {
    Task made = loaded.puzzle->task(of_part, overrides);
    if (const auto valid = loaded.puzzle->validate(made, algorithm); !valid) bad_usage(valid.error().cause);
    forbid_unread_parameters(*loaded.puzzle, {algorithm});
    if (const auto fits = loaded.puzzle->check_input(*loaded.input, made); !fits) fail(fits.error());
    return made;
}

void Request::forbid_options_without_file() const {
    if (file) return;
    call_.forbid({"puzzle", "part", "algorithm", "order", "fields"}, "without FILE");
    for (const auto& [parameter, value] : overrides) call_.forbid({parameter}, "without FILE");
}

void Request::forbid_unread_parameters(const Puzzle& of_puzzle,
                                       std::initializer_list<std::string_view> algorithms) const {
    for (const ParameterInfo& parameter : of_puzzle.info.parameters) {
        if (!parameter.algorithm.empty() && std::ranges::count(algorithms, parameter.algorithm) == 0)
            call_.forbid({parameter.name}, fmt::format("without the algorithm {}", parameter.algorithm));
    }
}

void Request::fail(const Diagnostic& diagnostic) const {
    std::string message = diagnostic.message(name());
    // Scripts get one line for each message.
    if (call_.streams.terminal && !diagnostic.excerpt.empty()) {
        message += fmt::format("\n    {}\n    {:>{}}", diagnostic.excerpt, '^', diagnostic.caret + 1);
    }
    throw Failure(Exit::failed, message);
}

std::string Request::limit_message(Stop stop) const {
    const auto limit =
        stop == Stop::time ? fmt::format("{} s", budget.seconds) : fmt::format("{} MiB", budget.memory >> 20);
    return fmt::format("stopped at the {0} limit of {1}; --{0}-limit raises it", stop_name(stop), limit);
}

Exit Request::report_stop(Stop stop) const {
    if (stop == Stop::none) return Exit::done;
    call_.note(limit_message(stop));
    return Exit::limit;
}

void require(const Result<void>& result, std::string_view file) {
    if (!result) throw Failure(Exit::failed, result.error().message(printable(file)));
}

} // namespace searchlight::cli
