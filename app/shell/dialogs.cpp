
#include "app/shell/dialogs.hpp"

#include <fmt/format.h>

#include "app/shell/file_dialogs.hpp"
#include "app/shell/form.hpp"
#include "app/shell/lesson/lesson_dialogs.hpp"
#include "app/shell/own_solver/report_widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

constexpr std::size_t most_warnings_shown = 200;

bool alert_body(Shell& shell) {
    const auto& [file, diagnostic, usage] = shell.model.alert()->refusal;
    text(file, theme().text, Face::strong);
    show_diagnostic(diagnostic);
    if (shell.model.session() != nullptr)
        hint(fmt::format("{} is still open, unchanged.", shell.model.document().name));
    if (const auto& offer = shell.model.alert()->offer) {
        gap();
        text(offer->reason);
        if (button(offer->label)) {
            shell.later(offer->take);
            return false;
        }
    }
    gap();
    return !lone_button("OK");
}

bool unsaved_prompt_body(Shell& shell) {
    const UnsavedPrompt& prompt = *shell.model.unsaved_prompt();
    const bool bookmarks = prompt.holder != nullptr;
    text(bookmarks ? fmt::format("Your bookmarks have changes that are in no workspace. Save them {}?", prompt.reason)
                   : fmt::format("You have edited {}. Save it {}?", shell.model.document().name, prompt.reason));
    gap();
    if (button(bookmarks ? "Discard the changes" : "Discard the edits"))
        shell.later([&shell] { shell.model.proceed_from_prompt(); });
    ImGui::SameLine();
    const auto save = confirm_buttons(bookmarks ? "Save…" : "Save as…");
    if (save == true && bookmarks) shell.show(workspace_dialog(shell));
    if (save == true && !bookmarks) shell.later([&shell] { ask_to_save_input(shell); });
    return save != false;
}

bool waiting_body(Shell& /*shell*/) {
    text("The desktop's file dialog is open.");
    gap();
    return !lone_button("Cancel");
}

// Several may be due at once; the first of these is shown.
enum class Due { alert, dialog, chooser, unsaved_prompt, input_request, none };

Due due(const Shell& shell) {
    if (shell.model.alert()) return Due::alert;
    if (shell.dialog) return Due::dialog;
    if (shell.chooser.running()) return Due::chooser;
    if (shell.model.unsaved_prompt()) return Due::unsaved_prompt;
    return shell.model.lesson.input_request ? Due::input_request : Due::none;
}

void dismiss(Shell& shell, Due shown) {
    shell.gui.hold_input(); // until ImGui has seen that its text box is gone
    if (shown == Due::alert) shell.model.dismiss_alert();
    if (shown == Due::dialog) shell.dialog.reset();
    if (shown == Due::chooser) shell.chooser.cancel();
    if (shown == Due::unsaved_prompt) shell.model.cancel_prompt();
    if (shown == Due::input_request) shell.model.lesson.input_request.reset();
}

} // namespace

bool has_dialog(const Shell& shell) { return due(shell) != Due::none; }

bool asks_for_input(const Shell& shell) { return due(shell) == Due::input_request; }

void dismiss_dialog(Shell& shell) { dismiss(shell, due(shell)); }

void draw_dialog(Shell& shell) {
    constexpr const char* id = "dialog";
    const Due shown = due(shell);
    if (shown != Due::none && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return;
    Dialog standard{.width = 1};
    if (shown == Due::alert) standard = {shell.model.alert()->title, 620, alert_body};
    if (shown == Due::chooser) standard = {"Choose a file", 360, waiting_body};
    if (shown == Due::unsaved_prompt)
        standard = {shell.model.unsaved_prompt()->holder != nullptr ? "Unsaved bookmarks" : "Unsaved edits", 460,
                    unsaved_prompt_body};
    if (shown == Due::input_request) standard = input_request_dialog(*shell.model.lesson.input_request);
    const Dialog& dialog = shown == Due::dialog ? *shell.dialog : standard;
    const Vec screen = ImGui::GetIO().DisplaySize;
    const float width = std::max(1.0F, std::min(px(dialog.width), screen.x - px(16)));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.42F}, ImGuiCond_Always, {0.5F, 0.42F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(1.0F, screen.y - px(16))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec{px(20), px(16)});
    const bool visible = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!visible) return;
    if (shown == Due::none) {
        ImGui::CloseCurrentPopup();
    } else {
        // Closing comes first among the frame's changes, so that the body can ask for another dialog.
        const auto closing = std::make_shared<bool>(false);
        shell.later([&shell, closing, shown] {
            if (*closing) dismiss(shell, shown);
        });
        headline(dialog.title);
        gap(2);
        *closing = !dialog.body(shell);
    }
    ImGui::EndPopup();
}

Dialog warnings_dialog() {
    return {"Warnings", 620, [](Shell& shell) {
                const Warnings& warnings = shell.model.document().loaded.warnings;
                const std::size_t count = std::min(warnings.size(), most_warnings_shown);
                {
                    const Rect list =
                        Rect::at(ImGui::GetCursorScreenPos(), {room_across(), px(std::min(90.0F * count, 380.0F))});
                    const Region region("warnings", list, Region::Kind::scrolling, {0, 0});
                    for (std::size_t i = 0; i < count; ++i) show_diagnostic(warnings[i]);
                    if (count < warnings.size()) hint(fmt::format("And {} more.", grouped(warnings.size() - count)));
                }
                gap();
                return !lone_button("OK");
            }};
}

Dialog generate_dialog(const Shell& shell) {
    const Puzzles& puzzles = shell.model.puzzles();
    const Session* open = shell.model.session();
    const auto same = std::ranges::find(puzzles, open != nullptr ? &open->puzzle() : nullptr);
    const int first = same != puzzles.end() ? static_cast<int>(same - puzzles.begin()) : 0;
    return {
        "Generate an input", 420,
        [chosen = first, style = 0, size = std::optional<std::int64_t>(), seed = std::int64_t{1}](Shell& s) mutable {
            std::vector<std::string_view> titles;
            for (const Puzzle* puzzle : s.model.puzzles()) titles.push_back(puzzle->info.title);
            if (const auto picked = segmented("puzzle", titles, chosen)) {
                chosen = *picked;
                style = 0;
                size.reset();
            }
            const Puzzle& puzzle = *s.model.puzzles()[chosen];
            const GeneratorInfo& info = puzzle.info.generator;
            if (info.styles.size() > 1) style = segmented("style", info.styles, style).value_or(style);
            gap();
            if (const auto change = number_control("Size", size.value_or(info.size), info.smallest,
                                                   std::min(info.largest, 4 * info.size))) {
                size = std::clamp<std::int64_t>(change->value, info.smallest, info.largest);
            }
            hint(fmt::format("{} ({} to {})", info.size_help, grouped(info.smallest), grouped(info.largest)));
            if (const auto change = number_control("Seed", seed, 0, 1000))
                seed = std::max<std::int64_t>(change->value, 0);
            hint("A seed gives the same input on every machine.");
            gap();
            const auto go = confirm_buttons("Generate");
            const GeneratorOptions options{static_cast<std::uint64_t>(seed), static_cast<int>(size.value_or(info.size)),
                                           std::string(info.styles[style])};
            if (go == true) s.later([&s, &puzzle, options] { s.model.generate(puzzle, options); });
            return !go;
        }};
}

} // namespace searchlight::shell
