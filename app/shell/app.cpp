#include "app/shell/app.hpp"

#include "app/shell/commands.hpp"
#include "app/shell/dialogs.hpp"
#include "app/shell/header.hpp"
#include "app/shell/notices.hpp"

namespace searchlight::shell {
namespace {

// ImGui sizes a popup over two frames, and a change asked for in one frame shows in the next.
constexpr int frames_to_settle = 3;
// The modal's backdrop fades in.
constexpr int frames_to_open_dialog = 14;
constexpr double longest_kept_frame = 0.3; // seconds

// The interface must stay usable, so a small window limits the scale.
float scale_for(int width, int height, float wanted) {
    const float most = std::max(1.0F, std::min(static_cast<float>(width) / 800, static_cast<float>(height) / 500));
    return std::min(wanted, std::floor(most * 10) / 10);
}

} // namespace

void App::compose(int width, int height, float monitor_scale, double now) {
    AppModel& model = shell_.model;
    const auto elapsed = static_cast<float>(std::clamp(now - std::exchange(now_, now), 0.0, 1.0));
    const std::uint64_t updates = model.workers().updates();
    const bool stirred = std::exchange(updates_, updates) != updates || gui_.has_input();
    frames_to_draw_ = std::max(frames_to_draw_ - 1, stirred ? frames_to_settle : 0);
    const bool had_dialog = has_dialog(shell_);

    if (const auto then = shell_.chooser.take()) (*then)();
    gui_.deliver([this](const WindowInput& input) { return take(input); });
    model.update(now);
    shell_.scene.refresh();
    sync_screens();
    const bool at_rest =
        !stirred && model.workers().idle() && (model.session() == nullptr || shell_.session().playback.settled());
    if (at_rest) keep_until_ = 0;
    if (start_) start_->update(now);
    if (puzzle_screen_) puzzle_screen_->update(shell_, now);
    if (has_dialog(shell_) && !had_dialog) frames_to_draw_ = frames_to_open_dialog;

    shell_.wants_frame = false;
    const float scale = shell_.presentation.on()
                            ? Presentation::scale_for(width, height)
                            : scale_for(width, height, monitor_scale * static_cast<float>(model.settings.zoom));
    gui_.compose({width, height, scale, model.settings.light_theme}, elapsed, [this](Rect area) {
        if (shell_.presentation.on()) {
            shell_.presentation.draw(shell_, area);
            return draw_dialog(shell_);
        }
        const Rect header = area.cut_top(px(40));
        Painter().fill(header, theme().panel);
        Painter().fill(area.cut_top(1), theme().border);
        draw_header(shell_, header);
        if (puzzle_screen_) {
            puzzle_screen_->draw(shell_, area);
        } else {
            start_->draw(shell_, area);
            draw_notices(shell_, area);
        }
        draw_dialog(shell_);
    });
    // It never waits in two frames running, or text that keeps bringing new characters would freeze the window.
    awaits_glyphs_ = gui_.lacks_glyphs() && !awaits_glyphs_;
}

void App::apply_changes() {
    const bool had_dialog = has_dialog(shell_);
    shell_.scene.refresh();
    if (has_dialog(shell_) && !had_dialog) frames_to_draw_ = frames_to_open_dialog;
}

void App::tick(double now) {
    const bool had_notice = shell_.model.notice().has_value();
    shell_.model.update(now);
    shell_.scene.refresh();
    // The picture of a test changes slowly, and must catch up even if no run ends.
    if (had_notice != shell_.model.notice().has_value() || shell_.model.test.working())
        frames_to_draw_ = frames_to_settle;
}

bool App::wants_frame() const {
    const Session* session = shell_.model.session();
    return frames_to_draw_ > 0 || shell_.wants_frame || keeps_last_frame() || gui_.has_input() || gui_.is_moving() ||
           gui_.lacks_glyphs() || updates_ != shell_.model.workers().updates() || (start_ && start_->animating()) ||
           (session != nullptr && session->playback.moving());
}

void App::sync_screens() {
    if (std::exchange(document_number_, shell_.model.document_number()) != shell_.model.document_number()) {
        // The screens and the dialogs were about the puzzle that has gone.
        shell_.presentation.start_afresh();
        shell_.panels.start_afresh();
        puzzle_screen_.reset();
        shell_.dialog.reset();
        shell_.chooser.cancel();
        if (shell_.model.lesson.shown_bookmark() != nullptr) keep_until_ = now_ + longest_kept_frame;
    }
    if (shell_.model.session() == nullptr || shell_.session().mode() != Mode::watch) shell_.presentation.set_on(false);
    if (shell_.model.session() != nullptr) {
        start_.reset();
        if (!puzzle_screen_) puzzle_screen_.emplace();
    } else if (!start_) {
        start_.emplace(shell_);
    }
}

bool App::take(const WindowInput& input) {
    AppModel& model = shell_.model;
    bool taken = true;
    if (const auto* chord = std::get_if<Chord>(&input)) {
        taken = take_key(*chord);
    } else if (const auto* drop = std::get_if<Drop>(&input)) {
        const bool checking = takes_work(shell_);
        const bool is_log = model.session() != nullptr && model.session()->puzzle().claims != nullptr &&
                            (drop->path.extension() == ".log" || drop->path.extension() == ".jsonl");
        is_log     ? model.feed.open_log(drop->path)
        : checking ? model.diagnoser.load_work(drop->path)
                   : model.open(InputSource::file(drop->path));
    } else {
        while (has_dialog(shell_)) dismiss_dialog(shell_);
        model.quit();
    }
    shell_.scene.refresh();
    return taken;
}

bool App::take_key(Chord chord) {
    const bool typing = ImGui::GetIO().WantTextInput;
    const Command* bound = command_for(chord);
    const bool is_page_key = chord.key == key::page_up || chord.key == key::page_down;
    if (is_page_key && asks_for_input(shell_)) dismiss_dialog(shell_); // a clicker has no other way past it
    if (has_dialog(shell_)) {
        if (bound != nullptr && bound->name == "Quit") return take(CloseRequest{});
        const bool dismisses = chord.key == key::escape || (chord.key == key::enter && shell_.model.alert());
        if (dismisses) dismiss_dialog(shell_);
        if (!dismisses && !typing && !shell_.model.alert() && shell_.dialog && shell_.dialog->key)
            shell_.dialog->key(shell_, chord);
        return dismisses;
    }
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && chord.key == key::escape) return false; // a menu closes
    // A text box keeps its own keys, and the few shortcuts that it shares with the window.
    if (typing && chord.key != key::f1 &&
        (!chord.ctrl || std::string_view("ACVXYZ").contains(static_cast<char>(chord.key))))
        return false;
    if (shell_.presentation.key(chord)) return true;
    // The page keys turn bookmarks even after a click on a table, which would otherwise scroll with them.
    const bool is_page_command = is_page_key && bound != nullptr && bound->available(shell_);
    if (!typing && !is_page_command && shell_.scene.sides() > 0 && shell_.scene.view().key(shell_.scene.frame(), chord))
        return true;
    if (bound == nullptr) return !typing;
    if (!bound->available(shell_)) return true;
    bound->run(shell_);

    return true;
}

} // namespace searchlight::shell
