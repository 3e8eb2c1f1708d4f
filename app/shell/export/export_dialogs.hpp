#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

Dialog picture_dialog(const Shell& shell);
void ask_to_save_trace(Shell& shell);
void ask_to_save_table(Shell& shell);
void ask_to_save_log(Shell& shell);

} // namespace searchlight::shell
