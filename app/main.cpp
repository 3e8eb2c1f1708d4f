#include <unistd.h>

#include <csignal>
#include <iostream>

#include "app/cli/cli.hpp"
#include "app/cli/drawing.hpp"
#include "solvers/registry.hpp"

int main(int argc, char** argv) {
    using namespace searchlight;
    // A closed pipe or a full quota becomes a failed write, which can be cleaned up after.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const cli::Streams streams{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
    return cli::run_cli({argv + 1, argv + argc}, all_puzzles(), streams,
                        {cli::window_command(), cli::render_command()});
}
