#pragma once

#include "app/model/app_model.hpp"
#include "app/model/stored/background_writer.hpp"

namespace searchlight {

// Keeps all that quitting would ask about in one workspace on disk, for when the program ends with no chance to ask.
class Backup {
public:
    // Sets aside the backups of programs that have ended. With no folder it does nothing.
    explicit Backup(const std::filesystem::path& folder);
    Backup(const Backup&) = delete;
    Backup& operator=(const Backup&) = delete;
    // Brings the file up to date, as a forced exit also does.
    ~Backup();

    // Puts the backups that were set aside among the recent files and says so, once.
    void offer_recovered(Model& model);
    // Writes in the background soon after each change. Gives a failure once, and then stops trying.
    Result<void> update(const AppModel& model, double now);
    // Drops the backup, when the user quits having saved or discarded everything.
    void forget() { set_unsaved({}); }

private:
    void set_unsaved(std::vector<Bookmark> entries);
    void write_now() noexcept;

    std::filesystem::path file_;
    std::vector<std::filesystem::path> recovered_;
    std::vector<std::uint64_t> versions_; // of `unsaved_`
    bool file_is_behind_ = false;
    std::mutex mutex_; // for `unsaved_`, which a forced exit reads on another thread
    std::vector<Bookmark> unsaved_;
    BackgroundWriter writer_;
    Cleanup at_forced_exit_{[this] { write_now(); }};
};

} // namespace searchlight
