#include "app/platform/window.hpp"

#include "app/cli/drawing.hpp"
#include "app/io/system.hpp"
#include "app/model/stored/backup.hpp"
#include "app/shell/app.hpp"
#include "app/views/registry.hpp"

namespace searchlight::cli {
namespace {

using platform::Window;

constexpr double idle_seconds = 0.5; // between looks at the open file

void draw_frame(Window& window, shell::App& app, Model& model, double now) {
    const auto [width, height] = window.size();
    app.compose(std::max(width, 1), std::max(height, 1), window.scale(), now);
    const bool shown = !app.keeps_last_frame();
    if (shown) app.render();
    app.apply_changes();
    if (shown) window.swap();
    window.set_title(model.title());
    window.set_cursor(ImGui::GetMouseCursor());
    const bool own_size = !window.maximised() && window.has_own_size();
    window.set_full_screen(app.shell().presentation.on());
    if (!own_size || window.size() != std::pair(width, height)) return;
    model.settings.window_width = std::round(static_cast<float>(width) / window.scale());
    model.settings.window_height = std::round(static_cast<float>(height) / window.scale());
}

Exit run_window(const Call& call) {
    leave_own_console();
    const Request request(call);
    const OpenOptions options = open_options_of(call, request);
    request.forbid_options_without_file();
    if (!options.events.any()) call.forbid({"fields"}, "without events");
    if (!request.file && !options.events.any()) call.forbid({"colour"}, "without FILE");
    const auto source = request.file || options.events.any() ? std::optional(source_of(request)) : std::nullopt;
    SettingsKeeper keeper(settings_path());
    auto opened = Window::open(keeper.saved().window_width, keeper.saved().window_height);
    if (!opened) throw std::runtime_error(opened.error().cause);
    Window& window = **opened;

    Workers workers(Window::wake);
    AppModel model(workers, call.puzzles);
    model.settings = keeper.saved();
    model.budget = request.budget;
    if (source) model.open(*source, options);
    Backup backup(settings_path().parent_path());
    shell::App app(model, make_view, {own_program(), show_file_dialog});
    app.shell().gui.clipboard = window.clipboard();

    const auto launch = Clock::now();
    while (!model.quitting()) {
        const bool idle = !app.wants_frame() || window.minimised();
        const bool needs_drawing =
            window.wait(idle ? idle_seconds : 0, [&](ui::WindowInput input) { app.post(std::move(input)); });
        const auto start = Clock::now();
        const double now = std::chrono::duration<double>(start - launch).count();
        if (needs_drawing || app.wants_frame()) {
            draw_frame(window, app, model, now);
            std::this_thread::sleep_until(start + Window::shortest_frame());
        } else {
            app.tick(now);
        }
        model.report(keeper.update(workers, model.settings, now));
        // Opening an input puts any alert away.
        if (!model.loading() && !model.alert()) backup.offer_recovered(model);
        model.report(backup.update(model, now));
    }
    backup.forget();
    window.hide();
    if (const auto saved = keeper.flush(model.settings); !saved) call.note(saved.error().cause);
    // All is saved, so a worker that is slow to stop need not be waited for.
    if (call.forced_exit != nullptr) call.forced_exit->set_deadline(Clock::now(), static_cast<int>(Exit::done));
    return Exit::done;
}

} // namespace

Command window_command() { return {"", "Open the window", TakesFile::optional, event_options(), run_window, true}; }

} // namespace searchlight::cli
