#include "app/tester/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "app/io/files.hpp"
#include "app/io/process.hpp"
#include "app/io/read_watch.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight {

namespace fs = std::filesystem;

namespace {

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
        text.replace(at, old.size(), with);
    return text;
}

// A path's name from the root, as it was spelled or else with its links followed. Empty if it is outside.
fs::path name_within(const fs::path& root, const fs::path& path) {
    std::error_code error;
    for (const fs::path& spelling :
         {path.lexically_normal(), fs::weakly_canonical(path.parent_path(), error) / path.filename()}) {
        if (is_within(spelling, root)) return spelling.lexically_relative(root);
    }
    return {};
}

std::string without_line_end(const std::string& text) { return text.substr(0, text.find_last_not_of("\r\n") + 1); }

std::string_view remedy_for(const std::string& program, const fs::path& folder) {
    std::error_code error;
    if (program.contains(' ')) return "leave out the quotes round the command";
    if (!fs::is_regular_file(folder / program, error)) return "check its name, and that it is installed or built";
    return program.contains('/') ? "put its interpreter first, such as python3, or use chmod +x"
                                 : "put ./ or its interpreter before it";
}

ProgramRun run_to_its_end(Process process, const Runner::RunRequest& request, const std::stop_token& cancel) {
    const auto start = Clock::now();
    ProgramRun run;
    for (; run.end == ProgramRun::End::exited; process.await_activity()) {
        const auto status = process.poll();
        run.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        run.status = status.value_or(0);
        if (status) break;
        if (process.bytes_printed() > ProgramRun::most_printed) run.end = ProgramRun::End::flooded;
        if (cancel.stop_requested() || request.must_stop(run.seconds)) run.end = ProgramRun::End::over_time;
    }
    run.output = process.output();
    run.errors = process.errors();
    run.cut = process.was_cut();
    run.left_processes = process.left_processes();
    return run;
}

} // namespace

const char* ProgramRun::signal_name() const {
    return status > signal_base ? sigdescr_np(status - signal_base) : nullptr;
}

OwnInput OwnInput::of(const Input& input, fs::path path) {
    const auto quote = input.quote();
    return {std::move(path), quote ? std::string(quote->text) : "", quote.has_value()};
}

Result<std::unique_ptr<Runner>> Runner::create(const Program& program, const OwnInput& own, Where where) {
    std::unique_ptr<Runner> runner(new Runner);
    std::error_code error;
    runner->own_ = own;
    runner->folder_ = fs::canonical(program.folder, error);
    if (error || !fs::is_directory(runner->folder_, error))
        return refuse("there is no folder " + printable(program.folder.string()));
    if (where == Where::in_place) {
        for (const std::string& word : program.command)
            runner->command_.push_back(replaced(word, path_mark, own.path.string()));
        return runner;
    }
    // People give the command as they always type it, with their own input.
    for (const std::string& word : program.command) {
        const bool is_argument = !runner->command_.empty();
        const bool is_file = is_argument && fs::equivalent(runner->folder_ / word, own.path, error);
        const bool is_text = is_argument && !word.empty() && word == own.word;
        runner->command_.emplace_back(is_file ? path_mark : is_text ? text_mark : word);
    }
    if (auto planned = runner->plan_copy(program, own); !planned) return std::unexpected(planned.error());
    return runner;
}

Result<void> Runner::plan_copy(const Program& program, const OwnInput& own) {
    std::error_code error;
    const fs::path root = fs::canonical(folder_ / program.root, error);
    if (error || !is_within(folder_, root)) {
        return refuse(fmt::format("--root is {}, but must be a folder that holds {}", printable(program.root.string()),
                                  printable(folder_.string())));
    }
    const auto outside = [](const fs::path& path) {
        return fmt::format("{} is outside the folder that is copied; give a wider one with --root",
                           printable(path.string()));
    };
    if (!program.patch.empty()) {
        if (own.word.empty()) return refuse("--patch replaces a passcode, so it needs the file that holds yours");
        const auto source = read_file(folder_ / program.patch);
        if (!source) return refuse(source.error().message(printable(program.patch.string())));
        if (!source->contains(own.word)) {
            return refuse(fmt::format("{} does not hold your passcode, {}, so --patch has nothing to replace",
                                      printable(program.patch.string()), printable(own.word)));
        }
        source_ = *source;
        source_name_ = name_within(root, folder_ / program.patch);
        if (source_name_.empty()) return refuse(outside(program.patch));
    }
    if (!program.input.empty()) {
        input_name_ = name_within(root, folder_ / program.input);
        if (input_name_.empty()) return refuse(outside(program.input));
        if (fs::is_directory(root / input_name_, error))
            return refuse("--input names a folder; name the file that the program reads");
    } else if (!own.path.empty()) {
        input_name_ = name_within(root, own.path);
        if (input_name_.empty()) why_no_copy_ = outside(own.path);
    }

    copy_needed_ = !program.patch.empty() || !program.input.empty() || !program.root.empty();
    auto listing = FolderListing::of(root, scratch_.path());
    if (listing) {
        // A program that is handed its input needs a copy only if it writes files, which is worth a small one to learn.
        constexpr std::uintmax_t small = 32 << 20;
        const bool handed = input_name_.empty() || mentions(command_, path_mark) || mentions(command_, text_mark);
        if (copy_needed_ || !handed || listing->bytes <= small) listing_ = std::move(*listing);
        return {};
    }
    why_no_copy_ = listing.error().cause + "; run it from a smaller folder";
    return copy_needed_ ? refuse(why_no_copy_) : Result<void>();
}

int Runner::most_at_once() const {
    constexpr std::uintmax_t most_copied = 4 * FolderListing::most_bytes;
    return static_cast<int>(std::min<std::uintmax_t>(most_copied / (listing_ ? listing_->bytes + 1 : 1), 1024)) - 1;
}

std::string Runner::advice() const {
    std::string advice = own_.is_word ? "If it takes the passcode as an argument, put {text} in the command.\n"
                                        "If the passcode is written in the code, give --patch SOURCE.\n"
                                      : "";
    advice += "If it takes a path as an argument, put {} in the command.\nIf it opens a file of its own";
    advice += why_no_copy_.empty()
                  ? ", name that with --input NAME, and add --root FOLDER if the path goes up with `..`"
                  : ": " + why_no_copy_;
    return advice + ".\nIf it downloads its input, or has a whole path written in, change it to read standard input.";
}

fs::path Runner::copy_in(const RunFolder& run_folder) const {
    // A script may work out paths from the name of its folder.
    return run_folder.path / "copy" / listing_->root.filename();
}

void Runner::drop_copies_if_unchanged() {
    const std::scoped_lock lock(mutex_);
    if (!listing_ || copy_needed_ || !read_what_was_handed_) return;
    const auto is_changed = [&](const RunFolder& run_folder) {
        const auto now = FolderListing::of(copy_in(run_folder));
        return run_folder.copied && (!now || std::ranges::any_of(now->entries, [&](const fs::path& entry) {
                   std::error_code error;
                   const fs::path copied = now->root / entry;
                   if (fs::is_directory(copied, error)) return !fs::exists(listing_->root / entry, error);
                   return entry != input_name_ &&
                          fs::last_write_time(copied, error) != fs::last_write_time(listing_->root / entry, error);
               }));
    };
    if (std::ranges::none_of(run_folders_, is_changed)) listing_.reset();
}

bool Runner::drop_copies_if_unread() {
    const std::scoped_lock lock(mutex_);
    return !copy_needed_ && std::exchange(listing_, std::nullopt).has_value();
}

bool Runner::remove_new_files(const fs::path& folder) const {
    constexpr std::array built{".o", ".d", ".class", ".lock"};
    bool any = false;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        const fs::path& file = entry.path();
        const bool is_new = entry.is_regular_file(error) && !fs::exists(folder_ / file.filename(), error);
        const bool is_built =
            access(file.c_str(), X_OK) == 0 || std::ranges::count(built, file.extension().string()) > 0;
        if (is_new && !is_built) any = fs::remove(file, error) || any;
    }
    return any;
}

Runner::RunFolder& Runner::take_run_folder() {
    const std::scoped_lock lock(mutex_);
    const auto idle = std::ranges::find(run_folders_, false, &RunFolder::busy);
    RunFolder& run_folder = idle != run_folders_.end()
                                ? *idle
                                : run_folders_.emplace_back(scratch_.path() / std::to_string(run_folders_.size()));
    run_folder.busy = true;
    return run_folder;
}

Result<ProgramRun> Runner::run(const RunRequest& request, const std::stop_token& cancel) {
    RunFolder& run_folder = take_run_folder();
    auto result = run_in(run_folder, request, cancel);
    const std::scoped_lock lock(mutex_);
    run_folder.busy = !result; // its copy may be incomplete
    return result;
}

Result<std::vector<fs::path>> Runner::fill_copy(RunFolder& run_folder, const std::string& text,
                                                const std::stop_token& cancel) const {
    std::vector<fs::path> files;
    if (!listing_) return files;
    const std::shared_lock lock(writing_);
    if (!std::exchange(run_folder.copied, true)) {
        std::error_code error;
        fs::create_directory(run_folder.path / "copy", error);
        if (auto copied = listing_->copy_to(copy_in(run_folder), cancel); !copied)
            return std::unexpected(copied.error());
    }
    for (const fs::path* name : {&input_name_, &source_name_}) {
        if (name->empty()) continue;
        const auto file =
            write_within(copy_in(run_folder), *name,
                         name == &input_name_ ? text : replaced(source_, own_.word, without_line_end(text)));
        if (!file) return std::unexpected(file.error());
        files.push_back(*file);
    }
    return files;
}

std::vector<std::string> Runner::arguments(const RunFolder& run_folder, const fs::path& file,
                                           const std::string& text) const {
    std::vector<std::string> words;
    for (const std::string& word : command_) {
        fs::path whole = (folder_ / word).lexically_normal();
        // A script must run from the copy, since it may look beside itself, and what the copy lacks from where it is.
        const bool is_path = listing_ && (word.starts_with('/') || word.starts_with("../"));
        if (const fs::path name = is_path ? name_within(listing_->root, whole) : ""; !name.empty())
            whole = copy_in(run_folder) / name;
        std::error_code error;
        words.push_back(is_path && fs::exists(whole, error)
                            ? whole.string()
                            : replaced(replaced(word, path_mark, file.string()), text_mark, without_line_end(text)));
    }
    return words;
}

Result<ProgramRun> Runner::run_in(RunFolder& run_folder, const RunRequest& request, const std::stop_token& cancel) {
    const fs::path name = own_.path.empty() ? "input.txt" : own_.path.filename();
    const auto file = write_within(scratch_.path(), run_folder.path.filename() / "input" / name, request.text);
    if (!file) return std::unexpected(file.error());
    const auto files_in_copy = fill_copy(run_folder, request.text, cancel);
    if (!files_in_copy) return std::unexpected(files_in_copy.error());
    std::vector<ReadWatch> watches;
    if (request.watched) {
        watches.emplace_back(*file, ReadWatch::Sign::read);
        for (const fs::path& other : *files_in_copy) watches.emplace_back(other, ReadWatch::Sign::opened_or_read);
    }

    const fs::path folder =
        listing_ ? (copy_in(run_folder) / folder_.lexically_relative(listing_->root)).lexically_normal() : folder_;
    // Python would hold back part 1 until a slow part 2 is killed, and reuse a module that was patched within a second.
    // On a terminal it prints by whole lines anyway, which is quicker.
    const Process::Isolation isolation{*file,
                                       folder,
                                       {"PWD=" + folder.string(), "PYTHONDONTWRITEBYTECODE=1",
                                        request.on_output ? "PYTHONUNBUFFERED=" : "PYTHONUNBUFFERED=1", "TERM=dumb"},
                                       request.on_output,
                                       is_event_line};
    const std::vector<std::string> words = arguments(run_folder, *file, request.text);
    auto process = [&] {
        const std::scoped_lock lock(writing_);
        return Process::start(words, isolation);
    }();
    if (!process) return refuse(fmt::format("{}; {}", process.error().cause, remedy_for(words[0], folder)));
    ProgramRun run = run_to_its_end(std::move(*process), request, cancel);
    // Its messages should name the user's own files.
    if (listing_) run.errors = replaced(run.errors, copy_in(run_folder).string(), listing_->root.string());
    const bool wrote = listing_ && remove_new_files(folder);
    if (!request.watched) return run;

    const bool read_own_file = watches[0].may_have_been_read();
    const bool read_in_copy =
        std::any_of(watches.begin() + 1, watches.end(), std::mem_fn(&ReadWatch::may_have_been_read));
    run.ignored_input = !read_own_file && !read_in_copy && !mentions(command_, text_mark);
    const std::scoped_lock lock(mutex_);
    read_what_was_handed_ = read_what_was_handed_ || read_own_file || mentions(command_, text_mark);
    copy_needed_ = copy_needed_ || read_in_copy || wrote;
    return run;
}

} // namespace searchlight
