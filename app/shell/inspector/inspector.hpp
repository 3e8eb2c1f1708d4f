#pragma once

#include "app/shell/inspector/code_panel.hpp"
#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The code, and beside it the selection and the state.
class Inspector {
public:
    // A log has no code, and may have no state.
    [[nodiscard]] static bool has_content(const Frame& frame);
    [[nodiscard]] float wanted_height(Shell& shell);
    void draw(Shell& shell, Rect area);

private:
    void draw_source(const Frame& frame, const SourceFile& file, Rect area);
    void draw_code(Shell& shell, std::size_t side, Rect area);

    std::array<CodePanel, 2> code_; // by side
    SourcePanel source_;
};

} // namespace searchlight::shell
