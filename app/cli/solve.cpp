#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/request.hpp"
#include "solvers/engine/totals.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

constexpr int most_threads = 1024;
constexpr int most_repeats = 1'000'000;

struct SolvedPart {
    Solution solution;
    std::optional<Totals> totals;           // of a steppable algorithm
    std::optional<Solution> exact_solution; // for comparison, if the algorithm is not exact
};

Stop first_stop(const std::vector<SolvedPart>& parts) {
    for (const auto& part : parts) {
        if (part.solution.stop != Stop::none) return part.solution.stop;
        if (part.exact_solution && part.exact_solution->stop != Stop::none) return part.exact_solution->stop;
    }
    return Stop::none;
}

std::vector<Task> tasks_of(const Call& call, const Request& request, const Loaded& loaded) {
    if (request.part) return {request.task(loaded, *request.part)};
    std::vector tasks{request.task(loaded, 1)};
    // An algorithm may be for part 1 only.
    const Task second = loaded.puzzle->task(2, request.overrides);
    if (const auto valid = loaded.puzzle->validate(second, request.algorithm); !valid && !request.algorithm.empty()) {
        call.note("part 2 is left out: " + valid.error().cause);
    } else {
        tasks.push_back(request.task(loaded, 2));
    }
    return tasks;
}

std::vector<SolvedPart> solve(const Request& request, const Loaded& loaded, const std::vector<Task>& tasks) {
    std::vector<SolvedPart> parts(tasks.size());
    const AlgorithmInfo* algorithm = loaded.puzzle->algorithm(request.algorithm);
    if (algorithm == nullptr) {
        auto solutions = loaded.puzzle->solve(loaded.input, tasks, request.limits);
        for (std::size_t i = 0; i < tasks.size(); ++i) parts[i].solution = std::move(solutions[i]);
        return parts;
    }
    std::vector<Solution> exact_solutions;
    if (!algorithm->exact) exact_solutions = loaded.puzzle->solve(loaded.input, tasks, request.limits.shared_by(2));
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const Totals totals = run_algorithm({loaded.puzzle, loaded.input, tasks[i]}, *algorithm,
                                            request.limits.shared_by(tasks.size() - i));
        parts[i] = {totals.solution, totals};
        if (!exact_solutions.empty() && !totals.solution.exact) parts[i].exact_solution = std::move(exact_solutions[i]);
    }
    return parts;
}

struct SolveReport {
    std::vector<SolvedPart> parts;
    std::vector<double> microseconds; // of each run that counts
    Stop stop = Stop::none;

    [[nodiscard]] double median() const {
        auto sorted = microseconds;
        std::ranges::sort(sorted);
        return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
    }
};

// Each run starts from the bytes. One that a limit cuts short ends the series, and counts only if it is the first.
SolveReport time_runs(const Call& call, const Request& request, std::string_view bytes, const std::vector<Task>& tasks,
                      std::int64_t repeats) {
    SolveReport report;
    while (std::ssize(report.microseconds) < repeats && report.stop == Stop::none) {
        const auto start = Clock::now();
        auto parts = solve(request, load(bytes, call.puzzles, request.puzzle).value(), tasks);
        const std::chrono::duration<double, std::micro> took = Clock::now() - start;
        report.stop = first_stop(parts);
        if (report.stop != Stop::none && !report.parts.empty()) break;
        report.parts = std::move(parts);
        report.microseconds.push_back(took.count());
        if (std::ssize(report.microseconds) < repeats && request.limits.expired()) report.stop = Stop::time;
    }
    return report;
}

Json part_json(const Task& task, const SolvedPart& solved, const PuzzleInfo& info, std::string_view algorithm) {
    Json part{{"answer", json_of(solved.solution.answer)}, {"exact", solved.solution.exact}};
    if (solved.solution.stop != Stop::none) part["stopped"] = stop_name(solved.solution.stop);
    if (const auto& totals = solved.totals) {
        part["steps"] = totals->steps;
        part["work"] = totals->work;
        part["work_unit"] = info.work_unit;
        part["work_until_best"] = totals->work_until_best ? Json(*totals->work_until_best) : Json();
        part["largest_frontier"] = totals->largest_frontier;
    }
    if (solved.exact_solution && solved.exact_solution->exact)
        part["true_answer"] = json_of(solved.exact_solution->answer);
    part["parameters"] = json_of(task.parameters);
    for (const ParameterInfo& parameter : info.parameters) {
        if (!parameter.algorithm.empty() && parameter.algorithm != algorithm)
            part["parameters"].erase(std::string(parameter.name));
    }
    if (solved.solution.evidence) solved.solution.evidence->write(part);
    return part;
}

void print_json(std::ostream& out, const Request& request, const Loaded& loaded, const std::vector<Task>& tasks,
                const SolveReport& report) {
    Json json{{"puzzle", loaded.puzzle->info.name}};
    if (const auto quote = loaded.input->quote()) json[std::string(quote->name)] = quote->text;
    if (!request.algorithm.empty()) json["algorithm"] = request.algorithm;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        json[fmt::format("part{}", tasks[i].part)] =
            part_json(tasks[i], report.parts[i], loaded.puzzle->info, request.algorithm);
    }
    if (!report.microseconds.empty()) {
        json["runs"] = report.microseconds.size();
        json["median_us"] = std::round(report.median() * 10) / 10;
    }
    print(out, json);
}

// Numbers have no separators here, so that they can be pasted into the puzzle's form.
std::string pastable(const Solution& solution) {
    std::string text = solution.text();
    if (std::holds_alternative<std::int64_t>(solution.answer)) std::erase(text, ',');
    return text;
}

void print_text(std::ostream& out, const Request& request, const Loaded& loaded, const std::vector<Task>& tasks,
                const SolveReport& report) {
    out << fmt::format("{}, {}", loaded.puzzle->info.title, loaded.input->summary());
    if (const auto quote = loaded.input->quote()) out << fmt::format(" \"{}\"", quote->text);
    out << '\n';
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const auto& [solution, totals, exact_solution] = report.parts[i];
        out << fmt::format("Part {}: {}", tasks[i].part, pastable(solution));
        if (exact_solution && exact_solution->exact && exact_solution->answer == solution.answer) {
            out << fmt::format(" (the true answer, though {} can miss it on other inputs)", request.algorithm);
        } else if (exact_solution) {
            out << fmt::format(" (not exact; the true answer is {})", pastable(*exact_solution));
        }
        out << '\n';
        const auto evidence = solution.evidence ? solution.evidence->summary() : std::string();
        if (!evidence.empty()) out << "  " << evidence << '\n';
        if (!totals) continue;
        out << fmt::format("  {} took {}\n  {}: {}\n", request.algorithm, counted(totals->steps, "step"),
                           loaded.puzzle->info.work_unit, grouped(totals->work));
    }
    if (!report.microseconds.empty()) {
        out << fmt::format("Median of {}: {:.1f} us\n", counted(std::ssize(report.microseconds), "run"),
                           report.median());
    }
}

Exit run_solve(const Call& call) {
    Request request(call);
    request.enforce_time_limit();
    request.limits.threads = static_cast<int>(call.number("threads", 1, most_threads).value_or(0));
    const auto repeats = call.number("repeat", 1, most_repeats);
    const std::string bytes = request.read();
    const Loaded loaded = request.load(bytes);
    const auto tasks = tasks_of(call, request, loaded);

    SolveReport report;
    if (const ProgressBar progress(call.streams, "Solving"); repeats) {
        report = time_runs(call, request, bytes, tasks, *repeats);
    } else {
        report.parts = solve(request, loaded, tasks);
        report.stop = first_stop(report.parts);
    }
    const Exit exit = request.report_stop(report.stop);
    (call.has("json") ? print_json : print_text)(call.streams.out, request, loaded, tasks, report);
    return exit;
}

} // namespace

Command solve_command() {
    return {"solve",
            "Print the answers to both parts",
            TakesFile::required,
            {{"json", "", "Print one JSON object"},
             {"threads", "N", "Use at most N threads; all of the machine's by default"},
             {"repeat", "N", "Do the whole job N times and print the median time"}},
            run_solve};
}

} // namespace searchlight::cli
