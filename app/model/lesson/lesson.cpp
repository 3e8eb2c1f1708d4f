#include "app/model/lesson/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// A file that the workspace refers to may have changed unnoticed.
Result<void> check_reopens(const InputSource& workspace, const std::vector<Bookmark>& entries, const Puzzles& puzzles) {
    const auto reopened = open_source(workspace, puzzles);
    if (!reopened) return std::unexpected(reopened.error().diagnostic);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto& missing =
            reopened->bookmarks.empty() ? reopened->missing : reopened->bookmarks[index].input.missing;
        if (missing && !entries[index].input.missing) return refuse(missing->cause);
    }
    return {};
}

} // namespace

Bookmark bookmark_of(const Model& model, ViewState view) {
    const Session& session = *model.session();
    Bookmark bookmark{model.document(), session.moment()};
    bookmark.moment.view = std::move(view);
    if (model.edited()) bookmark.input = {{&session.puzzle(), session.input()}, true, bookmark.input.name + ", edited"};
    return bookmark;
}

void Lesson::opened(const Document& document) {
    input_request.reset();
    prediction.set_on(false);
    if (document.bookmarks.empty()) {
        if (tour_version_ == bookmarks.version()) bookmarks.reset({});
        bookmarks.set_current(std::nullopt);
        if (document.missing) input_request.emplace(Bookmark{document, document.moment}, std::nullopt);
        return;
    }
    workspace_path_ = document.origin;
    bookmarks.reset(document.bookmarks);
    if (!document.missing) begin_bookmark(document.shown_bookmark);
    const std::vector<Bookmark>& all = bookmarks.all();
    const auto lacking = std::ranges::find_if(all, [](const Bookmark& any) { return any.input.missing != nullptr; });
    if (lacking != all.end()) input_request.emplace(*lacking, lacking - all.begin());
    if (model_.settings.no_spoilers)
        model_.notify("No spoilers is on, so the pictures hide some of what the notes describe");
}

void Lesson::update() {
    if (const auto found = input_request ? input_request->update() : std::nullopt) supply_input(*found);
    if (std::exchange(seen_version_, bookmarks.version()) != bookmarks.version())
        revision_at_change_ = model_.session() != nullptr ? model_.session()->revision() : 0;
    prediction.update();
}

// While a prediction is asked for, a click on a place is the guess.
bool Lesson::take_selection(const Selection& selection) {
    const Place guess = selection.other != nowhere ? selection.other : selection.place;
    if (prediction.stage() != Prediction::Stage::asking || guess >= model_.session()->places().count) return false;
    prediction.answer(guess);
    return true;
}

// A workspace that refers to the file no longer holds the bookmarks that were made on it.
void Lesson::file_changed(const std::filesystem::path& path) {
    const auto refers = [&](const Bookmark& any) { return !any.input.missing && is_same_file(path, any.input.path); };
    if (std::ranges::any_of(bookmarks.all(), refers)) bookmarks.mark_unsaved();
}

void Lesson::open_tour(InputSource source) {
    model_.open(std::move(source), {}, [this] { tour_version_ = bookmarks.version(); });
}

// A workspace does not hold the user's events, so what makes sense only beside them is left out.
Bookmark Lesson::storable_picture(ViewState view) const {
    Bookmark bookmark = bookmark_of(model_, std::move(view));
    if (!model_.session()->has_stand_in()) return bookmark;
    bookmark.moment.compared.clear();
    bookmark.moment.step.reset();
    bookmark.moment.selection.node = no_node;
    return bookmark;
}

// An input has a file only while that still holds it. The open one may have been saved since it was bookmarked.
Bookmark Lesson::with_current_file(Bookmark bookmark) const {
    InputFile& input = bookmark.input;
    if (input.missing) return bookmark;
    if (input.loaded.input == model_.document().loaded.input) {
        input = static_cast<const InputFile&>(model_.document());
    } else if (FileStamp::of(input.path) != input.stamp) {
        input.path.clear();
    }
    return bookmark;
}

void Lesson::add_bookmark(ViewState view, std::string title) {
    constexpr std::size_t most = Annotation::most_in_a_workspace;
    if (bookmarks.all().size() >= most)
        return model_.notify(fmt::format("a workspace holds at most {} bookmarks", most), true);
    Bookmark bookmark = storable_picture(std::move(view));
    bookmark.annotation.title = std::move(title);
    if (prediction.stage() == Prediction::Stage::asking) bookmark.annotation.then = Annotation::Then::predict;
    bookmarks.add(std::move(bookmark));
    note_hidden_ = false;
}

void Lesson::go_to_bookmark(std::size_t index) {
    if (index < bookmarks.all().size() && bookmarks.all()[index].input.missing) {
        bookmarks.set_current(index); // so that the next one is the one after it
        note_hidden_ = true;
        prediction.set_on(false); // its question would take the next Page Down
        input_request.emplace(bookmarks.all()[index], index);
        return;
    }
    const auto proceed = [this, index] {
        if (index >= bookmarks.all().size() || bookmarks.all()[index].input.missing) return;
        model_.stop_work(); // or a file that is still loading would replace the bookmark
        model_.adopt(document_of(with_current_file(bookmarks.all()[index])), this);
        input_request.reset();
        begin_bookmark(index);
    };
    const bool keeps_edit = model_.edited() && std::ranges::any_of(bookmarks.all(), [&](const Bookmark& any) {
                                return any.input.loaded.input == model_.session()->input();
                            });
    keeps_edit ? proceed() : model_.ask_if_unsaved("before going to the bookmark", proceed);
}

// The session already shows the bookmark's moment.
void Lesson::begin_bookmark(std::size_t index) {
    using enum Annotation::Then;
    bookmarks.set_current(index);
    note_hidden_ = false;
    Session& session = *model_.session();
    const Annotation& annotation = bookmarks.all()[index].annotation;
    const Annotation::Then then = session.has_stand_in() ? stay : annotation.then;
    if (then == play_on) session.playback.play_on_to(annotation.last_step);
    if (then == animate_result) session.playback.animate_result();
    prediction.set_on(then == predict);
}

void Lesson::supply_input(const InputFile& input) {
    if (!input_request) return;
    const auto index = input_request->index();
    std::vector<Bookmark> entries = index ? bookmarks.all() : std::vector{input_request->bookmark()};
    for (Bookmark& entry : entries) {
        if (!input_request->concerns(entry)) continue;
        entry.input = input;
        if (const auto fits = fit_to_input(entry); !fits)
            return model_.raise("This input does not fit the workspace", {input.name, fits.error()});
    }
    input_request.reset();
    if (index) {
        bookmarks.change(std::move(entries));
        // A lesson that has only just opened stays at an earlier bookmark.
        if (!bookmarks.current() || bookmarks.current() >= index) go_to_bookmark(*index);
    } else {
        model_.adopt(document_of(entries[0]));
    }
    model_.notify(fmt::format("Now using {}; save the workspace to keep that", input.name));
}

const Bookmark* Lesson::shown_bookmark() const {
    const auto current = bookmarks.current();
    return model_.session() != nullptr && current && !note_hidden_ ? &bookmarks.all()[*current] : nullptr;
}

bool Lesson::changed_last() const {
    const Session& session = *model_.session();
    return session.mode() != Mode::play &&
           (seen_version_ != bookmarks.version() || revision_at_change_ == session.revision());
}

bool Lesson::can_undo() const {
    return model_.session() != nullptr && (model_.session()->can_undo() || (changed_last() && bookmarks.can_undo()));
}

bool Lesson::can_redo() const {
    return model_.session() != nullptr && (model_.session()->can_redo() || (changed_last() && bookmarks.can_redo()));
}

void Lesson::undo() {
    if (!changed_last() || !bookmarks.can_undo()) return model_.session()->undo();
    bookmarks.undo();
    model_.notify("Undid a change to the bookmarks; Ctrl+Shift+Z makes it again");
}

void Lesson::redo() {
    if (!changed_last() || !bookmarks.can_redo()) return model_.session()->redo();
    bookmarks.redo();
    model_.notify("Made the change to the bookmarks again");
}

std::vector<Bookmark> Lesson::workspace_entries(ViewState view) const {
    std::vector<Bookmark> entries = bookmarks.all();
    for (Bookmark& entry : entries) entry = with_current_file(std::move(entry));
    if (entries.empty() && model_.session() != nullptr) entries.push_back(storable_picture(std::move(view)));
    return entries;
}

std::vector<Bookmark> Lesson::unsaved_work() const {
    std::vector<Bookmark> work;
    if (bookmarks.unsaved()) work = workspace_entries({});
    if (!model_.edited()) return work;
    work.insert(work.begin(), storable_picture({}))->annotation = {
        "Your unsaved edit",
        fmt::format("This is {} as you had edited it. Ctrl+S saves it as a file.", model_.document().name)};
    return work;
}

std::vector<InputFile> Lesson::own_inputs() const {
    std::vector<InputFile> own;
    for (const Bookmark& entry : workspace_entries({})) {
        const auto is_same = [&](const InputFile& any) {
            return any.name == entry.input.name && any.path == entry.input.path;
        };
        if (entry.input.own && std::ranges::none_of(own, is_same)) own.push_back(entry.input);
    }
    return own;
}

std::optional<std::string> Lesson::input_without_file() const {
    for (const InputFile& input : own_inputs()) {
        if (input.path.empty()) return input.name;
    }
    return std::nullopt;
}

void Lesson::save_workspace(const std::filesystem::path& path, ViewState view, bool embed_own) {
    const std::vector<Bookmark> entries = workspace_entries(std::move(view));
    if (entries.empty()) return;
    const auto refuse_to = [&](const char* cause) {
        model_.raise("Cannot save the workspace", {name_of_file(path), {.cause = cause}});
    };
    if (!embed_own && input_without_file())
        return refuse_to("an input is in no file for it to refer to; save the input first, or embed it");
    const auto is_target = [&](const InputFile& input) { return is_same_file(path, input.path); };
    if (is_target(model_.document()) || std::ranges::any_of(entries, is_target, &Bookmark::input))
        return refuse_to("that would overwrite an input");

    const bool has_bookmarks = !bookmarks.all().empty();
    const auto write = [=, puzzles = model_.puzzles()](const auto& stop, const auto&) -> Result<void> {
        const std::string text = workspace_text(path, entries, has_bookmarks, embed_own);
        if (text.size() > max_input_bytes)
            return refuse("with its inputs it is over the limit of 64 MiB; do not embed them");
        if (const auto whole = check_reopens({path, "", text}, entries, puzzles); !whole)
            return refuse("it would not open whole again; embed the inputs (" + whole.error().cause + ")");
        return write_atomically(path, text, stop);
    };
    model_.run_file_task(path, write, [this, whole = whole_path(path), version = bookmarks.version()] {
        model_.settings.remember(whole.string());
        bookmarks.mark_saved(version);
        if (!bookmarks.all().empty()) workspace_path_ = whole;
    });
}

} // namespace searchlight
