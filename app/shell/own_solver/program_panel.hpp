// "Step through my solver".
#pragma once

#include "app/shell/shell.hpp"
#include "solvers/events/snippets.hpp"

namespace searchlight::shell {

// The command, how its run is going, the verdict on its claims, and the lines to add.
class ProgramPanel {
public:
    void draw(Shell& shell);

private:
    void draw_form(Shell& shell);
    void draw_snippets(Shell& shell);

    bool drawn_ = false;
    bool snippets_open_ = false;
    std::optional<events::Language> language_; // none: as the command suggests
};

// How the log is read: the order of cells, and what colours them.
void draw_read_options(Shell& shell);

// All that the program printed, in order. There may be millions of lines, so it scrolls by their number.
class OutputTab {
public:
    void draw(Shell& shell, Rect area);

private:
    void scroll(Rect track, std::int64_t rows, std::int64_t visible);

    bool with_events_ = true;
    std::int64_t top_ = 0;
    std::int64_t visible_ = 0;
    std::int64_t followed_ = -1; // the row that was last brought into view
};

} // namespace searchlight::shell
