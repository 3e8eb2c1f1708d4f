#include <iostream>

#include "app/cli/cli.hpp"
#include "app/cli/drawing.hpp"
#include "app/io/system.hpp"
#include "solvers/registry.hpp"

int main(int argc, char** argv) {
    using namespace searchlight;
    prepare_process();
    const cli::Streams streams{std::cout, std::cerr, standard_error_is_terminal()};
    ForcedExit forced_exit;
    return cli::run_cli({argv + 1, argv + argc}, all_puzzles(), streams, {cli::window_command(), cli::render_command()},
                        &forced_exit);
}
