// With no reference to judge it by, a search can still contradict itself.
#pragma once

#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

// The first of each kind in any of the log's searches, the gravest first. The log has a state graph, and has ended.
std::vector<Contradiction> find_contradictions(const CheckedLog& log, const Limits& limits);

// One search of a log, for the functions that look for each kind.
class SearchReview {
public:
    SearchReview(const CheckedLog& its_log, std::size_t number);

    [[nodiscard]] std::optional<Contradiction> cheaper_way(const Limits& limits) const;
    [[nodiscard]] std::optional<Contradiction> dropped_state(const Limits& limits) const;
    std::optional<Contradiction> out_of_order;
    std::optional<Contradiction> repeated;

private:
    // What has been done with one state. Rounding a cost can hide a difference, but cannot make one.
    struct Tally {
        float taken_at = NAN;    // the least cost
        float expanded_at = NAN; // the greatest cost
        std::uint32_t expansions = 0;
        std::uint32_t event = 0; // one more than that of its last expansion
    };

    void follow(std::uint32_t event);
    void expand(std::uint32_t state, double cost, std::uint32_t event);
    void look_for_repeats();
    [[nodiscard]] bool is_recursion() const;
    [[nodiscard]] bool costs_rise() const;

    // States count from 0 within the search. In a log of bare cells they are numbered here.
    std::uint32_t state_at(std::uint32_t event);
    [[nodiscard]] std::uint32_t state_of(Node node) const { return graph_.arrivals[node].state - search_.first_state; }
    [[nodiscard]] double cost_at(std::uint32_t event) const;
    [[nodiscard]] double cost_of(Node node) const;
    [[nodiscard]] Act act_at(std::uint32_t event) const { return log_.kinds[log_.events[event].kind].act; }
    [[nodiscard]] std::string name_of(Node node) const { return state_name(graph_.state_of(node).text); }
    [[nodiscard]] std::string name_at(std::uint32_t event) const;
    // Adds a way to both the graph's picture and the map's.
    void draw(Contradiction& found, std::vector<Node> way, Role role, std::string label) const;
    static void point_at(Contradiction& found, Place place, Role role, std::string note);

    const CheckedLog& log_;
    const StateGraph& graph_;
    StateGraph::Extent search_;
    bool has_moves_ = false;
    bool is_recursion_ = false;
    bool costs_rise_ = false;
    bool expands_dearer_again_ = false; // so its states lack something that tells them apart, such as the time
    bool takes_in_order_ = true;

    Tiled<std::uint32_t> cell_numbers_;
    std::vector<Tally> tallies_;
    std::vector<bool> has_child_; // by arrival
    double first_cost_ = NAN;
    double dearest_taken_ = NAN;
    std::uint32_t since_ = 0; // without parents, the event at which the costs last began again
    std::int64_t expansions_ = 0;
    std::int64_t expanded_states_ = 0;
    std::int64_t runs_ = 1; // in each of which no state is expanded twice
    std::uint32_t run_start_ = 0;
};

} // namespace searchlight::events
