// Numbers the states of any space as they are met. All the runs of a search share the table, so a keyframe copies none.
#pragma once

#include <map>
#include <mutex>
#include <stdexcept>

#include "solvers/space/space.hpp"

namespace searchlight::space {

template <class T>
class Numbered final : public Space {
public:
    explicit Numbered(std::unique_ptr<const SpaceOf<T>> space) : space_(std::move(space)) {
        static_cast<Traits&>(*this) = *space_;
        if (is_tree || (wanted != Wanted::least_cost && wanted != Wanted::cheapest_way))
            throw std::logic_error("a space that is a tree, or wants more than a cheapest way, must derive from Space");
    }

    [[nodiscard]] Vertex start() const override { return number(space_->start()); }
    void moves(const Vertex& from, std::vector<Move>& moves) const override {
        std::vector<MoveTo<T>> own;
        space_->moves(value(from), own);
        for (const MoveTo<T>& move : own) moves.push_back({number(move.to), move.name, move.cost});
    }
    [[nodiscard]] bool is_goal(const Vertex& state) const override { return space_->is_goal(value(state)); }
    [[nodiscard]] Cost estimate(const Vertex& state) const override { return space_->estimate(value(state)); }
    [[nodiscard]] std::string name(const Vertex& state) const override { return space_->name(value(state)); }
    [[nodiscard]] Places places() const override { return space_->places(); }
    [[nodiscard]] Place place(const Vertex& state) const override { return space_->place(value(state)); }
    [[nodiscard]] std::string tiles(const Vertex& state) const override { return space_->tiles(value(state)); }

    [[nodiscard]] std::size_t table_bytes() const override {
        constexpr std::size_t beside_a_value = 64; // the map's links, the number and the allocator's header
        const std::scoped_lock lock(mutex_);
        return values_.size() * (sizeof(T) + beside_a_value + held_bytes_);
    }

private:
    Vertex number(const T& state) const {
        const std::scoped_lock lock(mutex_);
        const auto [entry, is_new] = numbers_.try_emplace(state, values_.size());
        if (is_new) values_.push_back(&entry->first);
        if constexpr (requires { state.capacity(); })
            held_bytes_ = std::max(held_bytes_, state.capacity() * sizeof(state[0]));
        return entry->second;
    }
    // A map's keys never move, so the value can be read without the lock.
    const T& value(Vertex state) const {
        const std::scoped_lock lock(mutex_);
        return *values_[state];
    }

    std::unique_ptr<const SpaceOf<T>> space_;
    mutable std::mutex mutex_;
    mutable std::map<T, Vertex> numbers_;
    mutable std::vector<const T*> values_;
    mutable std::size_t held_bytes_ = 0; // the most that one state, as a string or a vector, holds outside itself
};

} // namespace searchlight::space
