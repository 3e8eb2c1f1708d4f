#pragma once

#include "app/model/document.hpp"
#include "app/model/jobs.hpp"

namespace searchlight {

// The question of where a workspace's missing input is, which stays open until the user answers or dismisses it.
class InputRequest {
public:
    // `index` is the bookmark's place in the list, and none for the picture of a workspace without bookmarks.
    InputRequest(Bookmark bookmark, std::optional<std::size_t> index)
        : bookmark_(std::move(bookmark)), index_(index), missing_(bookmark_.input.missing) {}

    void try_file(Workers& workers, const Puzzles& puzzles, const std::filesystem::path& file) {
        job_.start(workers, [puzzles, file = whole_path(file), stored = missing_->stored](auto& out) {
            out.send(find_input_in(file, stored, puzzles));
        });
    }
    // Gives the input, once a file has turned out to hold it.
    std::optional<InputFile> update() {
        auto found = job_.take();
        if (!found || !found->missing) return found;
        missing_ = found->missing;
        return std::nullopt;
    }

    [[nodiscard]] const Bookmark& bookmark() const { return bookmark_; }
    [[nodiscard]] std::optional<std::size_t> index() const { return index_; }
    // What is wrong with the file that was tried last.
    [[nodiscard]] const MissingInput& missing() const { return *missing_; }
    // Whether that bookmark lacks the same input.
    [[nodiscard]] bool concerns(const Bookmark& any) const {
        const auto& other = any.input.missing;
        return other && other->stored.puzzle == missing_->stored.puzzle && other->stored.hash == missing_->stored.hash;
    }

private:
    Bookmark bookmark_;
    std::optional<std::size_t> index_;
    std::shared_ptr<const MissingInput> missing_;
    Job<InputFile> job_;
};

} // namespace searchlight
