#include "app/model/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "solvers/events/states/any_search.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr double watch_seconds = 0.5;
constexpr double notice_seconds = 8;

} // namespace

Feature::Feature(Model& model) : model_(model) { model.features_.push_back(this); }

void Model::update(double now, Clock::duration budget) {
    const auto deadline = Clock::now() + budget;
    now_ = now;
    if (notice_ && now >= notice_->until) notice_.reset();
    if (notice_ && session_ && (notice_->mode != session_->mode() || notice_->moves != session_->moves().size()))
        notice_.reset();
    if (const auto failure = workers_.take_failure()) notify("Background work failed: " + *failure, true);
    if (const auto on_loaded = loader_.take()) (*on_loaded)();
    // The user has not been asked about a change that they made while the quit waited for an export.
    const auto is_settled = [](std::uint64_t version, std::uint64_t discarded) {
        return version == 0 || version == discarded;
    };
    if (discarded_at_quit_ && !std::ranges::equal(unsaved_versions(), *discarded_at_quit_, is_settled))
        discarded_at_quit_.reset();
    collect_file_tasks();
    watch_file();
    if (session_) session_->update(now, deadline);
    for (Feature* feature : features_) feature->update();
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

void Model::stop_work() {
    loader_.cancel();
    if (session_) session_->stop_work();
    for (Feature* feature : features_) feature->stop_work();
}

bool Model::working() const {
    return loading() || (session_ && session_->working()) || std::ranges::any_of(features_, &Feature::working);
}

void Model::open(InputSource source, const OpenOptions& options, const std::function<void()>& then) {
    loader_.start(workers_, [=, this, source = std::move(source), puzzles = puzzles_](auto& out) {
        out.send([=, this, document = open_source(source, puzzles, options, out.stop())] {
            if (document) return ask_to_adopt(*document, then);
            raise("Cannot open this input", document.error());
            offer_grid(source, options);
        });
    });
}

void Model::open_example(const Puzzle& puzzle) {
    open(InputSource::supplied("Example", std::string(puzzle.info.example)), {.puzzle = &puzzle});
}

void Model::read_again_as(const Puzzle* puzzle) {
    const bool has_file = !document_.path.empty();
    const InputSource source{document_.path, document_.name,
                             has_file ? std::nullopt : std::optional(session_->input()->text()), document_.own};
    open(source, {.puzzle = puzzle});
}

void Model::generate(const Puzzle& puzzle, const GeneratorOptions& options) {
    loader_.start(workers_, [this, &puzzle, options](auto& out) {
        const std::string name = fmt::format("Generated, seed {}", options.seed);
        out.send([this, source = InputSource::supplied(name, puzzle.generate(options)), &puzzle] {
            open(source, {.puzzle = &puzzle});
        });
    });
}

void Model::ask_to_adopt(const Document& document, const std::function<void()>& then) {
    const auto proceed = [=, this] {
        adopt(document);
        if (then) then();
    };
    ask_if_unsaved("before opening something else", proceed,
                   [&](const Feature& feature) { return feature.is_replaced_by(document); });
}

void Model::offer_grid(InputSource source, OpenOptions options) {
    std::string& cause = alert_->refusal.diagnostic.cause;
    if (!cause.ends_with(grid_offer)) return;
    cause.resize(cause.size() - grid_offer.size());
    options.puzzle = find_puzzle(puzzles_, grid_name);
    alert_->offer = {"It is a rectangle of characters, though, so it can be read as a maze.", "Open it as a grid",
                     [this, source = std::move(source), options] { open(source, options); }};
}

void Model::adopt(const Document& document, const Feature* opener) {
    session_ = document.loaded.input ? std::make_unique<Session>(workers_, document, budget, last_revision_) : nullptr;
    document_ = session_ ? document : Document();
    ++document_number_;
    alert_.reset();
    notice_.reset();
    if (!document.origin.empty()) settings.remember(document.origin.string());
    if (!document.remark.empty()) notify(document.remark);
    for (Feature* feature : features_) {
        if (feature != opener) feature->opened(document);
    }
}

void Model::watch_file() {
    if (!session_ || now_ < next_watch_ || loading() || unsaved_prompt_ || !file_tasks_.empty()) return;
    next_watch_ = now_ + watch_seconds;
    const auto stamp = FileStamp::of(document_.path);
    if (!stamp || stamp == document_.stamp || &session_->puzzle() == &events::any_search()) return;
    document_.stamp = stamp;
    for (Feature* feature : features_) feature->file_changed(document_.path);
    OpenOptions options{.puzzle = document_.named ? document_.loaded.puzzle : nullptr};
    // A parameter that names a place, such as the start, may be what makes the input valid.
    for (const auto& [name, value] : session_->overrides()[0]) {
        if (std::holds_alternative<std::string>(value)) options.overrides[name] = value;
    }
    loader_.start(workers_, [this, source = InputSource::file(document_.path), puzzles = puzzles_, options](auto& out) {
        out.send([this, document = open_source(source, puzzles, options, out.stop())] {
            if (!document) return raise("The file changed, and cannot be reloaded", document.error());
            // If the user answers by saving their edit, the changed file no longer holds the open input.
            ask_if_unsaved("before the file, which has changed on disk, is reloaded",
                           [this, document, saved = document_.loaded.input] {
                               if (document_.loaded.input == saved) reload(*document);
                           });
        });
    });
}

void Model::reload(const Document& document) {
    // As an edit, the reload keeps the parameters and the view, and can be undone.
    if (session_ && document.loaded.puzzle == &session_->puzzle() && session_->edit(document.loaded.input)) {
        document_ = document;
        alert_.reset();
    } else {
        adopt(document);
    }
    notify(fmt::format("Reloaded {}, which changed on disk.", document_.name));
}

void Model::close() {
    ask_if_unsaved("before closing it", [this] {
        loader_.cancel();
        adopt({});
    });
}

void Model::quit() {
    if (!file_tasks_.empty()) notify("Quitting once the file is written; cancel it to quit now");
    const auto every_feature = [](const Feature&) { return true; };
    ask_if_unsaved("before quitting", [this] { discarded_at_quit_ = unsaved_versions(); }, every_feature);
}

std::vector<std::uint64_t> Model::unsaved_versions() const {
    std::vector<std::uint64_t> versions{edited() ? session_->revision() : 0};
    for (const Feature* feature : features_) versions.push_back(feature->unsaved_version());
    return versions;
}

void Model::ask_if_unsaved(const std::string& reason, std::function<void()> proceed,
                           const std::function<bool(const Feature&)>& loses) {
    for (const Feature* feature : features_) {
        if (loses && loses(*feature)) proceed = [=, this] { ask({reason, proceed, feature}); };
    }
    ask({reason, proceed});
}

void Model::ask(UnsavedPrompt prompt) {
    const bool unsaved = prompt.holder != nullptr ? prompt.holder->unsaved_version() != 0 : edited();
    unsaved_prompt_ = std::move(prompt);
    if (!unsaved) proceed_from_prompt();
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
        for (Feature* feature : features_) feature->file_changed(path);
        if (number != document_number_) return;
        static_cast<InputFile&>(document_) = {.loaded = {&session_->puzzle(), input},
                                              .named = document_.named,
                                              .name = name_of_file(path),
                                              .path = whole_path(path),
                                              .stamp = FileStamp::of(path)};
        settings.remember(document_.path.string());
    });
}

void Model::run_file_task(const fs::path& path, FileWriter work, std::function<void()> on_success) {
    file_tasks_.emplace_back(workers_, name_of_file(path), std::move(work), std::move(on_success));
}

void Model::collect_file_tasks() {
    file_tasks_.remove_if([this](FileTask& task) {
        const auto result = task.update();
        if (!result) return false;
        if (*result && !task.shortfall().empty()) {
            raise("Saved, but cut short", {task.file(), {.cause = task.shortfall()}});
        } else if (*result) {
            if (unsaved_prompt_) ask(*unsaved_prompt_); // its work may be what was saved
            notify(fmt::format("Saved {}.", task.file()));
        } else if (task.cancelled()) {
            notify(fmt::format("Cancelled; {} was not written.", task.file()));
        } else {
            discarded_at_quit_.reset();
            raise("Cannot write the file", {task.file(), result->error()});
        }
        return true;
    });
}

void Model::select(const Selection& selection) {
    const auto takes = [&](Feature* feature) { return feature->take_selection(selection); };
    if (std::ranges::none_of(features_, takes)) session_->select(selection);
}

std::optional<Exhibit> Model::exhibit() const {
    for (const Feature* feature : features_) {
        if (auto shown = feature->exhibit()) return shown;
    }
    return std::nullopt;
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

std::string Model::title() const {
    const char* mark = std::ranges::max(unsaved_versions()) > 0 ? "*" : "";
    return session_ ? fmt::format("{}{} - Searchlight", mark, document_.name) : fmt::format("{}Searchlight", mark);
}

} // namespace searchlight
