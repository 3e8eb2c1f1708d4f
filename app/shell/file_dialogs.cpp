#include "app/shell/file_dialogs.hpp"

#include <fmt/format.h>

#include "app/export/sink.hpp"
#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::shell {
namespace {

namespace fs = std::filesystem;

struct FolderEntry {
    bool file = false; // so that folders sort first
    std::string name;

    auto operator<=>(const FolderEntry&) const = default;
};

Result<std::vector<FolderEntry>> list_folder(const fs::path& folder, const std::stop_token& stop) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator it(folder, error), end; !error && it != end && !stop.stop_requested();
         it.increment(error)) {
        std::error_code ignored;
        std::string name = it->path().filename().string();
        if (!name.starts_with('.')) entries.push_back({!it->is_directory(ignored), std::move(name)});
    }
    if (error) return refuse("Cannot read this folder: " + error.message());
    std::ranges::sort(entries);
    return entries;
}

fs::path starting_folder(const Shell& shell) {
    std::error_code ignored;
    if (!shell.last_folder.empty()) return shell.last_folder;
    const Document& document = shell.model.document();
    const fs::path& open = document.path.empty() ? shell.model.lesson.workspace_path() : document.path;
    // A recovered workspace lies beside the settings, where nobody would look for what they saved.
    const bool is_users = !open.empty() && open.parent_path() != settings_path().parent_path();
    return is_users ? open.parent_path() : fs::current_path(ignored);
}

// A picture's format is told by its name, so there "day.20" needs the ending too.
fs::path with_ending(fs::path path, const std::string& ending) {
    const bool complete = picture_format(ending) ? picture_format(path).has_value() : path.has_extension();
    return complete ? path : path += ending;
}

class FileBrowser {
public:
    FileBrowser(FileQuestion question, fs::path folder)
        : question_(std::move(question)), folder_(std::move(folder)), name_(question_.suggested_name) {}

    bool draw(Shell& shell) {
        if (icon_button(icon::up, "Parent folder", Look::plain)) folder_ = folder_.parent_path();
        ImGui::SameLine();
        Painter().label(reserve(ImGui::GetFrameHeight()), printable(folder_.string()), {theme().muted, align::left});

        bool chosen = list(shell);
        if (std::exchange(wants_focus_, false)) {
            // ImGui selects the text only of a box that it has not seen before.
            box_id_ = ImGui::GetFrameCount();
            shell.focus_next_box();
        }
        ImGui::PushID(box_id_);
        const Typing typing = text_box("File name", name_, "A name, or a whole path");
        ImGui::PopID();
        if (typing.changed) replacing_.clear();
        const bool replaces = !replacing_.empty() && replacing_ == chosen_path();
        if (replaces) text(printable(replacing_.filename().string()) + " exists. Replace it?", theme().current);
        gap();
        const auto go = confirm_buttons(replaces ? "Replace" : saving() ? "Save" : "Open", !name_.empty());
        chosen = chosen || go == true || (typing.entered && !name_.empty());
        return go != false && !(chosen && accept(shell));
    }

private:
    [[nodiscard]] bool saving() const { return !question_.suggested_name.empty(); }
    [[nodiscard]] fs::path chosen_path() const { return with_ending(folder_ / name_, question_.ending); }

    // True if a file was chosen.
    bool list(Shell& shell) {
        const Rect area = Rect::at(ImGui::GetCursorScreenPos(), {room_across(), px(280)});
        Painter().fill(area, theme().canvas, px(5));
        const Region region("entries", area);
        const auto* entries = listing_.get(shell.model.workers(), folder_,
                                           [folder = folder_](const auto& stop) { return list_folder(folder, stop); });
        if (entries == nullptr) return false;
        if (!*entries) text(entries->error().cause, theme().cut);
        if (!*entries) return false;

        bool chosen = false;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>((*entries)->size()), std::round(px(24)));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                const FolderEntry& entry = (**entries)[index];
                const std::string shown = printable(entry.name);
                const Row line = row(entry.name, entry.name == name_, px(24));
                Painter().text(line.rect.point(0, 0.5F), entry.file ? icon::file : icon::folder,
                               {entry.file ? theme().muted : theme().accent, align::left});
                Painter().text(line.rect.point(0, 0.5F) + Vec{px(22), 0}, shown, {theme().text, align::left});
                if (!line.clicked) continue;
                if (entry.file) {
                    chosen = !saving() || entry.name == name_;
                    name_ = entry.name;
                } else {
                    folder_ /= entry.name;
                }
            }
        }
        return chosen;
    }

    // False if the dialog must stay: the name is a folder, or a file that may not be meant for replacing.
    bool accept(Shell& shell) {
        std::error_code ignored;
        const fs::path path = chosen_path();
        wants_focus_ = true;
        if (fs::is_directory(folder_ / name_, ignored)) {
            folder_ = real_path(folder_ / name_);
            name_ = question_.suggested_name;
            return false;
        }
        if (saving() && fs::exists(path, ignored) && std::exchange(replacing_, path) != path) return false;
        shell.later([then = question_.then, path] { then(path); });
        return true;
    }

    FileQuestion question_;
    fs::path folder_;
    std::string name_;
    fs::path replacing_; // the user has been warned about this one
    bool wants_focus_ = true;
    int box_id_ = 0;
    AsyncValue<fs::path, Result<std::vector<FolderEntry>>> listing_;
};

void show_browser(Shell& shell, const FileQuestion& question, const fs::path& folder) {
    const auto browser = std::make_shared<FileBrowser>(question, folder);
    shell.show({question.title, 560, [browser](Shell& s) { return browser->draw(s); }});
}

// The desktop's dialog has asked about replacing the name as it was typed, but not the one with the ending.
void accept_from_desktop(Shell& shell, FileQuestion question, const fs::path& typed) {
    std::error_code ignored;
    const fs::path path = with_ending(typed, question.ending);
    if (path == typed || !fs::exists(path, ignored)) return question.then(path);
    question.suggested_name = path.filename().string();
    show_browser(shell, question, path.parent_path());
}

} // namespace

void ask_for_file(Shell& shell, FileQuestion question) {
    question.then = [&shell, then = std::move(question.then)](const fs::path& path) {
        shell.last_folder = path.parent_path();
        then(path);
    };
    if (!shell.desktop.choose_file) return show_browser(shell, question, starting_folder(shell));
    const auto ask = [&shell, choose = shell.desktop.choose_file, folder = starting_folder(shell),
                      question](auto& out) {
        out.send([&shell, question, path = choose({question.title, question.suggested_name, folder}, out.stop())] {
            if (!path) show_browser(shell, question, starting_folder(shell));
            if (path && !path->empty()) accept_from_desktop(shell, question, *path);
        });
    };
    shell.chooser.start(shell.model.workers(), ask);
}

std::string suggested_name(const Shell& shell, std::string_view ending) {
    const fs::path& open = shell.model.document().path;
    return fmt::format("{}{}", open.empty() ? std::string(shell.session().puzzle().info.name) : open.stem().string(),
                       ending);
}

void ask_to_write(Shell& shell, std::string title, std::string_view ending,
                  std::function<FileWriter(const fs::path&)> work) {
    const auto write = [&shell, number = shell.model.document_number(), work = std::move(work)](const fs::path& path) {
        if (number != shell.model.document_number()) return;
        if (is_same_file(path, shell.model.document().path))
            return shell.model.notify("that would overwrite the input", true);
        if (FileWriter task = work(path)) shell.model.run_file_task(path, std::move(task));
    };
    ask_for_file(shell, {std::move(title), suggested_name(shell, ending), write, std::string(ending)});
}

void ask_to_open(Shell& shell) {
    ask_for_file(shell, {"Open an input or a workspace", "",
                         [&shell](const auto& path) { shell.model.open(InputSource::file(path)); }});
}

void ask_to_save_input(Shell& shell) {
    if (shell.model.session() == nullptr) return;
    const bool has_file = !shell.model.document().path.empty();
    ask_for_file(shell, {"Save input as", suggested_name(shell, has_file ? "-edited.txt" : ".txt"),
                         [&shell](const auto& path) { shell.model.save_input(path); }});
}

} // namespace searchlight::shell
