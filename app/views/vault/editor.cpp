#include "app/views/vault/view.hpp"

#include "app/ui/widgets.hpp"
#include "solvers/vault/maze.hpp"
#include "solvers/vault/passcode.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {

using namespace ui;

void Editor::draw(const Frame& frame) {
    if (drafted_on_ != frame.input) {
        drafted_on_ = frame.input;
        draft_ = drafted_on_->as<Passcode>().word();
        problem_.clear();
        typing_.end();
    }
    heading("Passcode");
    const Typing typed = text_box("passcode", draft_, "type a passcode");
    if (typed.changed) {
        const auto input = make_passcode(draft_);
        problem_ = input ? "" : input.error().cause;
        if (input) {
            drafted_on_ = *input;
            typing_.edit(frame, *input);
        }
    }
    if (!typed.active) typing_.end();
    problem_.empty() ? hint("Letter case matters. Most passcodes have no path.")
                     : text("Not applied: " + problem_ + ".", theme().cut);
    if (button("Find one with a path", Look::plain, -1)) {
        const std::string line = generate({.seed = ++seed_, .size = 8, .style = "small"});
        frame.edit(*make_passcode(line.substr(0, line.size() - 1)));
    }
    tooltip("A passcode that has a path through the 4x4 grid");

    heading("Grid");
    for (const auto& [label, name] : {std::pair{"Rooms across", "width"}, {"Rooms down", "height"}}) {
        if (const auto change = number_control(label, frame.task.number(name), 1, max_side)) {
            frame.set_parameter(name, change->value, change->continued);
        }
    }
    hint("From 5x4 up the tree is usually endless, so part 2 gives a bound.");
}

} // namespace searchlight::vault
