// The steppable searches of any Space. algorithms.cpp runs them, listing.cpp has their pseudocode, and showing.cpp
// their sentences and marks.
#pragma once

#include <deque>

#include "solvers/engine/search.hpp"
#include "solvers/space/progress.hpp"

namespace searchlight::space {

enum class Algorithm { dijkstra, a_star, bfs, dfs, greedy };

// A step's `value` is the cost of its state. The `extra` of one that queues, enters or arrives at a state is that
// state.
enum class Kind : std::uint8_t {
    start,
    level,    // bfs: the queue now holds exactly the states of one depth
    take,     // from the queue
    queue,    // a move leads to a state that is worth trying
    enter,    // dfs: by a state's first move
    branch,   // dfs: by a later one, which begins a new route
    too_long, // dfs: the move cannot lead to a better arrival
    wall,     // the move is refused; `extra` is its index in Words::letters
    arrive,   // an arrival that improves on nothing
    best,     // an arrival that is the best so far
    dead_end, // closes a node without children
    done,     // closes a node with children
    finish,
    seen,     // the move leads to a state that is known, at the cost in `extra`
    outdated, // a state leaves the queue after a cheaper way to it was found
    back,     // a state lies on a cheapest way
};

constexpr Kind kind_of(const Step& step) { return static_cast<Kind>(step.kind); }

class SpaceSearch final : public SearchOf<Progress> {
public:
    SpaceSearch(SpacePtr space, Algorithm algorithm);

    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] std::size_t shared_bytes() const override { return space_.table_bytes(); }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;
    [[nodiscard]] std::string node_name(const TreeNode& node) const override;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const override;
    // The best way so far, once it gives the wanted answer.
    [[nodiscard]] std::optional<Way> best_way(const Progress& now) const;

private:
    [[nodiscard]] Progress initial() const override;
    [[nodiscard]] Steps run(Progress& now) const override;
    [[nodiscard]] Sentence describe(const Progress& now, const Step& step) const override;
    [[nodiscard]] Inspection show(const Progress& now) const override;
    [[nodiscard]] Marks mark(const Progress& now, const Step* step) const override;
    [[nodiscard]] Solution result(const Progress& now) const override { return space_.solution(best_way(now)); }

    [[nodiscard]] Steps breadth_first(Progress& now) const;
    [[nodiscard]] Steps best_first(Progress& now) const;
    [[nodiscard]] Steps depth_first(Progress& now) const;
    [[nodiscard]] Steps expand(Progress& now, std::vector<Move>& moves) const;
    [[nodiscard]] Steps walk_back(Progress& now) const;

    // Each of these makes one step, with its changes to the search.
    Step begin(Progress& now) const;
    Step begin_level(Progress& now) const;
    Step try_move(Progress& now, const Move& move, Kind kind) const;
    Step arrive(Progress& now, const Move& move) const;
    Step close(Progress& now, std::int64_t children) const;
    // Opens a node for the state after the move, and notes the way to it.
    Step open(Progress& now, const Move& move, Kind kind) const;
    // A step about the state in hand, and one about the state after a move.
    [[nodiscard]] Step note(const Progress& now, Kind kind, std::int64_t extra = 0) const;
    [[nodiscard]] Step note(const Progress& now, const Move& move, Kind kind, std::int64_t extra) const;
    void keep_waiting(Progress& now, const Step& opening) const;
    void take_in_hand(Progress& now, const Entry& entry) const;

    // Whether the best arrival makes it needless to go on from a state.
    [[nodiscard]] bool settled(const Progress& now, const Entry& from) const;
    [[nodiscard]] bool goes_after(const Entry& a, const Entry& b) const;
    [[nodiscard]] bool adds_cost() const {
        return algorithm_ == Algorithm::dijkstra || algorithm_ == Algorithm::a_star;
    }
    [[nodiscard]] bool is_guided() const { return algorithm_ == Algorithm::a_star || algorithm_ == Algorithm::greedy; }
    [[nodiscard]] bool has_heap() const { return adds_cost() || is_guided(); }
    [[nodiscard]] bool walks_back() const { return space_.wanted == Wanted::places_on_cheapest_ways; }
    [[nodiscard]] Cost priority(const Entry& entry) const { return (adds_cost() ? entry.cost : 0) + entry.estimate; }
    [[nodiscard]] const std::optional<Entry>& best(const Progress& now) const {
        return space_.aim() == Aim::least ? now.cheapest : now.dearest;
    }

    [[nodiscard]] std::vector<Vertex> states_to(const Progress& now, Vertex state) const;
    [[nodiscard]] std::vector<Place> places_to(const Progress& now, Vertex state) const;
    [[nodiscard]] std::vector<Entry> first_in_heap(const Progress& now) const;
    [[nodiscard]] Ranking ranking(const Progress& now, const Step* step) const;
    [[nodiscard]] Sentence name(Vertex state) const;
    [[nodiscard]] Sentence price(Cost cost) const;
    [[nodiscard]] Sentence score(Vertex state, Cost cost) const;
    [[nodiscard]] std::string where(Vertex state, Place place) const;
    [[nodiscard]] std::string describe_result(const Progress& now) const;

    void list_kinds();
    void list_phases();
    void list_code();
    void list_choices();
    // The SearchInfo has only views of its texts, so those that are put together are kept here.
    template <class... Args>
    std::string_view keep(fmt::format_string<Args...> format, Args&&... args) {
        return texts_.emplace_back(fmt::format(format, std::forward<Args>(args)...));
    }

    SpacePtr owned_space_;
    const Space& space_ = *owned_space_;
    const Words& words_ = space_.words;
    Algorithm algorithm_;
    Places places_ = space_.places();
    std::deque<std::string> texts_;
    std::string_view visits_label_ = keep("Visits per {}", words_.place);
    SearchInfo info_;
};

// The mark of a way that is the best: the cheapest, or with `Aim::most` the dearest, which has a colour of its own.
PathMark best_mark(std::span<const Place> places, Aim aim, std::string_view label);

} // namespace searchlight::space
