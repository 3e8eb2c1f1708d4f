#include "app/model/model.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "solvers/events/plain_grid.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr double watch_seconds = 0.5;
constexpr double notice_seconds = 8;

} // namespace

void Model::update(double now, Clock::duration budget) {
    const auto deadline = Clock::now() + budget;
    now_ = now;
    if (notice_ && now >= notice_->until) notice_.reset();
    if (notice_ && session_ && (notice_->mode != session_->mode() || notice_->moves != session_->moves().size()))
        notice_.reset();
    if (const auto failure = workers_.take_failure()) notify("Background work failed: " + *failure, true);
    collect_load();
    if (const auto found = input_request ? input_request->update() : std::nullopt) supply_input(*found);
    collect_test();
    feed.update();
    // An edit made while a quit waits for an export has not been asked about.
    if (quitting_ && edited() && session_->input() != input_at_quit_) quitting_ = false;
    track_bookmark_changes();
    collect_file_tasks();
    watch_file();
    if (auto work = work_loader_.take()) {
        if (!*work) raise("Cannot read your work", work->error());
        if (*work && session_) session_->diagnoser.check(std::move(**work));
    }
    if (!session_) return;
    session_->update(now, deadline);
    if (const auto followed = session_->follow_trace(); !followed)
        raise("Cannot show this trace", {name_of_file(feed.file()), followed.error()});
}

void Model::settle() {
    for (;;) {
        const auto seen = workers_.updates();
        const bool was_idle = workers_.idle();
        update(now_, std::chrono::milliseconds(50));
        if (session_ && !session_->playback.settled()) continue;
        if (was_idle && workers_.idle() && workers_.updates() == seen) return;
        workers_.wait_for_update(seen);
    }
}

void Model::open(Source source, const OpenOptions& options) { load(std::move(source), options, false); }

void Model::open_tour(Source source) {
    open(std::move(source));
    loading_tour_ = true;
}

void Model::open_example(const Puzzle& puzzle) { open(Source::supplied("Example", std::string(puzzle.info.example))); }

void Model::generate(const Puzzle& puzzle, const GeneratorOptions& options) {
    reloading_ = loading_tour_ = false;
    loader_.start(workers_, [&puzzle, options](auto& out) {
        const std::string name = fmt::format("Generated, seed {}", options.seed);
        out.send(open_source(Source::supplied(name, puzzle.generate(options)), {&puzzle}));
    });
}

void Model::load(Source source, const OpenOptions& options, bool reload) {
    reloading_ = reload;
    loading_tour_ = false;
    last_load_ = {source, options};
    loader_.start(workers_, [source = std::move(source), puzzles = puzzles_, options](auto& out) {
        out.send(open_source(source, puzzles, options, out.stop()));
    });
}

void Model::collect_load() {
    auto loaded = loader_.take();
    if (!loaded) return;
    if (!*loaded) {
        raise(reloading_ ? "The file changed, and cannot be reloaded" : "Cannot open this input", loaded->error());
        offer_plain_grid();
    } else if (reloading_) {
        ask_if_unsaved({"before the file, which has changed on disk, is reloaded",
                        [this, document = std::move(**loaded)] { reload(document); }, true});
    } else if (!(*loaded)->bookmarks.empty()) {
        ask_if_anything_unsaved(
            loading_tour_ ? "before the tour" : "before opening another workspace",
            [this, document = std::move(**loaded), is_tour = loading_tour_] {
                adopt(document);
                if (is_tour) tour_version_ = bookmarks.version();
                if (settings.no_spoilers)
                    notify("No spoilers is on, so the pictures hide some of what the notes describe");
            });
    } else {
        ask_if_unsaved({"before opening another input", [this, document = std::move(**loaded)] { adopt(document); }});
    }
}

void Model::offer_plain_grid() {
    std::string& cause = alert_->refusal.diagnostic.cause;
    if (!cause.ends_with(grid_offer)) return;
    cause.resize(cause.size() - grid_offer.size());
    auto [source, options] = last_load_;
    options.puzzle = &events::plain_grid();
    alert_->offer = {"It is a rectangle of characters, though, so your own search on it can be stepped through.",
                     "Open it as a plain grid",
                     std::bind_front(&Model::open, this, std::move(source), std::move(options))};
}

void Model::adopt(Document document) {
    std::vector<Bookmark> brought = std::exchange(document.bookmarks, {});
    const std::size_t shown = document.shown_bookmark;
    if (!brought.empty()) workspace_path_ = document.origin;
    if (!document.missing) {
        show_document(std::move(document));
    } else {
        drop_document();
        if (!document.origin.empty()) settings.remember(document.origin.string());
        if (brought.empty()) input_request.emplace(Bookmark{document, document.moment}, std::nullopt);
    }
    brought.empty() ? leave_bookmarks() : adopt_bookmarks(std::move(brought), shown);
}

void Model::show_document(Document document) {
    forget_test();
    EventFeed::LogPtr log;
    if (!document.events.log.empty()) log = feed.read(workers_, document.events.log);
    if (!document.events.command.empty()) {
        test.form = {.command = join_command(document.events.command), .folder = whole_path(".").parent_path()};
        log = feed.run(workers_, logged_run(document, document.loaded.input));
    }
    replace_document(std::move(document), std::move(log));
}

void Model::drop_document() {
    forget_test();
    feed.forget();
    session_.reset();
    document_ = {};
    ++document_number_;
    input_request.reset();
}

void Model::replace_document(Document document, EventFeed::LogPtr log) {
    if (!log) feed.forget();
    session_ = std::make_unique<Session>(workers_, document, budget, last_revision_, std::move(log));
    document_ = std::move(document);
    ++document_number_;
    note_hidden_ = true;
    input_request.reset();
    alert_.reset();
    notice_.reset();
    if (!document_.origin.empty()) settings.remember(document_.origin.string());
    if (!document_.remark.empty()) notify(document_.remark);
}

void Model::watch_file() {
    if (!session_ || now_ < next_watch_ || loading() || unsaved_prompt_ || !file_tasks_.empty()) return;
    next_watch_ = now_ + watch_seconds;
    const auto stamp = FileStamp::of(document_.path);
    if (!stamp || stamp == document_.stamp) return;
    document_.stamp = stamp;
    mark_bookmarks_of_changed_file(document_.path);
    OpenOptions options{.puzzle = document_.named ? document_.loaded.puzzle : nullptr};
    // A parameter that names a place, such as the start, may be what makes the input valid.
    for (const auto& [name, value] : session_->overrides()[0]) {
        if (std::holds_alternative<std::string>(value)) options.overrides[name] = value;
    }
    load(Source::file(document_.path), options, true);
}

void Model::reload(Document document) {
    // As an edit, it keeps the parameters and the view, and can be undone.
    if (session_ && document.loaded.puzzle == &session_->puzzle() && session_->edit(document.loaded.input)) {
        document_ = std::move(document);
        alert_.reset();
    } else {
        adopt(std::move(document));
    }
    notify(fmt::format("Reloaded {}, which changed on disk.", document_.name));
}

void Model::close() {
    const auto proceed = [this] {
        loader_.cancel();
        drop_document();
        leave_bookmarks();
    };
    ask_if_unsaved({"before closing it", proceed});
}

void Model::quit() {
    if (!file_tasks_.empty()) notify("Quitting once the file is written; cancel it to quit now");
    ask_if_anything_unsaved("before quitting", [this] {
        track_bookmark_changes();
        quitting_ = true;
        input_at_quit_ = session_ ? session_->input() : nullptr;
    });
}

void Model::load_work(const fs::path& path) {
    work_loader_.start(workers_, [source = Source::file(path)](auto& out) {
        auto bytes = read_file(source.path, {.cancel = out.stop()});
        if (!bytes) return out.send(std::unexpected(Refusal{source.name, bytes.error()}));
        out.send(std::move(*bytes));
    });
}

std::vector<Bookmark> Model::unsaved_work() const {
    std::vector<Bookmark> work;
    if (bookmarks.unsaved()) work = workspace_entries({});
    if (edited()) {
        Bookmark& edit = *work.insert(work.begin(), bookmark_here({}));
        edit.annotation = {"Your unsaved edit",
                           fmt::format("This is {} as you had edited it. Ctrl+S saves it as a file.", document_.name)};
    }
    return work;
}

Model::UnsavedVersion Model::unsaved_version() const {
    return {edited() ? std::optional(session_->revision()) : std::nullopt,
            bookmarks.unsaved() ? std::optional(bookmarks.version()) : std::nullopt};
}

void Model::ask_if_unsaved(UnsavedPrompt prompt) {
    unsaved_prompt_ = std::move(prompt);
    if (!edited()) proceed_from_prompt();
}

void Model::ask_if_anything_unsaved(const std::string& reason, const std::function<void()>& proceed) {
    ask_if_unsaved({reason, [=, this] {
                        unsaved_prompt_ = {.reason = reason, .proceed = proceed, .about_bookmarks = true};
                        if (!bookmarks.unsaved()) proceed_from_prompt();
                    }});
}

void Model::proceed_from_prompt() {
    if (const auto prompt = std::exchange(unsaved_prompt_, std::nullopt)) prompt->proceed();
}

void Model::save_input(const fs::path& path) {
    if (!session_) return;
    const InputPtr input = session_->input();
    const auto write = [input, path](const auto& stop, const auto&) {
        return write_atomically(path, input->text(), stop);
    };
    run_file_task(path, write, [this, input, path, number = document_number_] {
        mark_bookmarks_of_changed_file(path);
        if (number != document_number_) return;
        document_.path = whole_path(path);
        document_.name = name_of_file(path);
        document_.stamp = FileStamp::of(path);
        document_.loaded.input = input;
        document_.loaded.warnings.clear();
        document_.named = false;
        document_.own = true;
        settings.remember(document_.path.string());
        if (unsaved_prompt_ && unsaved_prompt_->dropped_once_saved) unsaved_prompt_.reset();
        if (unsaved_prompt_ && !unsaved_prompt_->about_bookmarks && !edited()) proceed_from_prompt();
    });
}

void Model::run_file_task(const fs::path& path, FileWork work, std::function<void()> on_success) {
    file_tasks_.emplace_back(workers_, name_of_file(path), std::move(work), std::move(on_success));
}

void Model::collect_file_tasks() {
    file_tasks_.remove_if([this](FileTask& task) {
        const auto result = task.update();
        if (!result) return false;
        if (*result) {
            notify(fmt::format("Saved {}.", task.file()));
        } else if (task.cancelled()) {
            notify(fmt::format("Cancelled; {} was not written.", task.file()));
        } else {
            quitting_ = false;
            raise("Cannot write the file", {task.file(), result->error()});
        }
        return true;
    });
}

void Model::notify(std::string text, bool problem) {
    notice_ = {as_sentence(std::move(text)), problem, now_ + notice_seconds};
    if (!session_) return;
    notice_->mode = session_->mode();
    notice_->moves = session_->moves().size();
}

void Model::report(const Result<void>& result) {
    if (!result) notify(result.error().cause, true);
}

void Model::stop_work() {
    test.stop();
    feed.stop();
    loader_.cancel();
    if (session_) session_->stop_work();
}

std::string Model::title() const {
    const char* mark = edited() || bookmarks.unsaved() ? "*" : "";
    return session_ ? fmt::format("{}{} - Searchlight", mark, document_.name) : fmt::format("{}Searchlight", mark);
}

} // namespace searchlight
