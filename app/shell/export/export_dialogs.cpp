// The exports that are data: traces, logs and tables.
#include "app/shell/export/export_dialogs.hpp"

#include <fmt/format.h>

#include "app/export/trace.hpp"
#include "app/shell/export/render_process.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/form.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::shell {
namespace {

namespace fs = std::filesystem;

FileWriter trace_work(TraceJob job, const fs::path& path) {
    return [job = std::move(job), path](const auto& stop, const auto& report) mutable -> Result<void> {
        job.limits.cancel = stop;
        job.progress = [&, reported = 0.0F](std::int64_t step) mutable {
            const float done = static_cast<float>(step) / static_cast<float>(job.from + job.limit);
            if (done > reported + 0.01F) report.progress(reported = done);
        };
        const auto saved = save_trace(job, path);
        if (!saved) return std::unexpected(saved.error());
        if (saved->stop != Stop::none) {
            report.cut_short(fmt::format("the search stopped at its {} limit, so the file holds only {}",
                                         stop_name(saved->stop), counted(saved->written, "step")));
        }
        return {};
    };
}

struct TraceForm {
    int format = 0;
    StepRange steps;

    bool operator()(Shell& shell) {
        const Session& session = shell.session();
        form_label("Format");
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
                           shows_log(session) ? session.playback.first_run()->search() : nullptr};
        ask_to_write(shell, "Export trace", format == 0 ? ".jsonl" : ".trace.json", std::bind_front(trace_work, job));
        return false;
    }
};

// Even with its figures left out, a list of steps or of finds could be followed or counted.
bool would_spoil(Shell& shell, std::string_view what) {
    if (!shell.model.settings.no_spoilers) return false;
    shell.model.notify(fmt::format("{} gives the answer away; turn No spoilers off (Ctrl+H) to export it", what), true);
    return true;
}

} // namespace

void ask_to_save_trace(Shell& shell) {
    constexpr std::int64_t most_by_default = 1'000'000;
    if (would_spoil(shell, "a trace")) return;
    const std::int64_t last = shell.session().playback.total() > most_by_default ? most_by_default : never;
    shell.show({"Export trace", 440, TraceForm{.steps = {1, last}}});
}

void ask_to_save_log(Shell& shell) {
    ask_to_write(
        shell, "Save the log of events", ".log", [log = shell.model.feed.log()](const fs::path& path) -> FileWriter {
            return [text = log->text(), path](const auto& stop, const auto&) { return save_log(text, path, stop); };
        });
}

void ask_to_save_table(Shell& shell) {
    if (would_spoil(shell, "the table")) return;
    ask_to_write(shell, "Export table", ".csv",
                 [&shell](const fs::path& path) { return shell.scene.view().table_writer(shell.scene.frame(), path); });
}

} // namespace searchlight::shell
