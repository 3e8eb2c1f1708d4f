// The light of a fast search. Every spark is a cell that the flood has just reached, or a cheat that counts.
#include <bit>
#include <numeric>

#include "app/ui/changed_tiles.hpp"
#include "app/views/common/marks.hpp"
#include "app/views/common/recent_steps.hpp"
#include "app/views/racetrack/picture.hpp"

namespace searchlight::racetrack {

using namespace ui;

namespace {

constexpr Place most_lit_cells = 300'000; // a frame has no time to look through more

// The share of the phase so far that lies within the trail.
double trail_share(const Frame& frame, const SearchState& scan) {
    const auto& lengths = frame.index->phase_lengths;
    const std::int64_t before =
        std::reduce(lengths.begin(), lengths.begin() + std::min<std::ptrdiff_t>(scan.phase, std::ssize(lengths)));
    return trail_steps(frame) / static_cast<double>(std::max<std::int64_t>(frame.position() - before, 1));
}

std::vector<Spark> flood_trail(const Frame& frame, const MapBoard& board, const SearchState& scan) {
    constexpr double most = 600; // sparks; the trail is shorter where it would have more
    const Distances& distances = scan.phase == phase::from_end ? board.measured.to_end : board.measured.from_start;
    const int front = distances[scan.flood.current.place];
    const double width = std::max<double>(scan.flood.queue.size(), 1);
    const auto length =
        static_cast<float>(std::clamp(front * trail_share(frame, scan), 1.0, std::max(most / width, 2.0)));
    const float radius = std::clamp(board.scale * 1.1F, px(8), px(30));
    std::vector<Spark> sparks;
    for (Place place = 0; place < board.grid.count(); ++place) {
        const auto behind = static_cast<float>(front - distances[place]);
        if (behind >= 0 && behind < length)
            sparks.push_back({board.centre(place), board.centre(place), radius, glow_colour(), behind / length});
    }
    std::ranges::stable_sort(sparks, std::greater(), &Spark::age);
    return sparks;
}

// A bolt bends, by amounts that its two ends decide, so that it holds still while it fades.
void add_bolt(const MapBoard& board, const Cheat& cheat, float age, std::vector<Spark>& sparks) {
    const Vec start = board.centre(cheat.from);
    const Vec along = board.centre(cheat.to) - start;
    const int pieces = std::clamp(cheat.length() / 5, 1, 4);
    std::uint64_t noise = hash_in(board.grid.place(cheat.from), board.grid.place(cheat.to));
    Vec from = start;
    for (int piece = 1; piece <= pieces; ++piece) {
        noise = hash_in(noise, piece);
        const float bend = piece == pieces ? 0 : (static_cast<float>(noise % 100) - 50) / 400;
        const Vec to =
            start + along * (static_cast<float>(piece) / static_cast<float>(pieces)) + Vec{-along.y, along.x} * bend;
        sparks.push_back({std::exchange(from, to), to, px(cheat.length() > 4 ? 5 : 12), theme().found, age});
    }
}

std::vector<Spark> lightning(const Frame& frame, const MapBoard& board, const SearchState& scan) {
    constexpr int most_branches = 6;
    constexpr int most_tries = 24;
    const Rules rules = Rules::of(frame.task);
    const Place now = board.grid.place(scan.from);
    const double length = std::max(1.0, now * trail_share(frame, scan));
    // Long cheats are many, so only some starts get bolts.
    const bool tries_all = rules.length <= 2;
    const auto one_in = std::bit_ceil(static_cast<std::uint64_t>(length / (tries_all      ? 4000
                                                                           : frame.poster ? 200
                                                                                          : 110)) +
                                      1);
    const int side = 2 * std::min(rules.length, 60) + 1;
    std::vector<Spark> sparks;
    for (auto place = static_cast<Place>(std::max(0.0, now - length)); place < now; ++place) {
        const Cell from = board.grid.cell(place);
        std::uint64_t noise = hash_in(place, place * std::uint64_t{7919});
        if (noise % one_in != 0 || !board.measured.in_play(from)) continue;
        for (int tried = 0, branches = 0;
             tried < side * side && (tries_all || tried < most_tries) && branches < most_branches; ++tried) {
            noise = hash_in(noise, tried);
            const int offset = tries_all ? tried : static_cast<int>(noise % static_cast<std::uint64_t>(side * side));
            const Cell to = from + Cell(offset % side - side / 2, offset / side - side / 2);
            if (!board.measured.counts(from, to, rules)) continue;
            add_bolt(board, board.measured.cheat(from, to), static_cast<float>((now - place) / length), sparks);
            ++branches;
        }
    }
    return sparks;
}

} // namespace

void draw_light(const Frame& frame, const MapBoard& board, const SearchState& scan) {
    if (trail_steps(frame) == 0 || board.grid.count() > most_lit_cells) return;
    const Stage stage = stage_of(frame, board.measured);
    if (stage == Stage::flood && !scan.inside) board.canvas.glow(flood_trail(frame, board, scan));
    if (stage == Stage::sweep && !scan.opens_walls && !frame.spoilers.hidden())
        board.canvas.glow(lightning(frame, board, scan));
}

} // namespace searchlight::racetrack
