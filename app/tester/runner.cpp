#include "app/tester/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <ranges>

#include "app/io/files.hpp"
#include "app/io/read_watch.hpp"
#include "app/io/system.hpp"
#include "app/tester/project_copy.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

namespace fs = std::filesystem;

namespace {

// Whether a shell takes it as it is, with or without quotes.
bool is_shell_safe(std::string_view word) {
    return std::ranges::all_of(word,
                               [](char c) { return is_letter_or_digit(c) || std::string_view("/._-").contains(c); });
}

// The scratch folder must be able to hold programs, and its path must be safe to put into a shell's command.
Result<fs::path> scratch_parent() {
    for (const fs::path& folder : temporary_places()) {
        std::error_code error;
        fs::path real = known_path(folder);
        if (fs::is_directory(real, error) && can_hold_programs(real) &&
            is_shell_safe(real.relative_path().generic_string())) {
            return real;
        }
    }
    return refuse(
        fmt::format("there is no folder to run it in; set {} to one that can be written and may hold programs",
                    conventions.temporary_variable));
}

std::unexpected<Diagnostic> refuse_to_start(const std::string& cause, const Program& program) {
    const std::string& name = program.command[0];
    std::error_code error;
    const fs::path file = program.folder / path_named(name);
    std::string remedy = fmt::format("put its interpreter first, such as {}", conventions.python);
    if (cause.contains("batch file")) {
        remedy = "start the program without one, or give it {} in place of {text}";
    } else if (!fs::is_regular_file(file, error)) {
        remedy = name.contains(' ') ? "leave out the quotes round the command"
                                    : "check its name, and that it is installed or built";
    } else if (conventions.has_execute_bit) {
        remedy = name.contains('/') ? remedy + ", or use chmod +x" : "put ./ or its interpreter before it";
    }
    return refuse(fmt::format("cannot start {}:{}; {}", printable(name), cause.substr(cause.rfind(':') + 1), remedy));
}

} // namespace

Result<std::unique_ptr<Runner>> Runner::create(const Program& program, const OwnInput& own, Where where,
                                               std::size_t memory) {
    std::error_code error;
    const fs::path folder = known_path(program.folder);
    if (!fs::is_directory(folder, error)) return refuse("there is no folder " + printable(program.folder.string()));
    if (!program.input.empty() && fs::is_directory(folder / program.input, error))
        return refuse("--input names a folder; name the file that the program reads");
    const auto parent = scratch_parent();
    if (!parent) return std::unexpected(parent.error());

    std::unique_ptr<Runner> runner(new Runner);
    runner->program_ = program;
    runner->program_.folder = folder;
    runner->own_ = own;
    runner->most_memory_ = memory > 0 ? memory : machine_memory() / 2;
    const fs::path& scratch = runner->scratch_.emplace(*parent).path();
    if (where == Where::in_place) return runner;

    runner->input_files_ = input_files(runner->program_, own);
    std::vector paths{folder, scratch};
    for (const ReplacedFile& file : runner->input_files_) paths.push_back(file.path);
    runner->view_ = PrivateView::around(paths);
    if (runner->view_) return runner;
    auto plan = plan_copy(program, own, scratch);
    if (!plan) return std::unexpected(plan.error());
    runner->copy_ = std::move(*plan);
    return runner;
}

bool Runner::patch(Patched which) {
    program_.patched = which;
    const std::size_t before = std::exchange(input_files_, input_files(program_, own_)).size();
    return input_files_.size() != before;
}

bool Runner::is_input_in_command() const {
    const auto holds_input = [&](const std::string& word) { return Embedding::find(word, own_.text).has_value(); };
    return program_.takes_text() || std::ranges::any_of(program_.command | std::views::drop(1), holds_input);
}

bool Runner::is_input_in_source() const {
    return std::ranges::any_of(input_files_, [](const ReplacedFile& file) { return file.embedding.has_value(); });
}

int Runner::most_at_once() const {
    constexpr std::uintmax_t most_copied = 4 * CopyPlan::most_bytes;
    return static_cast<int>(std::min<std::uintmax_t>(most_copied / (copy_ ? copy_->bytes() + 1 : 1), 1024)) - 1;
}

std::string Runner::advice(const ProgramRun& run) const {
    std::string text =
        "If it takes an argument, put {} in the command for the input's path, or {text} for its text.\n"
        "If it opens a file of its own, name that with --input NAME.\n";
    if (copy_) {
        text += fmt::format("It ran in a copy of its project. If it needs more, run it from a wider folder{}.\n",
                            conventions.has_bubblewrap ? ", or install bubblewrap" : "");
    } else if (run.status != 0) {
        text += "It ran without the network. If its build downloads anything, build it once first.\n";
    }
    return text + "If it downloads its input, change it to read standard input.";
}

Result<ProgramRun> Runner::run(const RunRequest& request, const std::stop_token& cancel) {
    std::unique_lock lock(mutex_);
    const auto idle = std::ranges::find(slots_, false, &Slot::busy);
    Slot& slot = idle != slots_.end() ? *idle : slots_.emplace_back(scratch_->path() / std::to_string(slots_.size()));
    slot.busy = true;
    lock.unlock();
    auto result = run_in(slot, request, cancel);
    lock.lock();
    // A build that was cut short is still worth having, since a failure is confirmed without it.
    slot.has_build = result && (request.keeps_build || (view_ && slot.has_build));
    slot.memory = 0;
    slot.busy = false;
    return result;
}

bool Runner::is_over_memory(Slot& slot, std::size_t held) {
    const std::scoped_lock lock(mutex_);
    slot.memory = held;
    std::size_t total = 0;
    for (const Slot& each : slots_) total += each.memory;
    return total > most_memory_ && held == std::ranges::max(slots_, {}, &Slot::memory).memory;
}

Result<Runner::Replacements> Runner::write_inputs(const Slot& slot, const std::string& text) const {
    const std::string own_name = own_.path.filename().string();
    const fs::path handed =
        slot.folder / "input" / (!own_name.empty() && is_shell_safe(own_name) ? own_name : "input.txt");
    std::error_code error;
    remove_tree(handed.parent_path(), error);
    fs::create_directories(handed.parent_path(), error);
    std::vector files{ReplacedFile{handed}};
    files.insert(files.end(), input_files_.begin(), input_files_.end());
    Replacements inputs;
    for (const auto& [target, embedding] : files) {
        const fs::path source = inputs.empty() ? handed : slot.folder / std::to_string(inputs.size());
        fs::remove(source, error);
        if (!(std::ofstream(source, std::ios::binary) << (embedding ? embedding->with(text) : text)).flush())
            return refuse(fmt::format("cannot write in {}: {}", printable(slot.folder.string()), error_text(errno)));
        if (can_execute(target)) fs::permissions(source, fs::perms::owner_all, error);
        inputs.push_back({source, target});
    }
    return inputs;
}

Result<std::vector<fs::path>> Runner::set_apart(const Slot& slot, const RunRequest& request, const Replacements& inputs,
                                                std::vector<std::string>& words, Isolation& isolation,
                                                const std::stop_token& cancel) {
    std::vector<fs::path> files;
    for (const auto& input : inputs) files.push_back(input.source);
    if (view_) {
        PrivateView::Start start{words, isolation.folder, inputs, request.watched};
        if (const std::scoped_lock lock(mutex_); request.keeps_build && can_write(PrivateView::place_to_keep)) {
            if (!kept_builds_) kept_builds_.emplace(PrivateView::place_to_keep);
            start.kept_in = kept_builds_->path() / slot.folder.filename();
        }
        if (request.tool) start.shared = slot.tool_folder();
        words = view_->command(start);
        // Opening a watched file for the program would count as its reading it.
        if (!request.watched) isolation.open_files = files;
    }
    if (!copy_) return files;

    const fs::path base = slot.folder / "copy";
    std::error_code error;
    fs::create_directory(base, error);
    Result<void> ready = request.keeps_build && slot.has_build ? Result<void>() : copy_->refresh(base, cancel);
    for (std::size_t i = 1; ready && i < inputs.size(); ++i) {
        ready = CopyPlan::replace(base, inputs[i].target, inputs[i].source);
        files[i] = CopyPlan::in_copy(base, inputs[i].target);
    }
    if (!ready) return std::unexpected(ready.error());
    isolation.folder = CopyPlan::in_copy(base, isolation.folder);
    isolation.variables = variables_for_copy(*copy_, base);
    return files;
}

Result<ProgramRun> Runner::run_in(Slot& slot, const RunRequest& request, const std::stop_token& cancel) {
    const auto is_script = [&](const std::string& word) {
        return word.contains(text_mark) && (word.contains(' ') || joins_its_arguments(program_.command[0]));
    };
    if (!is_shell_safe(without_line_end(request.text)) && std::ranges::any_of(program_.command, is_script))
        return refuse(
            "a shell would take this input for commands; give {text} to the program itself as a word of its own, or "
            "use {}");
    ProgramRun run{.fresh = !(request.keeps_build && slot.has_build)};
    std::shared_lock writing(writing_);
    const auto inputs = write_inputs(slot, request.text);
    if (!inputs) return std::unexpected(inputs.error());
    const fs::path& handed = inputs->front().source;
    const fs::path base = slot.folder / "copy";
    std::vector<std::string> words;
    for (std::string word : program_.command) {
        // People give the command as they always type it, with their own passcode.
        if (const auto embedding = Embedding::find(word, own_.text); embedding && !words.empty())
            word = embedding->with(request.text);
        if (copy_) word = copy_->pointed_into(base, word);
        words.push_back(
            replaced(replaced(word, path_mark, handed.string()), text_mark, without_line_end(request.text)));
    }
    ToolEvents tool_events(slot.tool_folder(), request.on_tool_events);
    const auto pass_on_tool_events = [&] {
        if (request.on_tool_events) tool_events.pass_on();
    };
    // The events of a search come before what the program prints after it.
    const auto on_output = [&](int stream, std::string_view bytes) {
        pass_on_tool_events();
        request.on_output(stream, bytes);
    };
    Isolation isolation{
        .input = handed, .folder = program_.folder, .variables = variables(), .ignores_line = is_event_line};
    if (request.on_output) isolation.on_output = on_output;
    std::error_code error;
    if (request.tool) {
        remove_tree(slot.tool_folder(), error);
        fs::create_directory(slot.tool_folder(), error);
    }
    const auto files = set_apart(slot, request, *inputs, words, isolation, cancel);
    if (!files) return std::unexpected(files.error());
    writing.unlock();
    // Python would hold back part 1 until a slow part 2 is killed, and reuse a module that was patched within a second.
    // On a terminal it prints by whole lines anyway, which is quicker.
    isolation.variables["PYTHONUNBUFFERED"] = request.on_output && conventions.has_pseudo_terminals ? "" : "1";
    // On Windows it would print into a pipe in a code page that lacks most characters.
    isolation.variables.try_emplace("PYTHONIOENCODING", "utf-8:surrogateescape");
    isolation.variables["PYTHONDONTWRITEBYTECODE"] = "1";
    if (request.repeatable)
        isolation.variables.try_emplace("PYTHONHASHSEED", std::to_string(std::hash<std::string>()(request.text) >> 32));
    isolation.variables["PWD"] = isolation.folder.string();
    isolation.variables["TERM"] = "dumb";
    if (request.tool) request.tool->install(slot.tool_folder(), isolation.variables);

    const ReadWatch was_read = request.watched ? watch_for_reading(*files) : nullptr;
    auto process = [&] {
        const std::scoped_lock lock(writing_);
        return Process::start(words, Process::Input::none, &isolation);
    }();
    if (!process) return refuse_to_start(process.error().cause, program_);

    constexpr double between_weighings = 0.05; // seconds
    const auto start = Clock::now();
    for (double weighed_at = 0; run.end == ProgramRun::End::exited; process->await_activity()) {
        const auto status = process->poll();
        pass_on_tool_events();
        run.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        run.status = status.value_or(0);
        if (was_read && !run.read_at && was_read()) run.read_at = run.seconds;
        if (status) break;
        if (process->bytes_printed() > ProgramRun::most_printed) run.end = ProgramRun::End::flooded;
        if (cancel.stop_requested() || request.must_stop(run)) run.end = ProgramRun::End::over_time;
        if (run.seconds < weighed_at + between_weighings) continue;
        weighed_at = run.seconds;
        if (is_over_memory(slot, process->memory())) run.end = ProgramRun::End::over_memory;
    }
    if (was_read && !run.read_at) {
        // Windows may tell of a read only once the file is closed.
        process->ask_to_end();
        process->wait();
        if (was_read()) run.read_at = 0;
    }
    run.cut = process->was_cut();
    if (request.tool) run.tool_results = PythonTool::results_in(slot.tool_folder());
    // The program's messages should name the user's own files, not their copies.
    const auto as_reported = [&](const std::string& text) {
        return replaced(copy_ ? copy_->pointed_out(base, text) : text, "\r\n", "\n");
    };
    run.output = as_reported(process->output());
    run.errors = as_reported(process->errors());
    if (!view_ || request.keeps_build || !run.errors.starts_with(PrivateView::error_mark)) return run;
    const std::string complaint = printable(without_line_end(run.errors));
    return complaint.contains("execvp") ? refuse_to_start(complaint, program_) : refuse(complaint);
}

} // namespace searchlight
