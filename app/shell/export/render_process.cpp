#include "app/shell/export/render_process.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "app/io/files.hpp"
#include "app/io/folders.hpp"
#include "app/io/process.hpp"

namespace searchlight::shell {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr int status_of_a_limit = 3;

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
                        const WriterReport& report) {
    auto render = Process::start(arguments, Process::Input::pipe);
    if (!render) return std::unexpected(render.error());
    if (auto sent = render->write(workspace, stop); !sent) return sent;
    render->close_input();
    std::optional<int> status;
    while (!(status = render->poll()) && !stop.stop_requested()) {
        report.progress(progress_of(render->output()));
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    if (!status) {
        render->ask_to_end(); // lets it remove its draft
        status = render->wait();
    }
    const std::string errors = replaced(without_line_end(render->errors()), "searchlight: ", "");
    const std::string cause = errors.empty() ? fmt::format("the export ended with status {}", *status) : errors;
    // A limit gives the same status before and after the file is written, so only the progress tells which it was.
    if (progress_of(render->output()) < 1) return refuse(cause);
    if (status == status_of_a_limit) report.cut_short(cause);
    return {};
}

Arguments arguments_for(const Shell& shell, const ExportOptions& options) {
    Arguments all{shell.desktop.program.string(),
                  "render",
                  "--progress",
                  fmt::format("--memory-limit={}", shell.model.budget.memory >> 20),
                  "--output=" + options.output.string(),
                  options.light ? "--theme=light" : "--theme=dark"};
    if (shell.model.settings.no_spoilers) all.emplace_back("--no-spoilers");
    if (options.bare) all.emplace_back("--bare");
    if (options.title && !options.bare) all.push_back("--title=" + *options.title);
    if (!options.views.empty()) all.push_back(fmt::format("--views={}", fmt::join(options.views, ",")));
    if (options.width > 0) all.push_back(fmt::format("--size={}x{}", options.width, options.height));
    if (picture_format(options.output) == PictureFormat::png) return all;
    all.emplace_back(options.style == Style::poster ? "--style=poster" : "--style=lesson");
    all.push_back(fmt::format("--seconds={}", options.seconds));
    all.push_back(options.result ? "--result" : fmt::format("--from={}", options.from));
    if (!options.result && options.to != never) all.push_back(fmt::format("--to={}", options.to));
    return all;
}

} // namespace

Result<void> save_log(const events::LogText& log, const fs::path& path, const std::stop_token& stop) {
    auto file = AtomicFile::create(path, stop);
    if (!file) return std::unexpected(file.error());
    log.save([&](std::string_view piece) { return file->write(piece) && !stop.stop_requested(); });
    return stop.stop_requested() ? refuse("cancelled") : file->commit();
}

// The user's events, if they are on show, reach `render` through a temporary file.
FileWriter render_work(const Shell& shell, const ExportOptions& options) {
    Arguments arguments = arguments_for(shell, options);
    const Session& session = shell.session();
    std::optional<events::LogText> log;
    if (const events::CheckedLog* shown = session.playback.log(); shown != nullptr) {
        log = shown->text;
        if (shown->graph && !shown->states->is_bare_cells && shown->claims->places.is_grid() &&
            shown->states->layouts.size() <= 1) {
            arguments.push_back("--fields=" + shown->states->fields());
        } else if (shown->names_cells) {
            arguments.push_back(fmt::format("--order={}", events::order_name(shown->notation.order)));
        }
        if (const std::string& colour = shell.model.feed.read_options().colour; !colour.empty())
            arguments.push_back("--colour=" + colour);
    }
    Bookmark picture = bookmark_of(shell.model, shell.scene.view_state());
    picture.input.path.clear();
    picture.annotation.note = options.note;
    // No workspace holds an input that is no puzzle's.
    const bool has_workspace = !lacks_puzzle(session);
    if (has_workspace) arguments.emplace_back("-");
    if (!has_workspace && picture.moment.step && picture_format(options.output) == PictureFormat::png)
        arguments.push_back(fmt::format("--step={}", *picture.moment.step));
    return [arguments, log, picture, has_workspace](const auto& stop, const auto& report) mutable {
        const std::string workspace = has_workspace ? workspace_text({}, {&picture, 1}, true, true) : "";
        if (!log) return run_render(arguments, workspace, stop, report);
        const TemporaryFolder folder;
        const fs::path file = folder.path() / "events.log";
        arguments.push_back("--events=" + file.string());
        const auto saved = save_log(*log, file, stop);
        return saved ? run_render(arguments, workspace, stop, report) : saved;
    };
}

} // namespace searchlight::shell
