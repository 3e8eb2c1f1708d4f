// Runs the user's program on any input, in whichever way it takes one, and apart from the user's files.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <shared_mutex>

#include "app/io/folder_copy.hpp"
#include "app/io/folders.hpp"
#include "app/io/private_view.hpp"
#include "app/io/process.hpp"
#include "app/tester/input_files.hpp"
#include "app/tester/python_tools.hpp"

namespace searchlight {

struct ProgramRun {
    enum class End { exited, over_time, flooded, over_memory };
    static constexpr std::size_t most_printed = 64 << 20; // bytes; past this it is stopped

    End end = End::exited;
    int status = 0; // as in a shell
    double seconds = 0;
    std::string output;
    std::string errors;
    std::vector<std::string> tool_results;
    bool cut = false;
    bool fresh = true;             // it found nothing that an earlier run had written
    std::optional<double> read_at; // of a watched run: the second at which it first read its input

    [[nodiscard]] bool succeeded() const { return end == End::exited && status == 0; }
};

class Runner {
public:
    // A program that runs apart gets a private view, or else a copy. It may run in place only on the user's own input.
    enum class Where { apart, in_place };

    // Refuses what can be seen not to work. All runs together may hold `memory` bytes; 0 is half of the machine's.
    static Result<std::unique_ptr<Runner>> create(const Program& program, const OwnInput& own,
                                                  Where where = Where::apart, std::size_t memory = 0);

    struct RunRequest {
        std::string text;
        // This is asked every few milliseconds, and is given the run so far.
        std::function<bool(const ProgramRun&)> must_stop;
        bool watched = false;
        // Lets the program find what earlier runs with this flag have written, so that a build is not done again.
        bool keeps_build = false;
        // Python orders a set of texts by chance. With this, the order follows from the input, so a failure shows
        // again.
        bool repeatable = true;
        std::optional<PythonTool> tool;
        // Receives the output as it comes. Without it, the output is captured, and events are left out of that.
        std::function<void(int, std::string_view)> on_output;
        std::function<void(std::string_view)> on_tool_events;
    };
    // Any number of threads may call it at once.
    Result<ProgramRun> run(const RunRequest& request, const std::stop_token& cancel);

    // Chooses which sources are patched, and gives whether that changes anything. No run may be going on.
    bool patch(Patched which);
    [[nodiscard]] Patched patched() const { return program_.patched; }
    // A program whose input is in its command has no file to read.
    [[nodiscard]] bool is_input_in_command() const;
    [[nodiscard]] bool is_input_in_source() const;
    // Runs in copies can disturb each other, by writing to an absolute path outside them.
    [[nodiscard]] bool uses_copies() const { return copy_.has_value(); }
    [[nodiscard]] int most_at_once() const;
    // What to change if the program does not read what it is given.
    [[nodiscard]] std::string advice(const ProgramRun& run) const;

private:
    // What one run at a time has to itself.
    struct Slot {
        std::filesystem::path folder;
        bool busy = false;
        bool has_build = false;
        std::size_t memory = 0;

        [[nodiscard]] std::filesystem::path tool_folder() const { return folder / "tool"; }
    };
    using Replacements = std::vector<PrivateView::Replacement>;

    Runner() = default;
    Result<ProgramRun> run_in(Slot& slot, const RunRequest& request, const std::stop_token& cancel);
    // Writes the input in each form that the program may read. The first file is the one that `{}` names.
    Result<Replacements> write_inputs(const Slot& slot, const std::string& text) const;
    // Changes the words and the isolation so that the program starts in the view or the copy. Gives the files that hold
    // its input.
    Result<std::vector<std::filesystem::path>> set_apart(const Slot& slot, const RunRequest& request,
                                                         const Replacements& inputs, std::vector<std::string>& words,
                                                         Isolation& isolation, const std::stop_token& cancel);
    bool is_over_memory(Slot& slot, std::size_t held);

    Program program_;
    OwnInput own_;
    std::vector<ReplacedFile> input_files_;
    std::size_t most_memory_ = 0;
    std::optional<TemporaryFolder> scratch_;
    std::optional<TemporaryFolder> kept_builds_; // of the view
    std::optional<PrivateView> view_;
    std::optional<CopyPlan> copy_;

    // A program that starts while we write a file inherits it for a moment, and an open file cannot be executed. So no
    // program starts while files are being written.
    std::shared_mutex writing_;
    std::mutex mutex_;
    std::list<Slot> slots_;
};

} // namespace searchlight
