#pragma once

#include <filesystem>

#include "app/io/process.hpp"

namespace searchlight::test {

inline constexpr const char* endless_vault = "--part 2 --width 6 --height 6";

// In the script, $0 is the program and $1 the file.
inline Process start(const std::string& script, const std::filesystem::path& file) {
    return Process::start({"bash", "-o", "pipefail", "-c", script, SEARCHLIGHT_PROGRAM, file}).value();
}

} // namespace searchlight::test
