// main.cpp is compiled by itself, so this header includes nothing.
#pragma once

namespace searchlight {

// Runs the command line with every puzzle and every command, and gives the exit status.
int run_program(int argc, char** argv);

} // namespace searchlight
