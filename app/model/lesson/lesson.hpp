#pragma once

#include "app/model/lesson/bookmark_list.hpp"
#include "app/model/lesson/input_request.hpp"
#include "app/model/lesson/prediction.hpp"

namespace searchlight {

// The picture on show, with no words.
Bookmark bookmark_of(const Model& model, ViewState view);

// Makes bookmarks, goes to them, and saves them as a workspace.
class Lesson : public Feature {
public:
    explicit Lesson(Model& model) : Feature(model), prediction(model) {}

    // A tour is a built-in workspace. Its bookmarks go when its input does, unless the user has changed them.
    void open_tour(InputSource source);
    void add_bookmark(ViewState view, std::string title);
    // If the bookmark's input is missing, this opens `input_request` instead.
    void go_to_bookmark(std::size_t index);
    // Answers `input_request`, for every bookmark that lacks that input.
    void supply_input(const InputFile& input);
    // The current bookmark; null if there is none, or if its note was put away.
    [[nodiscard]] const Bookmark* shown_bookmark() const;
    [[nodiscard]] bool is_tour() const { return tour_version_ == bookmarks.version(); }
    void hide_note() { note_hidden_ = true; }

    // These act on the bookmarks if those changed last, on this picture, and otherwise on the session.
    void undo();
    void redo();
    [[nodiscard]] bool can_undo() const;
    [[nodiscard]] bool can_redo() const;

    // Saves the bookmarks or, if there are none, the picture on show.
    void save_workspace(const std::filesystem::path& path, ViewState view, bool embed_own);
    // The user's own inputs among those that a workspace would hold, each once.
    [[nodiscard]] std::vector<InputFile> own_inputs() const;
    // The name of one of those inputs that no file holds as it stands.
    [[nodiscard]] std::optional<std::string> input_without_file() const;
    // The workspace in which the bookmarks were last opened or saved; empty if there is none.
    [[nodiscard]] const std::filesystem::path& workspace_path() const { return workspace_path_; }
    // All that quitting would ask about: an edit of the input, as a bookmark, and then the unsaved bookmarks.
    [[nodiscard]] std::vector<Bookmark> unsaved_work() const;

    BookmarkList bookmarks;
    std::optional<InputRequest> input_request;
    Prediction prediction;

private:
    void opened(const Document& document) override;
    void update() override;
    bool take_selection(const Selection& selection) override;
    [[nodiscard]] std::uint64_t unsaved_version() const override {
        return bookmarks.unsaved() ? bookmarks.version() : 0;
    }
    [[nodiscard]] bool is_replaced_by(const Document& document) const override { return !document.bookmarks.empty(); }
    void file_changed(const std::filesystem::path& path) override;

    void begin_bookmark(std::size_t index);
    [[nodiscard]] bool changed_last() const;
    [[nodiscard]] Bookmark storable_picture(ViewState view) const;
    [[nodiscard]] Bookmark with_current_file(Bookmark bookmark) const;
    [[nodiscard]] std::vector<Bookmark> workspace_entries(ViewState view) const;

    std::optional<std::uint64_t> tour_version_; // of the bookmarks, when they were a tour's
    std::filesystem::path workspace_path_;
    bool note_hidden_ = false;
    // The bookmarks' version as last seen, and the session's revision when that version was new.
    std::uint64_t seen_version_ = 0;
    std::uint64_t revision_at_change_ = 0;
};

} // namespace searchlight
