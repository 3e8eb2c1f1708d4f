#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace searchlight {

// Tells whether any program has read one of the files, by whatever name. It is also true if the system cannot tell.
using ReadWatch = std::function<bool()>;

// The first file is the program's standard input.
ReadWatch watch_for_reading(const std::vector<std::filesystem::path>& files);

} // namespace searchlight
