// Follows a log's events to build its state graph, and finds where each of its searches begins.
#pragma once

#include <unordered_map>

#include "solvers/engine/index.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

class GraphBuilder {
public:
    struct Added {
        Node node = no_node;
        bool begins_search = false;
    };

    // The claims are null in a log of bare cells, of which only the searches are kept. They must outlive this.
    explicit GraphBuilder(const StateClaims* claims) : claims_(claims) {}

    // `step` has the event's kind, place and best.
    Added add(const ReadEvent& event, const Step& step, const CheckedLog::Kind& kind);
    void note_number(std::int32_t number) { graph_.last_search.highest = std::max(graph_.last_search.highest, number); }

    [[nodiscard]] const StateGraph& graph() const { return graph_; }
    SearchTree tree() { return graph_.has_parents ? tree_.snapshot() : SearchTree(); }

private:
    // An event, as far as it matters here.
    struct Deed {
        Act act = Act::other;
        std::string_view state;
        std::uint64_t key = 0;
        std::string_view parent; // empty if it names none
        std::uint64_t parent_key = 0;
        double cost = NAN;
    };
    struct Progress {
        Node waiting = no_node; // the latest of its arrivals that are in the queue
        Node taken = no_node;
        Node latest = no_node;
    };
    // What is known of the search in hand.
    struct Search {
        std::unordered_map<std::uint64_t, StateNumber> numbers;
        std::unordered_map<std::string, Node> ids;
        std::vector<Progress> states;
        std::vector<Node> next_waiting; // by arrival
        std::uint64_t key_in_hand = 0;
        Node in_hand = no_node;
        bool queues = false;
        bool visits = false;
        bool queues_name_parents = false;
        bool visits_name_parents = false;
        bool has_left_start = false; // it has taken a state that has a parent
        bool has_found = false;
    };

    [[nodiscard]] Deed deed_of(const ReadEvent& event, Act act) const;
    [[nodiscard]] bool begins_search(const Deed& deed) const;
    [[nodiscard]] bool cannot_come_next(std::uint64_t key, double cost, bool is_child_cost) const;
    void begin_search();

    Node node_for(const Deed& deed, Node parent, const Step& step);
    Node parent_of(const Deed& deed);
    StateNumber number_of(std::string_view text, std::uint64_t key, std::optional<Place> place);
    Node arrive(Arrival arrival, Step step);
    // The cheapest waiting arrival that fits, which `take` removes. With none, it gives no_node.
    Node find_waiting(StateNumber state, double cost, Node parent, bool take);
    void hold(Node node, std::uint64_t key);
    void close(Node node, Step step, bool again);
    Progress& progress(StateNumber state) { return search_.states[state - graph_.last_search.first_state]; }

    const StateClaims* claims_;
    StateGraph graph_;
    TreeBuilder tree_{IndexBudget().tree};
    Search search_;
    bool is_divided_ = false; // by events of its own
};

} // namespace searchlight::events
