#include "app/model/own_solver/solver_box.hpp"

#include "app/io/process.hpp"
#include "app/model/model.hpp"
#include "app/model/own_solver/source_walk.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

bool is_at_own_solver(const Session& session) {
    return session.mode() == Mode::watch ? shows_log(session)
                                         : session.mode() != Mode::play && session.mode() != Mode::edit;
}

void SolverBox::opened(const Document& document) {
    if (test_.report()) return; // the test has opened one of its inputs

    last_ = document.events.any() ? Mode::watch : Mode::diagnose;
    set_text(last_ == Mode::watch ? test_.form.command : "");
}

void SolverBox::update() {
    if (model_.session() != nullptr && is_at_own_solver(*model_.session())) last_ = model_.session()->mode();
    if (auto work = diagnoser_.take_loaded_work()) {
        set_text(std::move(*work));
        judge();
    }
}

void SolverBox::visit() {
    model_.session()->set_mode(last_);
    if (last_ == Mode::watch) feed_.set_shown(true);
}

void SolverBox::recall(Mode mode) {
    last_ = mode;
    set_text(mode == Mode::check ? diagnoser_.work() : test_.form.command);
    visit();
}

void SolverBox::set_text(std::string text) {
    text_ = std::move(text);
    const std::string_view line = trim(text_);
    const std::string_view first = line.substr(0, line.find(' '));
    names_program_ = !line.empty() && !line.contains('\n') &&
                     (first.find_first_of("/\\=") != std::string_view::npos || on_path(first) ||
                      has_program_ending(path_named(first)));
}

// Each of several guesses is a number or, where the answer is a text, one word.
bool SolverBox::is_answer() const {
    const Session& session = *model_.session();
    const Solution* right = session.answers.of(session.task().part);
    const bool takes_word =
        right != nullptr && std::holds_alternative<std::string>(right->answer) && session.mode() != Mode::check;
    const std::string_view line = trim(text_);
    return !line.contains('\n') && std::ranges::all_of(split(line, ';'), [&](std::string_view piece) {
        const std::string_view guess = trim(piece);
        return guess.empty() || !std::holds_alternative<std::string>(parse_answer(guess)) ||
               (takes_word && !names_program_ && !guess.contains(' '));
    });
}

void SolverBox::judge() {
    if (model_.session() == nullptr || lacks_puzzle(*model_.session())) return;
    const bool answer = is_answer();
    answer ? diagnoser_.diagnose(text_) : diagnoser_.check(text_);
    model_.session()->set_mode(answer ? Mode::diagnose : Mode::check);
}

void SolverBox::test() {
    if (model_.session()->puzzle().testing == nullptr) return step();
    test_.form.command = trim(text_);
    model_.session()->set_mode(Mode::test);
    test_.start();
}

void SolverBox::step() {
    test_.form.command = trim(text_);
    feed_.step_program();
}

void SolverBox::run() {
    if (model_.session()->mode() != Mode::watch || shows_recording(*model_.session())) return test();
    feed_.file().empty() ? step() : feed_.open_log(std::filesystem::path(feed_.file()));
}

bool SolverBox::runs_on_enter() const {
    const Mode mode = model_.session()->mode();
    return names_program_ && (mode == Mode::test || (mode == Mode::watch && feed_.file().empty()));
}

} // namespace searchlight
