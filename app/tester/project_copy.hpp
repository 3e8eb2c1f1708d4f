// What is copied for a program where there is no private view.
#pragma once

#include "app/io/folder_copy.hpp"
#include "app/tester/input_files.hpp"

namespace searchlight {

// Plans a copy of the program's project, its input files, and what its command names. Refuses if those are too big.
Result<CopyPlan> plan_copy(const Program& program, const OwnInput& own, const std::filesystem::path& scratch);

// The environment, with the project and every build folder pointed into the copy at `base`.
std::map<std::string, std::string> variables_for_copy(const CopyPlan& plan, const std::filesystem::path& base);

} // namespace searchlight
