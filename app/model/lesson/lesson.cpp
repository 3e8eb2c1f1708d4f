// The part of Model that makes bookmarks, goes to them and saves them.
#include <fmt/format.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "app/model/model.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// A file that the workspace refers to may have changed unnoticed.
Result<void> check_reopens(const Source& workspace, const std::vector<Bookmark>& entries, const Puzzles& puzzles) {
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

// An input has a file only while that still holds it. The open one may have been saved since it was bookmarked.
InputFile Model::with_current_file(InputFile input) const {
    if (input.missing) return input;
    if (session_ && input.loaded.input == document_.loaded.input) return document_;
    if (FileStamp::of(input.path) != input.stamp) input.path.clear();
    return input;
}

Bookmark Model::bookmark_here(ViewState view) const {
    Bookmark bookmark{document_, session_->stored_moment()};
    bookmark.moment.view = std::move(view);
    if (edited()) bookmark.input = {{&session_->puzzle(), session_->input()}, true, document_.name + ", edited"};
    return bookmark;
}

void Model::add_bookmark(ViewState view, std::string title) {
    if (bookmarks.all().size() >= Annotation::most_in_a_workspace)
        return notify(fmt::format("a workspace holds at most {} bookmarks", Annotation::most_in_a_workspace), true);
    Bookmark bookmark = bookmark_here(std::move(view));
    bookmark.annotation.title = std::move(title);
    if (session_->prediction.stage() == Prediction::Stage::asking) bookmark.annotation.then = Annotation::Then::predict;
    bookmarks.add(std::move(bookmark));
    note_hidden_ = false;
}

void Model::go_to_bookmark(std::size_t index) {
    if (index < bookmarks.all().size() && bookmarks.all()[index].input.missing) {
        bookmarks.set_current(index); // so that the next one is the one after it
        note_hidden_ = true;
        if (session_) session_->prediction.set_on(false); // its question would take the next Page Down
        input_request.emplace(bookmarks.all()[index], index);
        return;
    }
    const auto proceed = [this, index] {
        if (index >= bookmarks.all().size() || bookmarks.all()[index].input.missing) return;
        Bookmark bookmark = bookmarks.all()[index];
        bookmark.input = with_current_file(std::move(bookmark.input));
        loader_.cancel();
        forget_test();
        replace_document(document_of(bookmark));
        begin_bookmark(index);
    };
    const bool edits_are_kept = session_ && std::ranges::any_of(bookmarks.all(), [&](const Bookmark& any) {
                                    return any.input.loaded.input == session_->input();
                                });
    edits_are_kept ? proceed() : ask_if_unsaved({"before going to the bookmark", proceed});
}

void Model::supply_input(const InputFile& input) {
    if (!input_request) return;
    const auto index = input_request->index();
    std::vector<Bookmark> entries = index ? bookmarks.all() : std::vector{input_request->bookmark()};
    for (Bookmark& entry : entries) {
        if (!input_request->concerns(entry)) continue;
        entry.input = input;
        if (const auto fits = fit_to_input(entry); !fits)
            return raise("This input does not fit the workspace", {input.name, fits.error()});
    }
    input_request.reset();
    if (index) {
        bookmarks.replace_all(std::move(entries));
        // A lesson that has only just opened stays at an earlier bookmark.
        if (!bookmarks.current() || bookmarks.current() >= index) go_to_bookmark(*index);
    } else {
        adopt(document_of(entries[0]));
    }
    notify(fmt::format("Now using {}; save the workspace to keep that", input.name));
}

void Model::adopt_bookmarks(std::vector<Bookmark> brought, std::size_t shown) {
    bookmarks.reset(std::move(brought));
    if (session_) begin_bookmark(shown);
    const std::vector<Bookmark>& all = bookmarks.all();
    const auto lacking = std::ranges::find_if(all, [](const Bookmark& any) { return any.input.missing != nullptr; });
    if (lacking != all.end()) input_request.emplace(*lacking, lacking - all.begin());
}

void Model::begin_bookmark(std::size_t index) {
    bookmarks.set_current(index);
    note_hidden_ = false;
    session_->begin(bookmarks.all()[index].annotation);
}

const Bookmark* Model::shown_bookmark() const {
    return session_ && bookmarks.current() && !note_hidden_ ? &bookmarks.all()[*bookmarks.current()] : nullptr;
}

void Model::leave_bookmarks() {
    if (tour_version_ == bookmarks.version()) bookmarks.reset({});
    bookmarks.set_current(std::nullopt);
}

void Model::track_bookmark_changes() {
    if (std::exchange(seen_bookmarks_, bookmarks.version()) == bookmarks.version()) return;
    revision_at_bookmark_change_ = session_ ? session_->revision() : 0;
    // A change made while a quit waits for an export has not been asked about.
    if (bookmarks.unsaved()) quitting_ = false;
}

void Model::mark_bookmarks_of_changed_file(const std::filesystem::path& path) {
    std::error_code ignored;
    const auto refers = [&](const Bookmark& any) {
        return !any.input.missing && std::filesystem::equivalent(path, any.input.path, ignored);
    };
    if (std::ranges::any_of(bookmarks.all(), refers)) bookmarks.mark_unsaved();
}

bool Model::undoes_bookmarks(bool redo) const {
    if (!session_ || session_->mode() == Mode::play || !(redo ? bookmarks.can_redo() : bookmarks.can_undo()))
        return false;
    return seen_bookmarks_ != bookmarks.version() || revision_at_bookmark_change_ == session_->revision();
}

void Model::undo() {
    if (!undoes_bookmarks(false)) return session_->undo();
    bookmarks.undo();
    notify("Undid a change to the bookmarks; Ctrl+Shift+Z makes it again");
}

void Model::redo() {
    if (!undoes_bookmarks(true)) return session_->redo();
    bookmarks.redo();
    notify("Made the change to the bookmarks again");
}

std::vector<Bookmark> Model::workspace_entries(ViewState view) const {
    std::vector<Bookmark> entries = bookmarks.all();
    for (Bookmark& entry : entries) entry.input = with_current_file(std::move(entry.input));
    if (entries.empty() && session_) entries.push_back(bookmark_here(std::move(view)));
    return entries;
}

std::vector<InputFile> Model::own_inputs() const {
    std::vector<InputFile> own;
    for (const Bookmark& entry : workspace_entries({})) {
        const auto is_same = [&](const InputFile& any) {
            return any.name == entry.input.name && any.path == entry.input.path;
        };
        if (entry.input.own && std::ranges::none_of(own, is_same)) own.push_back(entry.input);
    }
    return own;
}

std::optional<std::string> Model::input_without_file() const {
    for (const InputFile& input : own_inputs()) {
        if (input.path.empty()) return input.name;
    }
    return std::nullopt;
}

void Model::save_workspace(const std::filesystem::path& path, ViewState view, bool embed_own) {
    const std::vector<Bookmark> entries = workspace_entries(std::move(view));
    if (entries.empty()) return;
    const auto refuse_to = [&](const char* cause) {
        raise("Cannot save the workspace", {name_of_file(path), {.cause = cause}});
    };
    if (!embed_own && input_without_file())
        return refuse_to("an input is in no file for it to refer to; save the input first, or embed it");
    std::error_code ignored;
    const auto is_target = [&](const InputFile& input) {
        return std::filesystem::equivalent(path, input.path, ignored);
    };
    if (is_target(document_) || std::ranges::any_of(entries, is_target, &Bookmark::input))
        return refuse_to("that would overwrite an input");

    const auto write = [=, has_bookmarks = !bookmarks.all().empty(), puzzles = puzzles_](const auto& stop,
                                                                                         const auto&) -> Result<void> {
        const std::string text = workspace_text(path, entries, has_bookmarks, embed_own);
        if (text.size() > max_input_bytes)
            return refuse("with its inputs it is over the limit of 64 MiB; do not embed them");
        if (const auto whole = check_reopens({path, "", text}, entries, puzzles); !whole)
            return refuse("it would not open whole again; embed the inputs (" + whole.error().cause + ")");
        return write_atomically(path, text, stop);
    };
    run_file_task(path, write, [this, whole = whole_path(path), version = bookmarks.version()] {
        settings.remember(whole.string());
        bookmarks.mark_saved(version);
        if (!bookmarks.all().empty()) workspace_path_ = whole;
        if (unsaved_prompt_ && unsaved_prompt_->about_bookmarks && !bookmarks.unsaved()) proceed_from_prompt();
    });
}

} // namespace searchlight
