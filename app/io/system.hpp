// The small things that are asked of the operating system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "app/io/descriptor.hpp"

namespace searchlight {

// Sets how signals and the heap behave. It comes first in `main`.
void prepare_process();

bool standard_input_is_terminal();
bool standard_error_is_terminal();
std::filesystem::path standard_input_path();

// A path that starts this program again, even if its file has been replaced.
std::filesystem::path own_program();
std::int64_t own_process_id();
bool is_running(std::int64_t process_id);

// The environment, by name.
std::map<std::string, std::string> variables();

// The user's home, and where their programs keep settings and caches. Each is empty if there is no such place.
std::filesystem::path home_folder();
std::filesystem::path config_folder();
std::filesystem::path cache_folder();

// Waits until no other process holds the folder's lock, and holds it until the descriptor is closed.
[[nodiscard]] Descriptor lock_folder(const std::filesystem::path& folder);

} // namespace searchlight
