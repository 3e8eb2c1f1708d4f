// Saving a workspace, and asking where its missing input is.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/shell/file_dialogs.hpp"
#include "app/shell/form.hpp"
#include "app/shell/lesson/lesson_dialogs.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

std::string quoted_list(const std::vector<std::string>& names) { return fmt::format("“{}”", fmt::join(names, "”, “")); }

class WorkspaceForm {
public:
    explicit WorkspaceForm(const AppModel& model)
        : count_(std::ssize(model.lesson.bookmarks.all())), fileless_(model.lesson.input_without_file()) {
        for (const InputFile& input : model.lesson.own_inputs()) {
            const bool has_text = !input.missing || input.missing->stored.text;
            (has_text ? own_ : missing_).push_back(input.name);
        }
    }

    bool draw(Shell& shell) {
        text(count_ > 0
                 ? fmt::format("The workspace holds your {}, and opens at the first.", counted(count_, "bookmark"))
                 : "A workspace reopens to this picture: its parameters, algorithm, step, selection, breakpoints and "
                   "view.");
        if (count_ == 0 && shows_log(shell.session()))
            hint("It does not hold your program's events; the File menu saves those as a log.");
        gap();
        draw_inputs();
        gap();
        const auto go = confirm_buttons("Save…", !fileless_ || embed_);
        if (go == true) ask(shell);
        return !go;
    }

private:
    void draw_inputs() {
        if (own_.empty() && missing_.empty())
            hint("No input in it is your own, so it embeds them all, and is one file to hand out.");
        if (!own_.empty()) {
            checkbox(own_.size() > 1 ? "Embed my own inputs" : "Embed my own input", embed_);
            hint(embed_      ? fmt::format("Whoever gets the workspace gets {}.", quoted_list(own_))
                 : fileless_ ? fmt::format("“{}” is in no file as it stands, so embed it or save it first.", *fileless_)
                             : fmt::format("The workspace only refers to {}.", quoted_list(own_)));
            hint("Advent of Code asks that inputs are not republished.");
        }
        if (!missing_.empty()) hint(fmt::format("It keeps the bookmarks that lack {}.", quoted_list(missing_)));
    }

    void ask(Shell& shell) const {
        const auto save = [&shell, embed = embed_](const auto& path) {
            shell.model.lesson.save_workspace(path, shell.scene.view_state(), embed);
        };
        const std::filesystem::path& origin = shell.model.lesson.workspace_path();
        const std::string name = count_ == 0      ? suggested_name(shell, workspace_extension)
                                 : origin.empty() ? "lesson" + std::string(workspace_extension)
                                                  : origin.filename().string();
        ask_for_file(shell, {"Save workspace", name, save, std::string(workspace_extension)});
    }

    std::int64_t count_; // of the bookmarks
    // Names of the user's own inputs.
    std::vector<std::string> own_;
    std::vector<std::string> missing_;
    std::optional<std::string> fileless_;
    bool embed_ = false;
};

bool input_request_body(Shell& shell) {
    AppModel& model = shell.model;
    const InputRequest& request = *model.lesson.input_request;
    const MissingInput& missing = request.missing();
    if (const auto index = request.index()) {
        text(fmt::format("Bookmark {}: {}", *index + 1, request.bookmark().annotation.title), theme().text,
             Face::strong);
    }
    text(as_sentence(missing.cause));
    if (missing.changed) hint("The workspace's steps and notes may not fit the input as it is now.");
    if (request.index()) {
        const auto& all = model.lesson.bookmarks.all();
        const auto count = std::ranges::count_if(all, [&](const Bookmark& any) { return request.concerns(any); });
        hint(fmt::format("It is needed by {} of {}. Saving keeps every bookmark, with or without it.",
                         counted(count, "bookmark"), all.size()));
    }
    gap();
    if (missing.changed) {
        if (button("Use it anyway"))
            shell.later([&model, input = *missing.changed] { model.lesson.supply_input(input); });
        ImGui::SameLine();
    }
    const auto find = confirm_buttons("Find the file…");
    const auto try_file = [&model](const std::filesystem::path& path) {
        if (model.lesson.input_request) model.lesson.input_request->try_file(model.workers(), model.puzzles(), path);
    };
    if (find == true) {
        shell.later([&shell, try_file, name = request.bookmark().input.name] {
            ask_for_file(shell, {"Find " + name, "", try_file});
        });
    }
    return find != false;
}

} // namespace

Dialog workspace_dialog(const Shell& shell) {
    return {"Save workspace", 460, [form = WorkspaceForm(shell.model)](Shell& s) mutable { return form.draw(s); }};
}

Dialog input_request_dialog(const InputRequest& request) {
    return {request.missing().changed ? "An input has changed" : "An input is missing", 560, input_request_body};
}

} // namespace searchlight::shell
