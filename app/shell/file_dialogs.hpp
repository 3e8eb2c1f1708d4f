#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// Asks through the desktop's dialog if there is one, and otherwise through the built-in browser.
void ask_for_file(Shell& shell, FileQuestion question);
// The open file's name with another ending.
std::string suggested_name(const Shell& shell, std::string_view ending);
// Offers to write a file, unless that would overwrite the input or the puzzle has been replaced meanwhile.
void ask_to_write(Shell& shell, std::string title, std::string_view ending,
                  std::function<FileWriter(const std::filesystem::path&)> work);
void ask_to_open(Shell& shell);
void ask_to_save_input(Shell& shell);

} // namespace searchlight::shell
