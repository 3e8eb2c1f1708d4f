#pragma once

#include <string>
#include <vector>

#include "app/cli/command.hpp"

namespace searchlight::cli {

// Runs one command line, less the program's name, and gives the exit status. The commands that draw are passed in as
// `extra`, so that this layer links no GL.
int run_cli(const std::vector<std::string>& arguments, const Puzzles& puzzles, const Streams& streams,
            const std::vector<Command>& extra = {}, ForcedExit* forced_exit = nullptr);

Command solve_command();
Command trace_command();
Command explain_command();
Command test_command();
Command check_command();
Command generate_command();
Command list_command();

} // namespace searchlight::cli
