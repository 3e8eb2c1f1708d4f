#include "app/model/lesson/bookmark_list.hpp"

#include <algorithm>

namespace searchlight {

void BookmarkList::reset(std::vector<Bookmark> bookmarks) {
    Contents contents{.bookmarks = std::move(bookmarks), .version = ++last_number_};
    while (contents.ids.size() < contents.bookmarks.size()) contents.ids.push_back(++last_number_);
    saved_version_ = contents.version;
    history_ = History<Contents>(std::move(contents));
}

void BookmarkList::change(Contents next, bool merge) {
    constexpr std::size_t most_steps = 200;
    next.version = ++last_number_;
    history_.change(std::move(next), merge, most_steps);
}

void BookmarkList::add(Bookmark bookmark) {
    const auto at = static_cast<std::ptrdiff_t>(current() ? *current() + 1 : all().size());
    Contents next = history_.now();
    current_id_ = ++last_number_;
    next.bookmarks.insert(next.bookmarks.begin() + at, std::move(bookmark));
    next.ids.insert(next.ids.begin() + at, current_id_);
    change(std::move(next));
}

void BookmarkList::replace(std::size_t index, Bookmark bookmark, bool merge) {
    Contents next = history_.now();
    next.bookmarks.at(index) = std::move(bookmark);
    change(std::move(next), merge);
}

void BookmarkList::swap(std::size_t index, std::size_t other) {
    Contents next = history_.now();
    std::swap(next.bookmarks.at(index), next.bookmarks.at(other));
    std::swap(next.ids[index], next.ids[other]);
    change(std::move(next));
}

void BookmarkList::erase(std::size_t index) {
    Contents next = history_.now();
    next.bookmarks.erase(next.bookmarks.begin() + static_cast<std::ptrdiff_t>(index));
    next.ids.erase(next.ids.begin() + static_cast<std::ptrdiff_t>(index));
    change(std::move(next));
}

void BookmarkList::clear() { change({}); }

void BookmarkList::set_current(std::optional<std::size_t> index) {
    current_id_ = index ? history_.now().ids.at(*index) : 0;
}

std::optional<std::size_t> BookmarkList::current() const {
    const std::vector<std::uint64_t>& ids = history_.now().ids;
    const auto found = std::ranges::find(ids, current_id_);
    return found == ids.end() ? std::nullopt : std::optional<std::size_t>(found - ids.begin());
}

std::optional<std::size_t> BookmarkList::neighbour(bool after) const {
    const auto count = std::ssize(all());
    const auto from = current() ? static_cast<std::ptrdiff_t>(*current()) : after ? -1 : count;
    const auto to = from + (after ? 1 : -1);
    return to >= 0 && to < count ? std::optional<std::size_t>(to) : std::nullopt;
}

} // namespace searchlight
