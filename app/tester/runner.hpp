// Runs the user's program on any input, in whichever way it takes one.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <shared_mutex>

#include "app/io/folders.hpp"
#include "app/tester/program.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

struct ProgramRun {
    enum class End { exited, over_time, flooded };
    static constexpr std::size_t most_printed = 64 << 20; // bytes; past this it is stopped

    static constexpr int signal_base = 128; // a status above it is this plus the signal that killed the program

    End end = End::exited;
    int status = 0; // as in a shell
    double seconds = 0;
    std::string output;
    std::string errors;
    bool cut = false;
    bool left_processes = false;
    bool ignored_input = false; // known only of a watched run

    // "Segmentation fault"; null unless a signal killed it.
    [[nodiscard]] const char* signal_name() const;
};

// The user's own input, as the program knows it.
struct OwnInput {
    std::filesystem::path path; // whole; empty if it is in no file
    std::string word;           // the text, if it is one word
    bool is_word = false;       // as all of this puzzle's inputs are

    static OwnInput of(const Input& input, std::filesystem::path path);
};

class Runner {
public:
    // In place, a program finds the user's own input wherever it looks by itself.
    enum class Where { copy, in_place };

    // Refuses what can be seen not to work.
    static Result<std::unique_ptr<Runner>> create(const Program& program, const OwnInput& own,
                                                  Where where = Where::copy);

    struct RunRequest {
        std::string text;
        // Asked every few milliseconds, with the seconds so far.
        std::function<bool(double)> must_stop;
        bool watched = false;
        // As in Process::Isolation. Without it, events are left out of the output.
        std::function<void(std::string_view)> on_output;
    };
    // Any number of threads may call it at once. Each gets a folder of its own, which the next run reuses.
    Result<ProgramRun> run(const RunRequest& request, const std::stop_token& cancel);

    // Stops copying if the watched runs read only what they were handed, and wrote nothing in their folder.
    void drop_copies_if_unchanged();
    // Likewise if they made no use of the copy at all; false if they did, or there is none.
    bool drop_copies_if_unread();
    [[nodiscard]] int most_at_once() const;
    // What to change if the program does not read what it is given.
    [[nodiscard]] std::string advice() const;

private:
    struct RunFolder {
        std::filesystem::path path;
        bool copied = false;
        bool busy = false;
    };

    Runner() = default;
    Result<void> plan_copy(const Program& program, const OwnInput& own);
    // A cache must not carry one input's result to the next. What was built stays. Gives whether there were any.
    bool remove_new_files(const std::filesystem::path& folder) const;
    RunFolder& take_run_folder();
    Result<ProgramRun> run_in(RunFolder& run_folder, const RunRequest& request, const std::stop_token& cancel);
    // Gives the files that now hold the input.
    Result<std::vector<std::filesystem::path>> fill_copy(RunFolder& run_folder, const std::string& text,
                                                         const std::stop_token& cancel) const;
    [[nodiscard]] std::vector<std::string> arguments(const RunFolder& run_folder, const std::filesystem::path& file,
                                                     const std::string& text) const;
    [[nodiscard]] std::filesystem::path copy_in(const RunFolder& run_folder) const;

    TemporaryFolder scratch_;
    std::vector<std::string> command_;
    std::filesystem::path folder_;
    OwnInput own_;

    // Without a listing there is no copy. The names are from its root.
    std::optional<FolderListing> listing_;
    std::filesystem::path input_name_;
    std::filesystem::path source_name_;
    std::string source_;
    std::string why_no_copy_;

    // A program that starts while a file is being written holds it open for a moment, and then that cannot be executed.
    mutable std::shared_mutex writing_;
    std::mutex mutex_;
    std::list<RunFolder> run_folders_;
    bool copy_needed_ = false;
    bool read_what_was_handed_ = false;
};

} // namespace searchlight
