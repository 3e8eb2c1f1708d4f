#include "app/shell/own_solver/solver_panel.hpp"

#include <fmt/format.h>

#include "app/io/system.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/own_solver/diagnosis_panel.hpp"
#include "app/shell/own_solver/test_panel.hpp"
#include "app/ui/icons.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

void draw_box(Shell& shell) {
    constexpr std::size_t most_typed = 64 << 10; // more would make the box slow
    SolverBox& box = shell.model.box;
    if (box.text().size() > most_typed || !is_plain(box.text())) {
        field("Loaded", counted(std::ssize(box.text()), "byte"));
        if (button("Clear"))
            shell.later([&box] {
                box.set_text("");
                box.judge();
            });
        return;
    }
    const Disabled testing(shell.model.test.working());
    int& tries = shell.tries_to_focus_solver_box;
    tries = std::max(tries - 1, 0);
    if (tries % 2 == 1) shell.focus_next_box();
    std::string text = box.text();
    const Typing typed = prompt_box(
        "Solver box", text,
        lacks_puzzle(shell.session()) ? "Your program's command" : "Your answer, your work, or your program's command");
    if (typed.active) tries = 0;
    const bool pasted = typed.changed && compat::is_down(ImGuiKey_V) && ImGui::GetIO().KeyCtrl;
    if (typed.changed) box.set_text(std::move(text));
    if (pasted && !box.names_program()) shell.later([&box] { box.judge(); });
    if (typed.entered) shell.later([&box] { box.enter(); });
}

void draw_guide(Shell& shell, const Frame& frame) {
    const auto way = [](std::string_view title, const std::string& words) {
        gap(2);
        text(title, theme().text, Face::strong);
        hint(words);
    };
    way(fmt::format("A command, such as {} solve.py", conventions.python),
        "Run finds a small input on which your program fails, and the likely cause. It needs no change to the "
        "program.");
    if (const std::string& last = shell.model.test.form.command; !last.empty()) {
        if (button(printable(last), Look::plain, std::min(button_width(printable(last), icon::undo), room_across()),
                   icon::undo))
            command("Test my program").queue(shell);
        tooltip("Put your last command in the box");
    }
    way(fmt::format("Your answer to part {}", frame.task.part),
        "Check says whether it is right, and which known mistakes give it. Put ; between several guesses.");
    if (const std::string_view help = frame.session.puzzle().info.work_help; !help.empty())
        way("Your work", as_sentence(std::string(help)) + " Paste it, or drop a file.");
}

} // namespace

void SolverPanel::draw_buttons(Shell& shell) {
    AppModel& model = shell.model;
    SolverBox& box = model.box;
    const bool logged = shell.session().mode() == Mode::watch;
    const auto add = [&](std::string_view label, Look look, const char* icon, std::string_view tip,
                         std::function<void()> act) {
        if (button(label, look, 0, icon)) shell.later(std::move(act));
        tooltip(tip);
    };
    const auto next = [&](std::string_view label, Look look, const char* icon, std::string_view tip,
                          std::function<void()> act) {
        same_line_if_fits(button_width(label, icon));
        add(label, look, icon, tip, std::move(act));
    };
    if (model.test.working() || (logged && model.feed.working())) {
        return add("Stop", Look::plain, icon::stop, "What has come is kept (Ctrl+.)", [&model] {
            model.test.stop_work();
            model.feed.stop_work();
        });
    }
    if (const Disabled empty(trim(box.text()).empty()); lacks_puzzle(shell.session())) {
        add("Run and watch", Look::primary, icon::play, "Run it, and step through its search (Ctrl+Enter)",
            [&box] { box.step(); });
    } else {
        const auto lit = [](bool fits) { return fits ? Look::primary : Look::plain; };
        add("Check", lit(!box.names_program()), nullptr, "Judge it as an answer or as work. Nothing is run",
            [&box] { box.judge(); });
        next("Run", lit(box.names_program() && !logged), icon::play,
             "Run it as a command, and test it on small inputs (Ctrl+Enter)", [&box] { box.test(); });
        if ((box.names_program() || logged) && shell.session().puzzle().claims != nullptr)
            next("Run and watch", lit(box.names_program() && logged), nullptr,
                 "Run it on this input, and step through its search", [&box] { box.step(); });
    }
    if (logged) {
        next("Open a log…", Look::quiet, nullptr, "Step through events that are in a file",
             [&shell] { command("Open a log of events…").run(shell); });
    } else if (box.names_program() || shell.session().mode() == Mode::test) {
        same_line_if_fits(button_width("Options", icon::down));
        if (fold_button("Options", options_open_) && draw_test_options(shell)) shell.later([&box] { box.test(); });
    } else {
        next("Load…", Look::quiet, nullptr, "Take your work from a file", [&shell] {
            ask_for_file(shell,
                         {"Load your work", "", [&shell](const auto& path) { shell.model.diagnoser.load_work(path); }});
        });
    }
    if (model.test.shows_tested_input()) return;
    next("My input", Look::quiet, icon::undo, "Go back to the input that the test began from", [&model, logged] {
        model.test.open_tested_input();
        if (logged) model.box.recall(Mode::watch);
    });
}

void SolverPanel::draw(Shell& shell) {
    const Frame frame = shell.scene.frame();
    AppModel& model = shell.model;
    if (walks_source(frame.session)) return draw_walk(shell);
    draw_box(shell);
    draw_buttons(shell);
    if (frame.mode == Mode::test && model.test.shows_tested_input() && frame.session.overrides() != Overrides()) {
        const Disabled testing(model.test.working());
        checkbox("It uses the changed parameters", model.test.form.changed_parameters);
    } else if (frame.mode != Mode::test && frame.session.puzzle().changes_rules(frame.task)) {
        caution("The parameters are not the puzzle's own, and they count here too.");
    }
    gap(2);
    if (frame.mode == Mode::watch) return program_.draw(shell);
    if (frame.mode == Mode::test) return draw_test(shell);
    if (trim(frame.mode == Mode::check ? model.diagnoser.work() : model.diagnoser.answer()).empty())
        return draw_guide(shell, frame);
    frame.mode == Mode::check ? draw_review(shell) : draw_diagnosis(shell);
}

} // namespace searchlight::shell
