#include "solvers/vault/puzzle.hpp"

#include <algorithm>

#include "solvers/vault/diagnosis/diagnosis.hpp"
#include "solvers/vault/fast/solve.hpp"
#include "solvers/vault/generator.hpp"
#include "solvers/vault/parser.hpp"

namespace searchlight::vault {

MakeSearch breadth_first, depth_first;

namespace {

ParameterInfo side(std::string_view name, std::string_view label, std::string_view help) {
    constexpr std::int64_t preset = 4;
    return {.name = name,
            .label = label,
            .help = help,
            .presets = {preset, preset},
            .lowest = 1,
            .highest = max_side,
            .slider_highest = max_side};
}

class Vault final : public Puzzle {
public:
    [[nodiscard]] const PuzzleInfo& info() const override { return info_; }

    [[nodiscard]] int resemblance(const InputText& text) const override { return vault::resemblance(text); }

    [[nodiscard]] Result<InputPtr> parse(const InputText& text, bool named, Warnings& warnings) const override {
        return vault::parse(text, named, warnings);
    }

    [[nodiscard]] Result<void> check_usage(const Task& task, std::string_view /*algorithm*/) const override {
        if (Rooms::of(task).count() < 2)
            return refuse("a 1x1 grid is under the limit of two rooms; raise the width or the height");
        return {};
    }

    [[nodiscard]] std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks,
                                              const Limits& limits) const override {
        std::vector<Solution> solutions;
        solutions.reserve(tasks.size());
        // Neighbouring tasks on one grid share a traversal.
        while (!tasks.empty()) {
            const Maze maze = Maze::of(*input, tasks[0]);
            const std::span group(tasks.begin(), std::ranges::find_if(tasks, [&](const Task& task) {
                                      return Rooms::of(task) != maze.grid;
                                  }));
            const bool longest = std::ranges::find(group, 2, &Task::part) != group.end();
            const Traversal found = traverse(maze, longest ? Goal::both : Goal::shortest, limits);
            for (const Task& task : group) solutions.push_back(found.solution(task.part));
            tasks = tasks.subspan(group.size());
        }
        return solutions;
    }

    [[nodiscard]] Places places(const InputPtr& /*input*/, const Task& task) const override {
        Places places = Rooms::of(task).places();
        places.start = Rooms::start;
        places.goal = Rooms::of(task).vault();
        places.goal_name = "Vault";
        return places;
    }

    [[nodiscard]] std::string generate(const GeneratorOptions& options) const override {
        return vault::generate(options);
    }

    [[nodiscard]] Diagnosis explain(const InputPtr& input, const Task& task, const Answer& given,
                                    const Limits& limits) const override {
        return vault::explain(Maze::of(*input, task), task.part, given, limits);
    }

    [[nodiscard]] Result<Review> review(const InputPtr& input, const Task& task, const Text& work,
                                        std::optional<int> /*reading*/, const Limits& limits) const override {
        return vault::review(Maze::of(*input, task), task.part, work, limits);
    }

private:
    PuzzleInfo info_{
        .name = "vault",
        .title = "Vault",
        .origin = "2016, day 17",
        .about = "Cross rooms whose doors change with the hash of your path",
        .input = "a vault passcode",
        .place = "room",
        .questions = {"Shortest path", "Length of the longest path"},
        .parameters = {side("width", "Width", "Rooms from left to right"),
                       side("height", "Height", "Rooms from top to bottom")},
        .algorithms = {{"bfs", breadth_first, "A queue of paths, level by level: the first to arrive is the shortest"},
                       {"dfs", depth_first, "One path at a time, stepping back from each dead end"}},
        .generator = generator_info(),
        .example = "ihgpwlah\n",
        .work_help = "A path, such as DDRRRD",
    };
};

} // namespace

const Puzzle& puzzle() {
    static const Vault vault;
    return vault;
}

} // namespace searchlight::vault
