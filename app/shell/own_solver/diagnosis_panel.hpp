#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// "Why is my answer wrong?" and "Check my work".
class DiagnosisPanel {
public:
    void diagnose(Shell& shell);
    void check(Shell& shell);
    // On a change of mode, its box takes the keyboard the next time that it is drawn.
    void follow(Mode mode) { focused_ &= std::exchange(mode_, mode) == mode; }

private:
    void focus_once(Shell& shell);

    Mode mode_ = Mode::watch;
    std::string answer_;
    std::string asked_; // the diagnoser's answer, as last seen
    bool focused_ = false;
};

} // namespace searchlight::shell
