// Passcodes to test a program on. A passcode cannot be made a little simpler, so a failure shrinks by trying others
// whose trees are smaller.
#include <fmt/format.h>

#include <cmath>

#include "solvers/kit/random.hpp"
#include "solvers/text/words.hpp"
#include "solvers/vault/diagnosis/mistakes.hpp"
#include "solvers/vault/passcode.hpp"

namespace searchlight::vault {
namespace {

constexpr double fewest_sample_paths = 16;
constexpr double most_sample_paths = 50'000; // as in an official tree

double paths_at(double scale) {
    return fewest_sample_paths * std::pow(most_sample_paths / fewest_sample_paths, std::pow(scale, 1.5));
}

std::string random_word(Random& random, bool wild) {
    constexpr std::string_view characters = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    // A long one makes the hash take a second block.
    std::string word(wild ? random.between(1, 60) : 8, ' ');
    for (char& c : word) c = characters[random.below(wild ? characters.size() : 26)];
    return word;
}

// Ends soon after a tree has proved larger than wanted.
Traversal traverse_up_to(const Maze& maze, double paths) {
    return traverse(maze, Goal::both, {.memory = (std::size_t{256} << 10) + static_cast<std::size_t>(paths) * 64});
}

// Trees of middling size are rare, so this takes the nearest of many.
InputPtr sample_passcode(const Sampling& sampling, double scale) {
    const double wanted = paths_at(scale);
    Random random(sampling.seed);
    const bool needs_path = !sampling.wild || random.chance(85);
    Maze maze{.grid = Rooms::of(sampling.task)};
    InputPtr nearest;
    double least_error = 0;
    for (int tries = 0; tries < (nearest ? 300 : 20'000); ++tries) {
        maze.passcode = random_word(random, sampling.wild);
        const Traversal found = traverse_up_to(maze, wanted);
        if (found.stop != Stop::none || (needs_path && !found.shortest)) continue;
        const double error = std::abs(std::log(static_cast<double>(found.paths) / wanted));
        if (nearest && error >= least_error) continue;
        nearest = std::make_shared<const Passcode>(maze.passcode);
        least_error = error;
        if (error < 0.4) break;
    }
    return nearest;
}

InputSize size_of_tree(const InputPtr& input, const Task& task) {
    const Traversal found = traverse(Maze::of(*input, task), Goal::both, with_little_memory({}));
    return {{found.paths}, "a tree of " + counted(found.paths, "path"), found.paths <= 100};
}

} // namespace

const Testing program_testing{.sample = sample_passcode,
                              .size = size_of_tree,
                              .fitting_mistakes = fitting_mistakes,
                              .word_pattern = "(?:[UDLR]{2,}|[udlr]{6,})",
                              .is_as_good = is_another_shortest,
                              .patterns = patterns,
                              .inquire = inquire};

} // namespace searchlight::vault
