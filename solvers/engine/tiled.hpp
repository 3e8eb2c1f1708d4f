// A value for each place, in square tiles that copies share until one of them writes. So a keyframe of a huge map costs
// only what has changed, and a view can tell which tiles to colour again.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "solvers/engine/step.hpp"

namespace searchlight {

inline constexpr Place tile_places = 32; // on a side

template <class T>
class Tiled {
public:
    Tiled() = default;
    // A graph has no columns.
    Tiled(Place count, Place columns, T blank)
        : count_(count), columns_(columns > 0 ? columns : tile_places), blank_(blank) {}
    // Only the thread that writes to a table may copy it. Any may copy one that has not been written since it was made.
    Tiled(const Tiled& other)
        : tiles_(other.tiles_),
          count_(other.count_),
          columns_(other.columns_),
          blank_(other.blank_),
          replaced_(other.replaced_) {
        // NOLINTNEXTLINE(bugprone-copy-constructor-mutates-argument): its tiles are shared from now on
        if (other.owner_ != nobody) other.owner_ = other.replaced_ = 0;
    }
    Tiled(Tiled&&) noexcept = default;
    Tiled& operator=(const Tiled&) = delete;

    [[nodiscard]] Place size() const { return count_; }
    [[nodiscard]] T operator[](Place place) const {
        const Tile* tile = tile_at(tile_of(place));
        return tile != nullptr ? tile->values[within_tile(place)] : blank_;
    }
    // The stamp is above 0, and rises from write to write.
    void set(Place place, T value, std::uint32_t stamp) {
        if (tiles_.empty()) tiles_.resize(std::size_t{across()} * ((count_ - 1) / columns_ / tile_places + 1));
        std::shared_ptr<Tile>& tile = tiles_[tile_of(place)];
        const Place within = within_tile(place);
        if (tile && tile->values[within] == value) return;
        if (!tile || tile->owner != owner_) take(tile);
        tile->values[within] = value;
        tile->stamp = stamp;
    }
    void clear() { tiles_.clear(); }

    // Tiles are numbered in reading order. A stamp is that of the last change, or 0 if there was none.
    [[nodiscard]] std::uint32_t stamp(std::size_t tile) const { return tile_at(tile) ? tile_at(tile)->stamp : 0; }
    // One row of a tile. It is empty if the tile is blank.
    [[nodiscard]] std::span<const T> row(std::size_t tile, Place y) const {
        return tile_at(tile) ? std::span<const T>(tile_at(tile)->values).subspan(y * stride(), stride())
                             : std::span<const T>();
    }

    // What a copy keeps alive, besides one value for each place.
    [[nodiscard]] std::size_t bytes() const {
        return tiles_.size() * sizeof(tiles_[0]) + replaced_ * tile_size() * sizeof(T);
    }
    bool operator==(const Tiled& other) const {
        const auto is_same = [&](Place place) { return (*this)[place] == other[place]; };
        return count_ == other.count_ && std::ranges::all_of(std::views::iota(Place{0}, count_), is_same);
    }

private:
    static constexpr std::uint64_t nobody = 0;

    struct Tile {
        std::uint64_t owner = nobody; // the one table that may write to it
        std::uint32_t stamp = 0;
        std::vector<T> values;
    };

    void take(std::shared_ptr<Tile>& tile) {
        static std::atomic<std::uint64_t> owners;
        if (owner_ == nobody) owner_ = ++owners;
        if (tile) ++replaced_;
        tile = std::make_shared<Tile>(Tile{owner_, 0, tile ? tile->values : std::vector(tile_size(), blank_)});
    }
    [[nodiscard]] const Tile* tile_at(std::size_t tile) const { return tiles_.empty() ? nullptr : tiles_[tile].get(); }
    [[nodiscard]] Place across() const { return (columns_ - 1) / tile_places + 1; }
    [[nodiscard]] Place stride() const { return std::min(columns_, tile_places); }
    [[nodiscard]] std::size_t tile_size() const { return stride() * std::min(count_ / columns_ + 1, tile_places); }
    [[nodiscard]] Place tile_of(Place place) const {
        return place / columns_ / tile_places * across() + place % columns_ / tile_places;
    }
    [[nodiscard]] Place within_tile(Place place) const {
        return place / columns_ % tile_places * stride() + place % columns_ % tile_places;
    }

    std::vector<std::shared_ptr<Tile>> tiles_; // empty while all is blank
    Place count_ = 0;
    Place columns_ = 1;
    T blank_{};
    mutable std::uint64_t owner_ = nobody;
    mutable std::uint64_t replaced_ = 0; // tiles, since it was last copied
};

// A view of a value for each place, which are held in an array or in tiles.
template <class T>
struct ByPlace {
    ByPlace() = default;
    ByPlace(const Tiled<T>& table) : tiled(&table) {}
    template <std::convertible_to<std::span<const T>> Array>
    ByPlace(const Array& values) : array(values) {}

    [[nodiscard]] std::size_t size() const { return tiled != nullptr ? tiled->size() : array.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] T operator[](Place place) const { return tiled != nullptr ? (*tiled)[place] : array[place]; }

    std::span<const T> array;
    const Tiled<T>* tiled = nullptr;
};

} // namespace searchlight
