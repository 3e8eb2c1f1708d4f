// A search's steps as JSON Lines, or in the format of the Posthoc trace viewer. docs/export.md has the fields.
#pragma once

#include <filesystem>
#include <functional>
#include <limits>

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

enum class TraceFormat { jsonl, posthoc };

// The format is Posthoc's for a name that ends in .trace.json, as that viewer asks.
TraceFormat trace_format(const std::filesystem::path& path);

struct TraceJob {
    Question question;
    std::string algorithm; // empty for the default
    TraceFormat format = TraceFormat::jsonl;
    std::int64_t from = 1;
    std::int64_t limit = std::numeric_limits<std::int64_t>::max(); // on the steps written
    Limits limits;
    std::function<void(std::int64_t step)> progress; // optional; called every few hundred steps
    std::shared_ptr<const Search> search;            // if set, in place of the algorithm
};

struct TraceEnd {
    std::int64_t written = 0;
    std::int64_t position = 0; // the last step taken
    Stop stop = Stop::none;
};

// Hands the text to `write` in pieces, and ends early if that gives false. At a limit the text is still well-formed.
TraceEnd write_trace(const TraceJob& job, const std::function<bool(std::string_view)>& write);

// Writes the trace into a file. If it fails or is cancelled, there is no partial file and an old one stays.
Result<TraceEnd> save_trace(const TraceJob& job, const std::filesystem::path& path);

} // namespace searchlight
