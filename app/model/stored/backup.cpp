#include "app/model/stored/backup.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view backup_prefix = "unsaved-"; // and the id of the process

// Renames the backups of programs that have ended, so that no later backup replaces them, and gives the new names.
std::vector<fs::path> set_aside_backups(const fs::path& folder) {
    std::vector<fs::path> recovered;
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().stem().string();
        if (!name.starts_with(backup_prefix) || entry->path().extension() != workspace_extension) continue;
        const auto owner = parse_number(name.substr(backup_prefix.size())).value_or(0);
        if (owner <= 0 || (owner != own_process_id() && is_running(owner))) continue;
        const fs::path kept = folder / fmt::format("recovered-{:%F-%H%M%S}-{}{}", now, owner, workspace_extension);
        std::error_code not_renamed;
        fs::rename(entry->path(), kept, not_renamed);
        if (!not_renamed) recovered.push_back(kept);
    }
    return recovered;
}

Result<void> write_backup(const fs::path& file, const std::vector<Bookmark>& entries) {
    std::error_code ignored;
    if (entries.empty()) {
        fs::remove(file, ignored);
        return {};
    }
    const std::string text = workspace_text(file, entries, true, true);
    if (text.size() > max_input_bytes) return refuse("with its inputs it is over the limit of 64 MiB");
    // It holds the user's own inputs.
    fs::create_directories(file.parent_path(), ignored);
    fs::permissions(file.parent_path(), fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    ignored);
    return write_atomically(file, text);
}

} // namespace

Backup::Backup(const fs::path& folder)
    : file_(folder.empty() ? folder
                           : folder / fmt::format("{}{}{}", backup_prefix, own_process_id(), workspace_extension)),
      recovered_(set_aside_backups(folder)) {}

Backup::~Backup() {
    std::ignore = writer_.finish();
    write_now();
}

void Backup::offer_recovered(Model& model) {
    if (recovered_.empty()) return;
    for (const fs::path& file : recovered_) model.settings.remember(file.string());
    const InputSource source = InputSource::file(recovered_.back());
    recovered_.pop_back();
    model.raise(
        "Unsaved work was recovered", {source.name, {.cause = "Searchlight ended before it was saved."}},
        Alert::Offer{"This copy stays among the recent files.", "Open it", [&model, source] { model.open(source); }});
}

Result<void> Backup::update(const AppModel& model, double now) {
    if (file_.empty()) return {};
    if (std::exchange(versions_, model.unsaved_versions()) != model.unsaved_versions())
        set_unsaved(model.lesson.unsaved_work());
    if (const auto written = writer_.collect(); !written)
        return refuse("unsaved work has no backup: " + written.error().cause);
    if (writer_.ready(now) && (std::exchange(file_is_behind_, false) || writer_.failed()))
        writer_.start(model.workers(), now, [file = file_, entries = unsaved_] { return write_backup(file, entries); });
    return {};
}

void Backup::set_unsaved(std::vector<Bookmark> entries) {
    const std::scoped_lock lock(mutex_);
    unsaved_ = std::move(entries);
    file_is_behind_ = true;
}

void Backup::write_now() noexcept try {
    std::unique_lock lock(mutex_);
    const std::vector<Bookmark> entries = unsaved_;
    lock.unlock(); // writing may wait for a forced exit, which would wait for this lock
    if (!file_.empty()) std::ignore = write_backup(file_, entries);
} catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the program is ending, and the last backup stays
}

} // namespace searchlight
