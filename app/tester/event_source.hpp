// Where a log comes from: a file, a pipe, or the user's program as it runs. Each function blocks, and ends the log.
#pragma once

#include "app/tester/input_files.hpp"
#include "solvers/engine/limits.hpp"
#include "solvers/events/live_log.hpp"

namespace searchlight {

// "-" is standard input. Gives the refusal of a file that cannot be read. `also` is shown the bytes as they come.
Result<void> read_log(const std::filesystem::path& path, events::LiveLog& log, const Limits& limits,
                      const std::function<void(std::string_view)>& also = {});

struct LoggedRun {
    Program program;
    OwnInput own;
    // The input to run the program on, apart from the user's files. Without one, it runs in place on the user's own.
    std::optional<std::string> text;
};

// Gives the refusal of a program that cannot be started.
Result<void> run_into_log(const LoggedRun& run, events::LiveLog& log, const Limits& limits);

} // namespace searchlight
