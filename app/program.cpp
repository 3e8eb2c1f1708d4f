#include "app/program.hpp"

#include <iostream>

#include "app/cli/cli.hpp"
#include "app/cli/drawing.hpp"
#include "app/io/system.hpp"
#include "solvers/registry.hpp"

namespace searchlight {

int run_program(int argc, char** argv) {
    return run_as_main(argc, argv, [](const std::vector<std::string>& arguments) {
        const cli::Streams streams{std::cout, std::cerr, standard_error_is_terminal()};
        ForcedExit forced_exit;
        return cli::run_cli(arguments, all_puzzles(), streams, {cli::window_command(), cli::render_command()},
                            &forced_exit);
    });
}

} // namespace searchlight
