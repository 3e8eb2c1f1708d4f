#pragma once

#include "app/model/document.hpp"
#include "app/model/history.hpp"

namespace searchlight {

// The user's bookmarks, with undo. They outlive the open input, since they may span puzzles.
class BookmarkList {
public:
    // Starts afresh, with nothing to undo or to save.
    void reset(std::vector<Bookmark> bookmarks);

    // Adds the bookmark after the current one, or else last, and makes it the current one.
    void add(Bookmark bookmark);
    // Takes a changed copy of `all()`. With `merge`, the change continues the last one, as typing does, and is undone
    // with it.
    void change(std::vector<Bookmark> bookmarks, bool merge = false);
    void swap(std::size_t index, std::size_t other);
    void erase(std::size_t index);
    void undo() { history_.undo(); }
    void redo() { history_.redo(); }

    void set_current(std::optional<std::size_t> index) { current_id_ = index ? all().at(*index).id : 0; }
    // The version is the one that the list had when the saving began.
    void mark_saved(std::uint64_t version) { saved_version_ = version; }
    void mark_unsaved() { saved_version_ = 0; }

    [[nodiscard]] const std::vector<Bookmark>& all() const { return history_.now().bookmarks; }
    // The bookmark that was last added or gone to, wherever it has moved since.
    [[nodiscard]] std::optional<std::size_t> current() const;
    // The bookmark after the current one, or before it. If none is current, it is the first or the last.
    [[nodiscard]] std::optional<std::size_t> neighbour(bool after) const;
    [[nodiscard]] bool can_undo() const { return history_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
    [[nodiscard]] std::uint64_t version() const { return history_.now().version; }
    [[nodiscard]] bool unsaved() const { return !all().empty() && version() != saved_version_; }

private:
    struct Contents {
        std::vector<Bookmark> bookmarks;
        std::uint64_t version = 0;
    };

    History<Contents> history_;
    std::uint64_t last_number_ = 0; // given as an id or a version
    std::uint64_t current_id_ = 0;
    std::uint64_t saved_version_ = 0;
};

} // namespace searchlight
