#include "app/program.hpp"

int main(int argc, char** argv) { return searchlight::run_program(argc, argv); }
