#include "app/model/lesson/bookmark_list.hpp"

#include <algorithm>

namespace searchlight {

void BookmarkList::reset(std::vector<Bookmark> bookmarks) {
    for (Bookmark& bookmark : bookmarks) bookmark.id = ++last_number_;
    saved_version_ = ++last_number_;
    history_ = History<Contents>({std::move(bookmarks), saved_version_});
}

void BookmarkList::change(std::vector<Bookmark> bookmarks, bool merge) {
    constexpr std::size_t most_steps = 200;
    history_.change({std::move(bookmarks), ++last_number_}, merge, most_steps);
}

void BookmarkList::add(Bookmark bookmark) {
    const auto at = static_cast<std::ptrdiff_t>(current() ? *current() + 1 : all().size());
    std::vector<Bookmark> next = all();
    bookmark.id = current_id_ = ++last_number_;
    next.insert(next.begin() + at, std::move(bookmark));
    change(std::move(next));
}

void BookmarkList::swap(std::size_t index, std::size_t other) {
    std::vector<Bookmark> next = all();
    std::swap(next.at(index), next.at(other));
    change(std::move(next));
}

void BookmarkList::erase(std::size_t index) {
    std::vector<Bookmark> next = all();
    next.erase(next.begin() + static_cast<std::ptrdiff_t>(index));
    change(std::move(next));
}

std::optional<std::size_t> BookmarkList::current() const {
    const auto found = std::ranges::find(all(), current_id_, &Bookmark::id);
    return found == all().end() ? std::nullopt : std::optional<std::size_t>(found - all().begin());
}

std::optional<std::size_t> BookmarkList::neighbour(bool after) const {
    const auto count = std::ssize(all());
    const auto from = current() ? static_cast<std::ptrdiff_t>(*current()) : after ? -1 : count;
    const auto to = from + (after ? 1 : -1);
    return to >= 0 && to < count ? std::optional<std::size_t>(to) : std::nullopt;
}

} // namespace searchlight
