#pragma once

#include <filesystem>

#include "app/model/file_task.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"

namespace searchlight::racetrack {

// Writes the cheats within a filter, best first.
ErrandWork csv_writer(const MapPtr& map, const Filter& filter, const std::filesystem::path& path);

} // namespace searchlight::racetrack
