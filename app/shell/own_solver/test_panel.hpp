// "Test my solver".
#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The command, its options and the report.
class TestPanel {
public:
    void draw(Shell& shell);

private:
    void draw_form(Shell& shell);

    bool drawn_ = false;
    bool options_open_ = false;
};

} // namespace searchlight::shell
