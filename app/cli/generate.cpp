#include <limits>
#include <ostream>

#include "app/cli/cli.hpp"
#include "app/cli/request.hpp"
#include "app/io/files.hpp"

namespace searchlight::cli {
namespace {

Exit run_generate(const Call& call) {
    const Puzzle& puzzle = *call.puzzle("PUZZLE");
    const GeneratorInfo& generator = puzzle.info.generator;
    GeneratorOptions options;
    options.seed = call.number("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(options.seed);
    options.size =
        static_cast<int>(call.number("size", generator.smallest, generator.largest).value_or(generator.size));
    options.style = call.choice("style", generator.styles).value_or(std::string(generator.styles.front()));
    const std::string text = puzzle.generate(options);
    if (const auto output = call.text("output"); output && output != "-") {
        require(write_atomically(*output, text), *output);
    } else {
        call.streams.out << text;
    }
    return Exit::done;
}

} // namespace

Command generate_command() {
    return {"generate",
            "Make an input; a seed gives the same one on every platform",
            TakesFile::no,
            {{"PUZZLE", "", "Its name; `searchlight list` gives each puzzle's sizes and styles", true},
             {"seed", "N", "1 by default"},
             {"size", "N", "Like an official input by default"},
             {"style", "NAME", "Like an official input by default"},
             {.name = "output", .value = "OUT", .help = "Write to a file instead of standard output", .letter = 'o'}},
            run_generate};
}

} // namespace searchlight::cli
