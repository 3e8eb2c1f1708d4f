// events_bench [SIDE|states]: measures reading, checking and seeking in a log of ten million events.
// docs/performance.md gives the method.
#include <fmt/format.h>

#include "solvers/engine/timeline.hpp"
#include "solvers/events/reader.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/toy_searches.hpp"

namespace searchlight::test {
namespace {

constexpr std::int64_t event_count = 10'000'000;

// The track from S to E, as a flood prints it.
std::string one_flood(const InputPtr& input) {
    const auto measured = racetrack::MeasuredMap::measure(racetrack::as_map(input));
    std::string text;
    for (const Cell cell : measured->route_to(measured->map->end))
        text += fmt::format("@visit ({}, {}) from_start={}\n", cell.x, cell.y, measured->before(cell));
    return text;
}

void measure(std::string_view name, const Question& question, const std::string& flood) {
    const std::int64_t flood_events = std::ranges::count(flood, '\n');
    const long megabytes_before = peak_megabytes();

    events::LiveLog log;
    std::shared_ptr<const events::LogSearch> search;
    IndexPtr index;
    const double reading = milliseconds(CLOCK_MONOTONIC, [&] {
        for (std::int64_t written = 0; written < event_count; written += flood_events) log.append(flood);
        log.end({});
        events::follow(log, question, {}, {}, {}, [&](auto longer, IndexPtr its_index) {
            search = std::move(longer);
            index = std::move(its_index);
        });
    });

    Timeline timeline(search, index);
    Random random(1);
    Samples seeks(1000);
    for (double& seek : seeks) {
        timeline.seek(random.below(static_cast<int>(index->total)));
        seek = milliseconds(CLOCK_MONOTONIC, [&] {
            timeline.work();
            std::ignore = timeline.run().sentence();
            std::ignore = timeline.run().marks();
        });
    }
    const auto events = static_cast<double>(search->log().events.size());
    fmt::print("{}: {:.0f} events, {}\n", name, events, search->log().verdict());
    fmt::print("  read, checked and indexed: {:.2f} million a second\n", events / reading / 1e3);
    fmt::print("  peak memory: {:.1f} bytes an event\n",
               static_cast<double>((peak_megabytes() - megabytes_before) << 20) / events);
    fmt::print("  seek: median {:.2f} ms, 99th percentile {:.2f} ms\n", percentile(seeks, 50), percentile(seeks, 99));
}

void measure_cells(int side) {
    const Puzzle& puzzle = racetrack::puzzle();
    const InputPtr input = parsed(puzzle, puzzle.generate({.size = side, .style = "corridor"}));
    measure(fmt::format("{0}x{0}", side), {&puzzle, input, puzzle.task(1)}, one_flood(input));
}

void measure_states() {
    Random random(1);
    const CartSearch search{.grid = digit_grid(random, 500, 500), .stops_at_goal = false, .most_taken = INT_MAX};
    measure("states", question_beside(search.grid), search.log());
}

} // namespace
} // namespace searchlight::test

int main(int argc, char** argv) try {
    const auto side = searchlight::parse_number(argc > 1 ? argv[1] : "141");
    side ? searchlight::test::measure_cells(static_cast<int>(*side)) : searchlight::test::measure_states();
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
