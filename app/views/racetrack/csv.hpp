#pragma once

#include <filesystem>

#include "app/model/file_task.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"

namespace searchlight::racetrack {

// Writes the cheats within a filter, best first.
FileWork csv_writer(const MapPtr& map, const CheatFilter& filter, const std::filesystem::path& path);

} // namespace searchlight::racetrack
