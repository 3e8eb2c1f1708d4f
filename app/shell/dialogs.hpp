#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// dialogs.cpp
// Draws whichever is due: an alert, the open dialog, or a question about unsaved edits or a missing input.
void draw_dialog(Shell& shell);
bool has_dialog(const Shell& shell);
bool asks_for_input(const Shell& shell);
// As Esc does.
void dismiss_dialog(Shell& shell);
Dialog warnings_dialog();
Dialog generate_dialog(const Shell& shell);

// workspace_dialogs.cpp
Dialog workspace_dialog(const Shell& shell);
Dialog input_request_dialog(const InputRequest& request);

// help.cpp
Dialog shortcuts_dialog();
Dialog palette_dialog();
Dialog rules_dialog(const Shell& shell);
bool has_tour(const Puzzle& puzzle);
void open_tour(Shell& shell, const Puzzle& puzzle);

// bookmark_dialog.cpp
Dialog bookmark_dialog(const Shell& shell);

// picture_dialog.cpp
Dialog picture_dialog(const Shell& shell);

// export_dialogs.cpp
void ask_to_save_trace(Shell& shell);
void ask_to_save_table(Shell& shell);
void ask_to_save_log(Shell& shell);

// file_dialogs.cpp
// Through the desktop's dialog if there is one, and otherwise the built-in browser.
void ask_for_file(Shell& shell, FileQuestion question);
// The open file's name with another ending.
std::string suggested_name(const Shell& shell, std::string_view ending);
// Offers to write a file, unless that would overwrite the input or the puzzle has been replaced meanwhile.
void ask_to_write(Shell& shell, std::string title, std::string_view ending,
                  std::function<FileWork(const std::filesystem::path&)> work);
void ask_to_open(Shell& shell);
void ask_to_save_input(Shell& shell);

} // namespace searchlight::shell
