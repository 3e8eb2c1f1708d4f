#include "solvers/engine/puzzle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

// Whether it starts with several lines of one length, and no words.
bool looks_like_grid(const Text& text) {
    const Line& first = text.lines[0];
    std::size_t rows = 0;
    for (; rows < text.lines.size() && text.lines[rows].number == first.number + static_cast<int>(rows); ++rows) {
        if (text.lines[rows].text.size() != first.text.size() || text.lines[rows].text.contains(' ')) return false;
    }
    return rows >= 3 && first.text.size() >= 3;
}

} // namespace

Task Puzzle::task(int part, const Parameters& overrides) const {
    Task task{.part = part};
    for (const auto& parameter : info.parameters) {
        const auto given = overrides.find(parameter.name);
        task.parameters.emplace(parameter.name, given != overrides.end() ? given->second : parameter.presets[part - 1]);
    }
    return task;
}

bool Puzzle::changes_rules(const Task& task) const {
    return std::ranges::any_of(info.parameters, [&](const ParameterInfo& parameter) {
        return parameter.algorithm.empty() &&
               task.parameters.find(parameter.name)->second != parameter.presets[task.part - 1];
    });
}

Result<void> Puzzle::validate(const Task& task, std::string_view algorithm_name) const {
    for (const auto& parameter : info.parameters) {
        if (task.parameters.find(parameter.name)->second.index() != parameter.presets[0].index()) {
            return refuse(fmt::format("{} must be {}", parameter.name, parameter.is_text() ? "a name" : "a number"));
        }
        if (parameter.is_text()) continue;
        if (const auto value = task.number(parameter.name); value < parameter.lowest || value > parameter.highest) {
            return refuse(fmt::format("{} is {}, but its limits are {} to {}", parameter.name, grouped(value),
                                      grouped(parameter.lowest), grouped(parameter.highest)));
        }
    }
    if (!algorithm_name.empty() && algorithm(algorithm_name) == nullptr) {
        std::vector<std::string_view> names;
        names.reserve(info.algorithms.size());
        for (const auto& known : info.algorithms) names.push_back(known.name);
        return refuse(fmt::format("{} has no algorithm '{}'; choose one of {}", info.name, printable(algorithm_name),
                                  fmt::join(names, ", ")));
    }
    return check_usage != nullptr ? check_usage(task, algorithm_name) : Result<void>();
}

const AlgorithmInfo* Puzzle::algorithm(std::string_view name) const {
    const auto found = std::ranges::find(info.algorithms, name, &AlgorithmInfo::name);
    return found == info.algorithms.end() ? nullptr : &*found;
}

std::vector<Diagnosis> diagnose(const Question& question, std::span<const Answer> guesses, const Limits& limits) {
    const auto& [puzzle, input, task] = question;
    if (puzzle->diagnose != nullptr) return puzzle->diagnose(input, task, guesses, limits);
    const Solution right = puzzle->solve(input, {&task, 1}, limits)[0];
    std::vector<Diagnosis> verdicts;
    for (const Answer& given : guesses) verdicts.push_back(judge(given, right));
    return verdicts;
}

const Puzzle* find_puzzle(const Puzzles& puzzles, std::string_view name) {
    const auto found = std::ranges::find(puzzles, name, [](const Puzzle* puzzle) { return puzzle->info.name; });
    return found == puzzles.end() ? nullptr : *found;
}

Result<Loaded> load(std::string_view bytes, const Puzzles& puzzles, const Puzzle* named) {
    const auto text = read_input(bytes);
    if (!text) return std::unexpected(text.error());
    Loaded loaded{.puzzle = named, .warnings = text->warnings};
    const auto refusal = [&](Diagnostic diagnostic) {
        if (named == nullptr && looks_like_grid(*text)) diagnostic.cause += grid_offer;
        return std::unexpected(std::move(diagnostic));
    };
    Puzzles detectable = puzzles;
    std::erase_if(detectable, [](const Puzzle* puzzle) { return puzzle->resemblance == nullptr; });
    if (named == nullptr) {
        int highest = 0;
        for (const Puzzle* puzzle : detectable) {
            if (const int resemblance = puzzle->resemblance(*text); resemblance > highest) {
                highest = resemblance;
                loaded.puzzle = puzzle;
            }
        }
    }
    if (loaded.puzzle == nullptr) {
        std::string inputs;
        for (const Puzzle* puzzle : detectable) {
            inputs.append(inputs.empty() ? "" : puzzle == detectable.back() ? " or " : ", ").append(puzzle->info.input);
        }
        return refusal(
            text->lines[0].at(0, "this is not " + inputs + "; check the file, or name the puzzle with --puzzle"));
    }
    auto input = loaded.puzzle->parse(*text, named != nullptr, loaded.warnings);
    if (!input) return refusal(input.error());
    loaded.input = std::move(*input);
    return loaded;
}

} // namespace searchlight
