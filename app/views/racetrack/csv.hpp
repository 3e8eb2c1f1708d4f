#pragma once

#include <filesystem>

#include "app/model/errands.hpp"
#include "solvers/racetrack/survey.hpp"

namespace searchlight::racetrack {

// Writes the cheats within a filter, best first.
ErrandWork csv_writer(const MapPtr& map, const Filter& filter, const std::filesystem::path& path);

} // namespace searchlight::racetrack
