#include <malloc.h>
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
#ifdef __GLIBC__
    // Left to adapt, malloc may hand back its heap after each solve and fault it in again, at a third of the time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    const cli::Streams streams{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
    ForcedExit forced_exit;
    return cli::run_cli({argv + 1, argv + argc}, all_puzzles(), streams, {cli::window_command(), cli::render_command()},
                        &forced_exit);
}
