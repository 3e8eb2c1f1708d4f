// Tracks join the cells whose coordinates are both odd, here called posts. A corridor starts as a short route
// from S to E, and grows by detours through two free posts until none fits. A maze is a random depth-first tree,
// and loops are holes knocked in a maze.
#include "solvers/racetrack/generator.hpp"

#include <algorithm>

#include "solvers/kit/random.hpp"

namespace searchlight::racetrack {
namespace {

class Builder {
public:
    explicit Builder(const GeneratorOptions& options) : random_(options.seed), posts_((options.size - 1) / 2) {
        map_.width = map_.height = options.size;
        map_.track.resize(static_cast<std::size_t>(options.size) * options.size);
        map_.start = random_post();
        // Far enough apart that no short cheat skips the whole race.
        do {
            map_.end = random_post();
        } while (manhattan(map_.start, map_.end) < std::max(2, posts_ * 2 / 3));
        set(map_.start, true);
    }

    void corridor() {
        std::vector<Link> links;
        for (Cell at = map_.start; at != map_.end; at = links.back().to()) {
            const Cell left = map_.end - at;
            const bool across = random_.below(manhattan(at, map_.end)) < std::abs(left.x);
            links.push_back({at, across ? Cell(left.x > 0 ? 1 : -1, 0) : Cell(0, left.y > 0 ? 1 : -1)});
            dig(links.back());
        }
        while (!links.empty()) {
            // Recent links make the track wind; the others keep one stretch from taking the whole map.
            const std::size_t choices = random_.chance(85) ? std::min<std::size_t>(links.size(), 3) : links.size();
            std::swap(links[links.size() - 1 - random_.below(choices)], links.back());
            const Link link = links.back();
            links.pop_back();
            detour(link, links);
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
            dig({at, *move});
            stack.push_back(at + *move + *move);
        }
    }

    void knock_holes() {
        for (int holes = posts_ * posts_ / 16 + 2; holes > 0; --holes) {
            const Cell from = random_post();
            const Link link{from, directions[random_.below(directions.size())]};
            if (is_inside(link.to())) dig(link);
        }
    }

    Map take() { return std::move(map_); }

private:
    // From a post to the next one.
    struct Link {
        Cell from;
        Cell move;
        [[nodiscard]] Cell to() const { return from + move + move; }
    };

    Cell random_post() {
        const int x = random_.below(posts_);
        const int y = random_.below(posts_);
        return {2 * x + 1, 2 * y + 1};
    }
    [[nodiscard]] bool is_inside(Cell post) const {
        return post.x > 0 && post.y > 0 && post.x < 2 * posts_ && post.y < 2 * posts_;
    }
    [[nodiscard]] bool is_free(Cell post) const { return is_inside(post) && map_.is_wall(post); }
    void set(Cell cell, bool track) { map_.track[map_.place(cell)] = track ? 1 : 0; }
    void dig(const Link& link) {
        set(link.from + link.move, true);
        set(link.to(), true);
    }

    void detour(const Link& link, std::vector<Link>& links) {
        Cell side(link.move.y, link.move.x);
        if (random_.chance(50)) side = Cell() - side;
        for (const Cell way : {side, Cell() - side}) {
            const Link out{link.from, way};
            const Link along{out.to(), link.move};
            if (!is_free(out.to()) || !is_free(along.to())) continue;
            set(link.from + link.move, false);
            for (const Link& part : {out, along, Link{along.to(), Cell() - way}}) {
                dig(part);
                links.push_back(part);
            }
            return;
        }
    }

    Random random_;
    int posts_; // along a side
    Map map_;
};

} // namespace

Map generate(const GeneratorOptions& options) {
    Builder builder(options);
    if (options.style == "maze" || options.style == "loops") {
        builder.maze();
        if (options.style == "loops") builder.knock_holes();
    } else {
        builder.corridor();
    }
    return builder.take();
}

} // namespace searchlight::racetrack
