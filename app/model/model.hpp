// The program without its window: what is open, how it came from and goes back to disk, and what to tell the user.
#pragma once

#include "app/model/file_task.hpp"
#include "app/model/lesson/bookmark_list.hpp"
#include "app/model/lesson/input_request.hpp"
#include "app/model/own_solver/event_feed.hpp"
#include "app/model/own_solver/program_test.hpp"
#include "app/model/session.hpp"
#include "app/model/stored/settings.hpp"

namespace searchlight {

// Something that would lose unsaved edits or bookmarks, held until the user decides.
struct UnsavedPrompt {
    std::string reason; // "before quitting"
    std::function<void()> proceed;
    bool dropped_once_saved = false; // a reload: after Save As, the file that changed is no longer the open one
    bool about_bookmarks = false;
};

struct Notice {
    std::string text;
    bool problem = false;
    double until = 0;
    // It goes when either changes.
    Mode mode = Mode::watch;
    std::size_t moves = 0; // made by hand
};

struct Alert {
    std::string title;
    Refusal refusal;

    // What can be done about it, such as another way to open what was refused.
    struct Offer {
        std::string_view reason;
        std::string_view label;
        std::function<void()> take;
    };
    std::optional<Offer> offer;
};

class Model {
public:
    Model(Workers& workers, Puzzles puzzles) : workers_(workers), puzzles_(std::move(puzzles)) {}

    // `now` is in seconds, on any clock. Coroutines are resumed for `budget` at most.
    void update(double now, Clock::duration budget = std::chrono::microseconds(1500));
    // Updates until all background work is done, for callers without a frame loop.
    void settle();

    // Each loads on a worker. A refusal leaves the open puzzle as it was.
    void open(Source source, const OpenOptions& options = {});
    // A built-in workspace. Its bookmarks go with its input, unless the user has changed them.
    void open_tour(Source source);
    void open_example(const Puzzle& puzzle);
    void generate(const Puzzle& puzzle, const GeneratorOptions& options);
    // Shows what is already loaded, asking nothing.
    void adopt(Document document);
    void close();
    void quit();
    void load_work(const std::filesystem::path& path);

    // Runs the program in `test.form` on inputs like the open one. Only a click or a key calls this.
    void start_test();
    // The two inputs of a test.
    void open_failing_input();
    void open_tested_input();
    [[nodiscard]] bool shows_failing_input() const;
    [[nodiscard]] bool shows_tested_input() const { return !showing_test_result_; }

    // Runs the program in `test.form` on the open input, and shows its events. Only the user starts it.
    void step_program();
    void open_log(const std::filesystem::path& path);
    // The program or the file, whichever was last.
    void restart_events() { feed.file().empty() ? step_program() : open_log(std::filesystem::path(feed.file())); }

    void save_input(const std::filesystem::path& path);
    // Holds the bookmarks, or if there are none the picture on show.
    void save_workspace(const std::filesystem::path& path, ViewState view, bool embed_own);
    // Those of the inputs that it would hold that are the user's own, each once.
    [[nodiscard]] std::vector<InputFile> own_inputs() const;
    // The name of one of those that is in no file as it stands.
    [[nodiscard]] std::optional<std::string> input_without_file() const;
    void run_file_task(const std::filesystem::path& path, FileWork work, std::function<void()> on_success = {});

    // In which the bookmarks were last opened or saved; empty if none.
    [[nodiscard]] const std::filesystem::path& workspace_path() const { return workspace_path_; }
    // The picture on show, with no words.
    [[nodiscard]] Bookmark bookmark_here(ViewState view) const;
    void add_bookmark(ViewState view, std::string title);
    // If its input is missing, this opens `input_request` instead.
    void go_to_bookmark(std::size_t index);
    // Answers `input_request`, for every bookmark that lacks that input.
    void supply_input(const InputFile& input);
    // The current one, unless its note was put away.
    [[nodiscard]] const Bookmark* shown_bookmark() const;
    void hide_note() { note_hidden_ = true; }
    // Of the bookmarks if they changed last, on this picture; otherwise of the session.
    void undo();
    void redo();
    [[nodiscard]] bool can_undo() const { return undoes_bookmarks(false) || (session_ && session_->can_undo()); }
    [[nodiscard]] bool can_redo() const { return undoes_bookmarks(true) || (session_ && session_->can_redo()); }

    // All that quitting would ask about: an edit of the input, as a bookmark, and then the bookmarks.
    [[nodiscard]] std::vector<Bookmark> unsaved_work() const;
    // Changes when that does.
    using UnsavedVersion = std::array<std::optional<std::uint64_t>, 2>;
    [[nodiscard]] UnsavedVersion unsaved_version() const;

    // The answers to an UnsavedPrompt. Saving what it is about also lets it proceed.
    void proceed_from_prompt();
    void cancel_prompt() { unsaved_prompt_.reset(); }

    void notify(std::string text, bool problem = false);
    // Tells the user why a change was refused, if it was.
    void report(const Result<void>& result);
    void dismiss_notice() { notice_.reset(); }
    void raise(std::string title, Refusal refusal, std::optional<Alert::Offer> offer = {}) {
        alert_ = {std::move(title), std::move(refusal), std::move(offer)};
    }
    void dismiss_alert() { alert_.reset(); }
    void stop_work();

    [[nodiscard]] const Puzzles& puzzles() const { return puzzles_; }
    [[nodiscard]] Workers& workers() const { return workers_; }
    // Null on the start screen.
    [[nodiscard]] Session* session() { return session_.get(); }
    [[nodiscard]] const Session* session() const { return session_.get(); }
    // What the session was opened from; its input is the one last saved.
    [[nodiscard]] const Document& document() const { return document_; }
    // Goes up whenever the document is replaced or closed, so that the views start afresh.
    [[nodiscard]] std::uint64_t document_number() const { return document_number_; }
    [[nodiscard]] bool edited() const { return session_ && session_->input() != document_.loaded.input; }
    [[nodiscard]] bool loading() const { return loader_.running(); }
    // Waits for the files that are being written.
    [[nodiscard]] bool quitting() const { return quitting_ && file_tasks_.empty(); }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] const std::optional<UnsavedPrompt>& unsaved_prompt() const { return unsaved_prompt_; }
    [[nodiscard]] const std::optional<Notice>& notice() const { return notice_; }
    [[nodiscard]] const std::optional<Alert>& alert() const { return alert_; }
    [[nodiscard]] std::list<FileTask>& file_tasks() { return file_tasks_; }
    [[nodiscard]] const std::list<FileTask>& file_tasks() const { return file_tasks_; }
    [[nodiscard]] double now() const { return now_; }

    Settings settings;
    BookmarkList bookmarks;
    std::optional<InputRequest> input_request;
    ProgramTest test;
    EventFeed feed;
    SearchBudget budget; // for each search

private:
    void load(Source source, const OpenOptions& options, bool reload);
    void collect_load();
    void offer_plain_grid();
    void show_document(Document document);
    void drop_document();
    void collect_test();
    void forget_test();
    void open_tested_now();
    void open_for_test(const Document& document, bool is_result);
    void replace_document(Document document, EventFeed::LogPtr log = nullptr);
    [[nodiscard]] Result<LoggedRun> logged_run(const Document& own, const InputPtr& input) const;
    void collect_file_tasks();
    void watch_file();
    void reload(Document document);
    void ask_if_unsaved(UnsavedPrompt prompt);
    // Asks about edits, and then about bookmarks.
    void ask_if_anything_unsaved(const std::string& reason, const std::function<void()>& proceed);
    // Its moment is already on show.
    void begin_bookmark(std::size_t index);
    void leave_bookmarks();
    void adopt_bookmarks(std::vector<Bookmark> brought, std::size_t shown);
    // A workspace that refers to the file no longer holds the bookmarks that were made on it.
    void mark_bookmarks_of_changed_file(const std::filesystem::path& path);
    void track_bookmark_changes();
    [[nodiscard]] bool undoes_bookmarks(bool redo) const;
    [[nodiscard]] InputFile with_current_file(InputFile input) const;
    [[nodiscard]] std::vector<Bookmark> workspace_entries(ViewState view) const;

    Workers& workers_;
    Puzzles puzzles_;
    std::uint64_t last_revision_ = 0;
    std::unique_ptr<Session> session_;
    Document document_;
    std::uint64_t document_number_ = 0;
    Job<std::expected<Document, Refusal>> loader_;
    bool reloading_ = false;
    bool loading_tour_ = false;
    std::optional<std::uint64_t> tour_version_; // of the bookmarks, when they were a tour's
    std::filesystem::path workspace_path_;
    bool note_hidden_ = false;
    // The bookmarks' version as last seen, and the session's revision when it changed.
    std::uint64_t seen_bookmarks_ = 0;
    std::uint64_t revision_at_bookmark_change_ = 0;
    std::pair<Source, OpenOptions> last_load_;
    bool showing_test_result_ = false; // the document came from a test
    Job<std::expected<std::string, Refusal>> work_loader_;
    std::list<FileTask> file_tasks_;
    std::optional<UnsavedPrompt> unsaved_prompt_;
    std::optional<Notice> notice_;
    std::optional<Alert> alert_;
    bool quitting_ = false;
    InputPtr input_at_quit_;
    double now_ = 0;
    double next_watch_ = 0;
};

} // namespace searchlight
