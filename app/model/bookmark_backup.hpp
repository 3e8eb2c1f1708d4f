#pragma once

#include "app/model/background_writer.hpp"
#include "app/model/model.hpp"

namespace searchlight {

// Keeps a copy of unsaved bookmarks on disk, for when the program is ended with no chance to ask about them.
class BookmarkBackup {
public:
    // With no folder it does nothing.
    explicit BookmarkBackup(std::filesystem::path folder);

    // Puts the copies left by programs that have ended among the recent files, and says so.
    void recover(Model& model) const;
    // Writes in the background soon after each change. Gives a failure once, and then stops trying.
    Result<void> update(const Model& model, double now);
    // On quitting, when the user has saved or discarded them.
    void remove();

private:
    [[nodiscard]] std::filesystem::path own_file() const;

    std::filesystem::path folder_;
    std::optional<std::uint64_t> written_; // the version in the file
    BackgroundWriter writer_;
};

} // namespace searchlight
