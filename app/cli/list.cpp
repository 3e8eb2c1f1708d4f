#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/cli.hpp"
#include "app/cli/json.hpp"

namespace searchlight::cli {
namespace {

Json puzzle_json(const PuzzleInfo& info) {
    Json algorithms = Json::array();
    for (const auto& algorithm : info.algorithms) {
        algorithms.push_back({{"name", algorithm.name},
                              {"summary", algorithm.summary},
                              {"exact", algorithm.exact},
                              {"default", algorithms.empty()}});
    }
    Json parameters = Json::array();
    for (const auto& parameter : info.parameters) {
        Json entry{{"name", parameter.name},
                   {"help", parameter.help},
                   {"part1", json_of(parameter.presets[0])},
                   {"part2", json_of(parameter.presets[1])}};
        if (!parameter.is_text()) entry.update({{"lowest", parameter.lowest}, {"highest", parameter.highest}});
        parameters.push_back(std::move(entry));
    }
    const GeneratorInfo& generator = info.generator;
    return {{"name", info.name},
            {"title", info.title},
            {"origin", info.origin},
            {"about", info.about},
            {"work_unit", info.work_unit},
            {"algorithms", algorithms},
            {"parameters", parameters},
            {"generator",
             {{"styles", generator.styles},
              {"size", generator.size},
              {"size_help", generator.size_help},
              {"lowest", generator.smallest},
              {"highest", generator.largest}}}};
}

std::string presets_text(const ParameterInfo& parameter) {
    const auto text = [](const Value& value) {
        return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
    };
    const auto& [first, second] = parameter.presets;
    std::string presets = first == second ? text(first) + " by default"
                                          : fmt::format("{} in part 1, {} in part 2", text(first), text(second));
    if (parameter.is_text()) return presets;
    return fmt::format("{}; from {} to {}", presets, parameter.lowest, parameter.highest);
}

void print_puzzle(std::ostream& out, const PuzzleInfo& info) {
    const auto row = [&](std::string_view name, std::string_view text) {
        out << fmt::format("    {:<18}{}\n", name, text);
    };
    out << fmt::format("{}{}\n  {}\n  Part 1: {}\n  Part 2: {}\n  Algorithms\n", info.name,
                       info.origin.empty() ? "" : fmt::format(" ({})", info.origin), info.about, info.questions[0],
                       info.questions[1]);
    for (const auto& algorithm : info.algorithms) {
        const char* label = &algorithm == info.algorithms.data() ? "(default) " : "";
        row(algorithm.name, fmt::format("{}{}", algorithm.exact ? label : "(not exact) ", algorithm.summary));
    }
    out << "  Parameters\n";
    for (const auto& parameter : info.parameters) {
        row(fmt::format("--{}", parameter.name), parameter.help);
        row("", presets_text(parameter));
    }
    const GeneratorInfo& generator = info.generator;
    out << "  Generator\n";
    row("--size", generator.size_help);
    row("", fmt::format("{} by default; from {} to {}", generator.size, generator.smallest, generator.largest));
    row("--style", fmt::format("{}", fmt::join(generator.styles, ", ")));
}

Exit run_list(const Call& call) {
    if (call.has("json")) {
        Json puzzles = Json::array();
        for (const Puzzle* puzzle : call.puzzles) puzzles.push_back(puzzle_json(puzzle->info));
        print(call.streams.out, {{"puzzles", puzzles}});
        return Exit::done;
    }
    for (const Puzzle* puzzle : call.puzzles) {
        if (puzzle != call.puzzles.front()) call.streams.out << '\n';
        print_puzzle(call.streams.out, puzzle->info);
    }
    return Exit::done;
}

} // namespace

Command list_command() {
    return {"list",
            "List the puzzles, their algorithms and their parameters",
            TakesFile::no,
            {{"json", "", "Print one JSON object"}},
            run_list};
}

} // namespace searchlight::cli
