// The small things that are asked of the operating system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "app/io/descriptor.hpp"

namespace searchlight {

// What people type and expect on this system.
struct Conventions {
    char between_folders;      // in a variable such as PATH
    bool backslash_escapes;    // in a typed command; otherwise it is part of a path
    bool has_pseudo_terminals; // through which a program's output can be had as it is printed
    bool has_bubblewrap;       // that can be installed
    bool has_execute_bit;      // and a program outside PATH must be named with its folder
    const char* python;        // the command
    const char* shell;         // how a script is given to one
    const char* end_of_input;  // the keys
    const char* temporary_variable;
};
extern const Conventions conventions;

// Runs `body` as the whole program, and gives its status. The arguments are UTF-8, and so is what the standard streams
// take, byte for byte.
int run_as_main(int count, char** arguments, const std::function<int(const std::vector<std::string>&)>& body);
// Closes a console that was opened only for this program. Its errors are then shown in a message box.
void leave_own_console();

bool standard_input_is_terminal();
bool standard_error_is_terminal();
std::filesystem::path standard_input_path();

// A path that starts this program again, even if its file has been replaced.
std::filesystem::path own_program();
std::int64_t own_process_id();
bool is_running(std::int64_t process_id);

std::size_t machine_memory();

// The environment, by name. Where the case of a name does not matter, it is in capitals.
std::map<std::string, std::string> variables();

// The user's home, and where their programs keep settings and caches. Each is empty if there is no such place.
std::filesystem::path home_folder();
std::filesystem::path config_folder();
std::filesystem::path cache_folder();
// The folders for temporary files, the best first. Some may not exist.
std::vector<std::filesystem::path> temporary_places();

// Waits until no other process holds the folder's lock, and holds it until the descriptor is closed.
[[nodiscard]] Descriptor lock_folder(const std::filesystem::path& folder);

} // namespace searchlight
