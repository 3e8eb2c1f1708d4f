// The open input: how it comes from disk and goes back, and what to tell the user about it.
#pragma once

#include "app/model/feature.hpp"
#include "app/model/file_task.hpp"
#include "app/model/session.hpp"
#include "app/model/stored/settings.hpp"

namespace searchlight {

// An action that would lose unsaved work. It waits until the user saves the work, discards it or cancels.
struct UnsavedPrompt {
    std::string reason; // "before quitting"
    std::function<void()> proceed;
    const Feature* holder = nullptr; // null if the work is an edit of the input
};

// A short message. It goes after a while, or when the user changes the mode or makes a move by hand.
struct Notice {
    std::string text;
    bool problem = false;
    double until = 0;
    Mode mode = Mode::watch;
    std::size_t moves = 0;
};

// A message that the user has to dismiss.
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
    void stop_work();

    // These load on a worker, and a refusal leaves the open puzzle as it was. `then` runs once the source is shown.
    void open(InputSource source, const OpenOptions& options = {}, const std::function<void()>& then = {});
    void open_example(const Puzzle& puzzle);
    // The open input, as another puzzle, or as the one that is detected if that is null.
    void read_again_as(const Puzzle* puzzle);
    void generate(const Puzzle& puzzle, const GeneratorOptions& options);
    // Shows a document that is already loaded, without asking. Every feature but the opener is told.
    void adopt(const Document& document, const Feature* opener = nullptr);
    void close();
    void quit();

    void save_input(const std::filesystem::path& path);
    void run_file_task(const std::filesystem::path& path, FileWriter work, std::function<void()> on_success = {});

    // Proceeds, but first asks about an unsaved edit, and about the unsaved work of each feature that `loses` it.
    void ask_if_unsaved(const std::string& reason, std::function<void()> proceed,
                        const std::function<bool(const Feature&)>& loses = {});
    void proceed_from_prompt();
    void cancel_prompt() { unsaved_prompt_.reset(); }
    // A number for the input's edit and one for each feature, as in Feature::unsaved_version.
    [[nodiscard]] std::vector<std::uint64_t> unsaved_versions() const;

    // Offers what the user clicked to the features, and selects it if none takes it.
    void select(const Selection& selection);
    // What a feature wants the picture to show, if any does.
    [[nodiscard]] std::optional<Exhibit> exhibit() const;

    void notify(std::string text, bool problem = false);
    // Tells the user why a change was refused, if it was.
    void report(const Result<void>& result);
    void dismiss_notice() { notice_.reset(); }
    void raise(std::string title, Refusal refusal, std::optional<Alert::Offer> offer = {}) {
        alert_ = {std::move(title), std::move(refusal), std::move(offer)};
    }
    void dismiss_alert() { alert_.reset(); }

    [[nodiscard]] const Puzzles& puzzles() const { return puzzles_; }
    [[nodiscard]] Workers& workers() const { return workers_; }
    // Null on the start screen.
    [[nodiscard]] Session* session() const { return session_.get(); }
    // What the session was opened from; its input is the one last saved.
    [[nodiscard]] const Document& document() const { return document_; }
    // Goes up whenever the document is replaced or closed, so that the views start afresh.
    [[nodiscard]] std::uint64_t document_number() const { return document_number_; }
    [[nodiscard]] bool edited() const { return session_ && session_->input() != document_.loaded.input; }
    [[nodiscard]] bool loading() const { return loader_.running(); }
    [[nodiscard]] bool working() const;
    // True once the user has quit and the last file is written.
    [[nodiscard]] bool quitting() const { return discarded_at_quit_ && file_tasks_.empty(); }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] const std::optional<UnsavedPrompt>& unsaved_prompt() const { return unsaved_prompt_; }
    [[nodiscard]] const std::optional<Notice>& notice() const { return notice_; }
    [[nodiscard]] const std::optional<Alert>& alert() const { return alert_; }
    [[nodiscard]] std::list<FileTask>& file_tasks() { return file_tasks_; }
    [[nodiscard]] double now() const { return now_; }

    Settings settings;
    SearchBudget budget; // for each search

private:
    friend Feature;

    void ask_to_adopt(const Document& document, const std::function<void()>& then);
    void offer_grid(InputSource source, OpenOptions options);
    void watch_file();
    void reload(const Document& document);
    void ask(UnsavedPrompt prompt);
    void collect_file_tasks();

    Workers& workers_;
    Puzzles puzzles_;
    std::vector<Feature*> features_;
    std::uint64_t last_revision_ = 0;
    std::unique_ptr<Session> session_;
    Document document_;
    std::uint64_t document_number_ = 0;
    Job<std::function<void()>> loader_; // sends what the UI thread is to do with the loaded document
    std::list<FileTask> file_tasks_;
    std::optional<UnsavedPrompt> unsaved_prompt_;
    std::optional<Notice> notice_;
    std::optional<Alert> alert_;
    std::optional<std::vector<std::uint64_t>> discarded_at_quit_; // the unsaved versions when the user quit
    double now_ = 0;
    double next_watch_ = 0;
};

} // namespace searchlight
