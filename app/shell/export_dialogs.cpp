#include <fmt/format.h>

#include <charconv>
#include <csignal>

#include "app/export/sink.hpp"
#include "app/export/trace.hpp"
#include "app/io/files.hpp"
#include "app/io/folders.hpp"
#include "app/io/process.hpp"
#include "app/shell/dialogs.hpp"
#include "app/ui/widgets.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

// The last whole line that `render --progress` has printed is a percentage.
float progress_of(std::string_view output) {
    output = output.substr(0, output.rfind('\n'));
    output.remove_prefix(output.rfind('\n') + 1);
    int percent = 0;
    std::from_chars(output.data(), output.data() + output.size(), percent);
    return static_cast<float>(percent) / 100;
}

// Only one thread can use ImGui at a time, and a frame may take long to draw, so `render` does it in another process.
// The workspace goes through a pipe, and never touches the disk.
Result<void> run_render(const Arguments& arguments, const std::string& workspace, const std::stop_token& stop,
                        const std::function<void(float)>& report) {
    auto render = Process::start(arguments, Process::Input::pipe);
    if (!render) return std::unexpected(render.error());
    if (auto sent = render->write(workspace, stop); !sent) return sent;
    render->close_input();
    std::optional<int> status;
    while (!(status = render->poll()) && !stop.stop_requested()) {
        report(progress_of(render->output()));
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    if (!status) {
        kill(render->id(), SIGTERM); // lets it remove its draft
        status = render->wait();
    }
    // A limit may end it before or after the file is written, with the same status.
    if (progress_of(render->output()) == 1) return {};
    const std::string cause(trim(render->errors()));
    return refuse(cause.empty() ? fmt::format("the export ended with status {}", *status) : cause);
}

Result<void> save_log(const events::LogText& log, const fs::path& path, const std::stop_token& stop) {
    auto file = AtomicFile::create(path, stop);
    if (!file) return std::unexpected(file.error());
    log.save([&](std::string_view piece) { return file->write(piece) && !stop.stop_requested(); });
    return stop.stop_requested() ? refuse("cancelled") : file->commit();
}

// The user's events, if they are on show, reach `render` through a temporary file.
FileWork render_work(const Shell& shell, Arguments arguments, const fs::path& path) {
    const Session& session = shell.session();
    std::optional<events::LogText> log;
    if (const events::CheckedLog* shown = session.playback.first_run()->log(); shown != nullptr) {
        log = shown->text;
        arguments.push_back(fmt::format("--order={}", events::order_name(shown->order)));
        if (!session.read_options().colour.empty()) arguments.push_back("--colour=" + session.read_options().colour);
    }
    return [arguments, log,
            workspace = shell.model.workspace_writer(path, session.moment(), shell.scene.view_state(), true)](
               const auto& stop, const auto& report) mutable {
        if (!log) return run_render(arguments, workspace(), stop, report);
        const TemporaryFolder folder;
        const fs::path file = folder.path() / "events.log";
        arguments.push_back("--events=" + file.string());
        const auto saved = save_log(*log, file, stop);
        return saved ? run_render(arguments, workspace(), stop, report) : saved;
    };
}

// Offers to write a file, unless that would overwrite the input or the puzzle has been replaced meanwhile.
void ask_to_write(Shell& shell, std::string title, std::string_view ending,
                  std::function<FileWork(const fs::path&)> work) {
    const auto write = [&shell, number = shell.model.document_number(), work = std::move(work)](const fs::path& path) {
        std::error_code ignored;
        if (number != shell.model.document_number()) return;
        if (fs::equivalent(path, shell.model.document().path, ignored))
            return shell.model.notify("that would overwrite the input", true);
        if (FileWork task = work(path)) shell.model.run_file_task(path, std::move(task));
    };
    ask_for_file(shell, {std::move(title), suggested_name(shell, ending), write});
}

void number_box(const char* name, std::int64_t& value, std::int64_t lowest, std::int64_t highest) {
    const auto typed = value_box(name, grouped(value), px(112));
    if (const auto number = typed ? parse_number(trim(*typed)) : std::nullopt)
        value = std::clamp(*number, lowest, highest);
}

// Starts a line of the form.
void label(std::string_view name) {
    ImGui::Dummy({px(78), ImGui::GetFrameHeight()});
    Painter().text(Vec(ImGui::GetItemRectMin()) + Vec{0, ImGui::GetFrameHeight() / 2}, name,
                   {theme().muted, align::left});
    ImGui::SameLine();
}

void between(std::string_view word) {
    ImGui::SameLine();
    ImGui::Dummy({px(20), ImGui::GetFrameHeight()});
    Painter().text(lerp(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), 0.5F), word, {theme().muted, align::centre});
    ImGui::SameLine();
}

struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = never; // follows the total until it is typed

    void draw(std::int64_t lowest, std::int64_t total) {
        label("Steps");
        total = std::max(total, lowest);
        std::int64_t shown = std::min(last, total);
        number_box("First step", first, lowest, shown);
        between("to");
        number_box("Last step", shown, std::min(first, total), total);
        last = shown == total ? never : shown;
    }
};

struct ExportForm {
    enum What { search, result, picture };
    int what = search;
    int format = 0;
    int sized = 0;
    std::int64_t width = 1280;
    std::int64_t height = 720;
    std::int64_t seconds = 15;
    StepRange steps;
    bool captioned = true;

    [[nodiscard]] std::string_view ending() const { return what == picture ? ".png" : format == 0 ? ".gif" : ".mp4"; }

    [[nodiscard]] Arguments arguments(const Shell& shell, const fs::path& path) const {
        const Settings& settings = shell.model.settings;
        Arguments all{shell.desktop.program.string(),
                      "render",
                      "-",
                      "--progress",
                      fmt::format("--memory-limit={}", shell.model.budget.memory >> 20),
                      "--output=" + path.string(),
                      settings.light_theme ? "--theme=light" : "--theme=dark"};
        if (settings.no_spoilers) all.emplace_back("--no-spoilers");
        if (!captioned) all.emplace_back("--bare");
        if (sized == 1) all.push_back(fmt::format("--size={}x{}", width, height));
        if (picture_format(path) == PictureFormat::png) return all;
        all.push_back(fmt::format("--seconds={}", seconds));
        if (what == result) all.emplace_back("--result");
        if (what == search) all.push_back(fmt::format("--from={}", steps.first));
        if (what == search && steps.last != never) all.push_back(fmt::format("--to={}", steps.last));
        return all;
    }

    bool operator()(Shell& shell) {
        label("What");
        if (shell.session().shows_log()) {
            const auto picked = segmented("what", {"Your search", "This picture"}, what == picture ? 1 : 0);
            what = picked.value_or(what == picture ? 1 : 0) == 1 ? picture : search;
        } else {
            what = segmented("what", {"The search", "The result", "This picture"}, what).value_or(what);
        }
        if (what != picture) {
            label("Format");
            format = segmented("format", {"GIF", "MP4"}, format).value_or(format);
            label("Seconds");
            number_box("Seconds", seconds, 1, 3600);
        }
        if (what == search) steps.draw(0, shell.session().playback.total());
        label("Size");
        sized = segmented("size", {"Ready to post", "Custom"}, sized).value_or(sized);
        if (sized == 1) {
            label("Pixels");
            number_box("Width", width, 64, 8192);
            between("×");
            number_box("Height", height, 64, 8192);
        }
        gap();
        checkbox("With caption, legend and counters", captioned);
        hint("The picture shows your input, which Advent of Code asks you not to republish. Ctrl+G generates one.");
        const bool possible = ending() != ".mp4" || on_path("ffmpeg");
        if (!possible) text("An MP4 needs ffmpeg, which is not installed. A GIF needs nothing.", theme().cut);
        gap();
        const auto go = confirm_buttons("Export…", possible);
        if (go == true)
            ask_to_write(shell, "Export", ending(), [&shell, form = *this](fs::path path) -> FileWork {
                std::error_code ignored;
                const bool added = !picture_format(path);
                if (added) path += form.ending();
                // The dialog asked about replacing the name as typed, not the one with the ending.
                if (added && fs::exists(path, ignored)) {
                    shell.model.notify("that name exists with its ending; type the whole name to replace it", true);
                    return nullptr;
                }
                return render_work(shell, form.arguments(shell, path), path);
            });
        return !go;
    }
};

struct TraceForm {
    int format = 0;
    StepRange steps;

    bool operator()(Shell& shell) {
        const Session& session = shell.session();
        label("Format");
        format = segmented("format", {"JSON Lines", "Posthoc"}, format).value_or(format);
        steps.draw(1, session.playback.first_run()->total());
        const std::int64_t count = std::min(steps.last, session.playback.first_run()->total()) - steps.first + 1;
        hint(fmt::format("{} of {}, at roughly 200 bytes each.", counted(count, "step"),
                         session.playback.first_run()->algorithm().name));
        gap();
        const auto go = confirm_buttons("Export…");
        if (go != true) return !go;
        const TraceJob job{session.question(),
                           session.algorithm(),
                           format == 0 ? TraceFormat::jsonl : TraceFormat::posthoc,
                           steps.first,
                           count,
                           {.memory = shell.model.budget.memory},
                           nullptr,
                           session.shows_log() ? session.playback.first_run()->search() : nullptr};
        ask_to_write(shell, "Export trace", format == 0 ? ".jsonl" : ".trace.json",
                     [job](const fs::path& path) -> FileWork {
                         return [job, path](const auto& stop, const auto& report) {
                             TraceJob running = job;
                             running.limits.cancel = stop;
                             running.progress = [&, reported = 0.0F](std::int64_t step) mutable {
                                 const float done = static_cast<float>(step) / static_cast<float>(job.from + job.limit);
                                 if (done > reported + 0.01F) report(reported = done);
                             };
                             const auto saved = save_trace(running, path);
                             return saved ? Result<void>() : std::unexpected(saved.error());
                         };
                     });
        return false;
    }
};

} // namespace

Dialog export_dialog(const Shell& shell) {
    return {"Export", 480,
            ExportForm{.what = shell.session().playback.result_progress() ? ExportForm::result : ExportForm::search}};
}

Dialog trace_dialog(const Shell& shell) {
    constexpr std::int64_t most_by_default = 1'000'000;
    return {"Export trace", 440,
            TraceForm{.steps = {1, shell.session().playback.total() > most_by_default ? most_by_default : never}}};
}

void ask_to_save_log(Shell& shell) {
    ask_to_write(
        shell, "Save the log of events", ".log", [log = shell.session().log()](const fs::path& path) -> FileWork {
            return [text = log->text(), path](const auto& stop, const auto&) { return save_log(text, path, stop); };
        });
}

void ask_to_save_table(Shell& shell) {
    ask_to_write(shell, "Export table", ".csv",
                 [&shell](const fs::path& path) { return shell.scene.view().table_writer(shell.scene.frame(), path); });
}

} // namespace searchlight::shell
