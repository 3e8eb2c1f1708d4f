// The reports on the user's answer and on their work.
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

void draw_diagnosis(Shell& shell);
void draw_review(Shell& shell);

} // namespace searchlight::shell
