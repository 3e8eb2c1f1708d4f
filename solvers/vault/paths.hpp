// The vault as a space. A state is a whole path, since a room has other doors on every visit, so the space is a tree.
#pragma once

#include <deque>
#include <mutex>

#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

class Paths final : public space::Space {
public:
    using Vertex = space::Vertex;

    Paths(const InputPtr& input, const Task& task);

    [[nodiscard]] Vertex start() const override { return 0; }
    void moves(const Vertex& from, std::vector<space::Move>& moves) const override;
    [[nodiscard]] bool is_goal(const Vertex& path) const override { return place(path) == maze.grid.vault(); }
    [[nodiscard]] space::Cost estimate(const Vertex& path) const override {
        return maze.grid.distance_to_vault(place(path));
    }
    [[nodiscard]] std::weak_ordering break_tie(Vertex a, Vertex b) const override;

    [[nodiscard]] std::string name(const Vertex& path) const override { return abridged(letters(path)); }
    [[nodiscard]] std::string remark(Vertex path) const override { return describe_doors(maze, digest(path)); }
    [[nodiscard]] std::string label(Place from, Place to) const override {
        return {letter(maze.grid.door_between(from, to))};
    }
    [[nodiscard]] Places places() const override;
    [[nodiscard]] Place place(const Vertex& path) const override { return row(path).room; }
    [[nodiscard]] space::Way way_to(Vertex path) const override { return way_along(letters(path)); }
    [[nodiscard]] std::size_t table_bytes() const override;

    [[nodiscard]] Best best(const Limits& limits) const override;
    [[nodiscard]] Solution solution(std::optional<space::Way> way) const override;

    [[nodiscard]] Digest digest(Vertex path) const;

    const Maze maze;

private:
    // A path is spelled by its last few doors, at two bits each, and by the path before those.
    struct Row {
        static constexpr std::uint32_t doors_in_tail = 16;

        std::uint32_t length = 0;
        std::uint32_t tail = 0;
        Vertex stem = 0;
        Vertex first_child = space::no_vertex; // none until the path has been hashed
        std::uint8_t room = Rooms::start;
        std::array<DoorState, 4> doors{};
    };

    [[nodiscard]] Row row(Vertex path) const;
    [[nodiscard]] Row hashed(Vertex path) const;
    [[nodiscard]] std::string letters(Vertex path) const;
    [[nodiscard]] space::Way way_along(const std::string& path) const;

    int part_;
    // All the runs of a search share the table, so each path is hashed once, and a keyframe holds only numbers.
    mutable std::mutex mutex_;
    mutable std::deque<Row> rows_{Row()};
};

} // namespace searchlight::vault
