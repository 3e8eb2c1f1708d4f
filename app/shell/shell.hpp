// What the window's panels, dialogs and commands share.
#pragma once

#include "app/io/file_dialog.hpp"
#include "app/model/app_model.hpp"
#include "app/shell/lesson/presentation.hpp"
#include "app/shell/panels.hpp"
#include "app/shell/scene.hpp"
#include "app/ui/gui.hpp"
#include "app/ui/imgui_compat.hpp"

namespace searchlight::shell {

struct FileQuestion {
    std::string title;
    std::string suggested_name; // empty for opening a file
    std::function<void(const std::filesystem::path&)> then;
    std::string ending; // for a name that is given without one, such as ".gif"
};

// What the desktop offers.
struct Desktop {
    std::filesystem::path program;                         // this program, which draws exports in a process of its own
    std::function<decltype(show_file_dialog)> choose_file; // without one, the built-in browser is used
};

struct Dialog {
    std::string title;
    float width = 440;
    // Draws the dialog, and gives false to close it. The function may hold the dialog's state.
    std::function<bool(Shell&)> body;
    // This is offered the keys that no text box is waiting for.
    std::function<void(Shell&, Chord)> key;
};

struct Shell {
    Shell(AppModel& shown, Gui& owner, ViewFactory factory, Desktop offered)
        : model(shown), gui(owner), scene(shown, std::move(factory)), desktop(std::move(offered)) {}

    // These take effect after the frame.
    void later(std::function<void()> action) { scene.later(std::move(action)); }
    void act(std::function<void(Session&)> change) { scene.frame().act(std::move(change)); }
    void show(Dialog next) {
        gui.hold_input();
        later([this, next = std::move(next)] { dialog = next; });
    }
    void copy(std::string text, const std::string& what) {
        later([this, text = std::move(text), what] {
            gui.clipboard.set(text);
            model.notify("Copied " + what);
        });
    }

    // Gives the keyboard to the next text box that is drawn.
    void focus_next_box() {
        compat::focus_next_box();
        gui.hold_input();
    }

    void focus_solver_box() {
        tries_to_focus_solver_box = 8;
        gui.hold_input();
    }
    [[nodiscard]] const Session& session() const { return *model.session(); }
    // The cameras, the layers and the panels, for a bookmark.
    [[nodiscard]] ViewState view_state() const { return panels.added_to(scene.view_state()); }

    AppModel& model;
    Gui& gui;
    Scene scene;
    Desktop desktop;
    std::optional<Dialog> dialog;
    Job<std::function<void()>> chooser; // the desktop's dialog, and what to do when it has closed
    std::filesystem::path last_folder;  // in which a file was chosen
    int tries_to_focus_solver_box = 0;  // a column that has just appeared takes a few frames to settle
    bool wants_frame = false;           // set while drawing, by what is still arriving
    Presentation presentation;
    Panels panels{model};
};

// A picture with a model of its own, such as a thumbnail or a preview. Moving through it leaves the window's alone.
struct Miniature {
    explicit Miniature(const Shell& shell)
        : model(shell.model.workers(), shell.model.puzzles()),
          scene(model, shell.scene.factory(), Scene::Use::standalone) {}

    void update(double now) {
        model.update(now, std::chrono::microseconds(500));
        scene.refresh();
    }

    AppModel model;
    Scene scene;
};

} // namespace searchlight::shell
