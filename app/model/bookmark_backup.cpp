#include "app/model/bookmark_backup.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

constexpr std::string_view backup_prefix = "unsaved-"; // and the id of the process

} // namespace

BookmarkBackup::BookmarkBackup(std::filesystem::path folder) : folder_(std::move(folder)) {}

std::filesystem::path BookmarkBackup::own_file() const {
    return folder_ / fmt::format("{}{}{}", backup_prefix, own_process_id(), workspace_extension);
}

void BookmarkBackup::recover(Model& model) const {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().stem().string();
        if (!name.starts_with(backup_prefix) || entry->path().extension() != workspace_extension) continue;
        const auto owner = parse_number(name.substr(backup_prefix.size())).value_or(0);
        if (owner <= 0 || (owner != own_process_id() && is_running(owner))) continue;
        const fs::path kept =
            folder_ / fmt::format("recovered-{:%F}-{}{}", std::chrono::system_clock::now(), owner, workspace_extension);
        fs::rename(entry->path(), kept, error);
        if (error) return;
        model.settings.remember(kept.string());
        model.raise("Bookmarks were recovered",
                    {kept.filename().string(),
                     {.cause = "Searchlight was ended before they were saved. This copy is among the recent files."}});
    }
}

Result<void> BookmarkBackup::update(const Model& model, double now) {
    if (const auto written = writer_.collect(); !written)
        return refuse("unsaved bookmarks have no backup: " + written.error().cause);
    const auto wanted = model.bookmarks.unsaved() ? std::optional(model.bookmarks.version()) : std::nullopt;
    if (folder_.empty() || wanted == written_ || !writer_.ready(now)) return {};
    written_ = wanted;
    writer_.start(model.workers(), now, [path = own_file(), wanted, all = model.bookmarks.all()]() -> Result<void> {
        std::error_code ignored;
        if (!wanted) {
            std::filesystem::remove(path, ignored);
            return {};
        }
        std::filesystem::create_directories(path.parent_path(), ignored);
        return write_atomically(path, workspace_text(path, all, true, true));
    });
    return {};
}

void BookmarkBackup::remove() {
    std::ignore = writer_.finish();
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove(own_file(), ignored);
}

} // namespace searchlight
