// Tracks join the cells whose coordinates are both odd, here called junctions. A corridor starts as a short route
// from S to E, and grows by detours through two free junctions until none fits. A maze is a random depth-first tree,
// and loops are walls removed from a maze.
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <algorithm>

#include "solvers/kit/random.hpp"

namespace searchlight::racetrack {
namespace {

class TrackBuilder {
public:
    explicit TrackBuilder(const GeneratorOptions& options) : random_(options.seed), junctions_((options.size - 1) / 2) {
        map_.width = map_.height = options.size;
        map_.track.resize(static_cast<std::size_t>(options.size) * options.size);
        map_.start = random_junction();
        // Far enough apart that no short cheat skips the whole race.
        do {
            map_.end = random_junction();
        } while (manhattan(map_.start, map_.end) < std::max(2, junctions_ * 2 / 3));
        set(map_.start, true);
    }

    void corridor() {
        std::vector<Segment> segments;
        for (Cell at = map_.start; at != map_.end; at = segments.back().to()) {
            const Cell left = map_.end - at;
            const bool across = random_.below(manhattan(at, map_.end)) < std::abs(left.x);
            segments.push_back({at, across ? Cell(left.x > 0 ? 1 : -1, 0) : Cell(0, left.y > 0 ? 1 : -1)});
            add_track(segments.back());
        }
        while (!segments.empty()) {
            // Recent segments make the track wind; the others keep one stretch from taking the whole map.
            const std::size_t choices =
                random_.chance(85) ? std::min<std::size_t>(segments.size(), 3) : segments.size();
            std::swap(segments[segments.size() - 1 - random_.below(choices)], segments.back());
            const Segment segment = segments.back();
            segments.pop_back();
            detour(segment, segments);
        }
    }

    void maze() {
        std::vector<Cell> stack{map_.start};
        while (!stack.empty()) {
            auto order = directions;
            random_.shuffle(order);
            const Cell at = stack.back();
            const auto move = std::ranges::find_if(order, [&](Cell way) { return is_free(at + way + way); });
            if (move == order.end()) {
                stack.pop_back();
                continue;
            }
            add_track({at, *move});
            stack.push_back(at + *move + *move);
        }
    }

    void add_loops() {
        for (int holes = junctions_ * junctions_ / 16 + 2; holes > 0; --holes) {
            const Cell from = random_junction();
            const Segment segment{from, directions[random_.below(directions.size())]};
            if (is_inside(segment.to())) add_track(segment);
        }
    }

    Map take() { return std::move(map_); }

private:
    // From a junction to the next one.
    struct Segment {
        Cell from;
        Cell move;
        [[nodiscard]] Cell to() const { return from + move + move; }
    };

    Cell random_junction() {
        const int x = random_.below(junctions_);
        const int y = random_.below(junctions_);
        return {2 * x + 1, 2 * y + 1};
    }
    [[nodiscard]] bool is_inside(Cell junction) const {
        return junction.x > 0 && junction.y > 0 && junction.x < 2 * junctions_ && junction.y < 2 * junctions_;
    }
    [[nodiscard]] bool is_free(Cell junction) const { return is_inside(junction) && map_.is_wall(junction); }
    void set(Cell cell, bool track) { map_.track[map_.place(cell)] = track ? 1 : 0; }
    void add_track(const Segment& segment) {
        set(segment.from + segment.move, true);
        set(segment.to(), true);
    }

    void detour(const Segment& segment, std::vector<Segment>& segments) {
        Cell side(segment.move.y, segment.move.x);
        if (random_.chance(50)) side = Cell() - side;
        for (const Cell way : {side, Cell() - side}) {
            const Segment out{segment.from, way};
            const Segment along{out.to(), segment.move};
            if (!is_free(out.to()) || !is_free(along.to())) continue;
            set(segment.from + segment.move, false);
            for (const Segment& part : {out, along, Segment{along.to(), Cell() - way}}) {
                add_track(part);
                segments.push_back(part);
            }
            return;
        }
    }

    Random random_;
    int junctions_; // along a side
    Map map_;
};

} // namespace

// A walled square map.
std::string generate(const GeneratorOptions& options) {
    TrackBuilder builder(options);
    if (options.style == "maze" || options.style == "loops") {
        builder.maze();
        if (options.style == "loops") builder.add_loops();
    } else {
        builder.corridor();
    }
    return builder.take().text();
}

} // namespace searchlight::racetrack
