// Draws passcodes until one has a path and a tree of the size that the style asks for. Most passcodes have no
// path at all, and are turned down after a few hashes.
#include "solvers/vault/puzzle.hpp"

#include "solvers/kit/random.hpp"
#include "solvers/vault/fast/solve.hpp"

namespace searchlight::vault {

std::string generate(const GeneratorOptions& options) {
    const bool small = options.style == "small";
    const std::int64_t fewest_paths = small ? 60 : 34'000;
    const std::int64_t most_paths = small ? 400 : 54'000;
    Random random(options.seed);
    Maze maze{.passcode = std::string(options.size, ' ')};
    for (;;) {
        for (char& c : maze.passcode) c = static_cast<char>('a' + random.below(26));
        // Far more memory than the largest tree that is accepted needs, so the limit decides nothing.
        const Traversal found = traverse(maze, Goal::both, {.memory = std::size_t{8} << 20});
        if (found.shortest && found.paths >= fewest_paths && found.paths <= most_paths) return maze.passcode + '\n';
    }
}

} // namespace searchlight::vault
