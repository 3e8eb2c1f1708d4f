// How each search presents itself, in the puzzle's words. Workspaces store line numbers, so the lines keep their order.
#include <fmt/ranges.h>

#include "solvers/space/search.hpp"

namespace searchlight::space {

SpaceSearch::SpaceSearch(SpacePtr space, Algorithm algorithm) : owned_space_(std::move(space)), algorithm_(algorithm) {
    info_ = {.item = algorithm == Algorithm::bfs   ? "level"
                     : algorithm == Algorithm::dfs ? "route"
                                                   : words_.state,
             .best = space_.superlative(),
             .aim = space_.aim(),
             .node = words_.state,
             .depth = "moves",
             .secret_branches = space_.is_tree || space_.wanted == Wanted::cheapest_way};
    list_kinds();
    list_phases();
    list_code();
    list_choices();
}

// In the order of Kind.
void SpaceSearch::list_kinds() {
    using enum TreeAction;
    const std::string_view cost = words_.cost;
    info_.kinds = {
        {.name = "start", .role = Role::frontier, .work = algorithm_ == Algorithm::dfs, .tree = open, .value = cost},
        {.name = "level",
         .role = Role::frontier,
         .item = true,
         .value = space_.is_tree ? cost : "level",
         .extra = keep("{}s", words_.state)},
        {.name = words_.take, .role = Role::current, .item = has_heap(), .work = true, .value = cost},
        {.name = "queue", .role = Role::frontier, .tree = open, .value = cost},
        {.name = "enter", .role = Role::current, .work = true, .tree = open, .value = cost},
        {.name = "branch", .role = Role::current, .item = true, .work = true, .tree = open, .value = cost},
        {.name = "too-long", .role = Role::cut, .key = true, .tree = leaf, .value = cost, .extra = "bound"},
        {.name = "wall", .role = Role::cut, .value = cost, .extra = words_.move},
        {.name = "arrive", .role = Role::found, .find = true, .tree = leaf, .value = cost},
        {.name = "best", .role = Role::found, .find = true, .tree = leaf, .value = cost},
        {.name = "dead-end", .role = Role::cut, .key = true, .tree = close, .value = cost},
        {.name = "done", .role = Role::done, .tree = close, .value = cost, .extra = "children"},
        {.name = "finish", .role = Role::done},
        {.name = "seen", .role = Role::done, .value = cost, .extra = "known"},
        {.name = "outdated", .role = Role::cut, .key = true, .tree = close, .value = cost, .extra = "known"},
        {.name = "back", .role = Role::found, .value = cost, .extra = "count"},
    };
}

void SpaceSearch::list_phases() {
    const std::string_view state = words_.state;
    const std::string_view way = space_.way_word();
    const std::string_view best = space_.superlative();
    const bool goes_on = space_.aim() == Aim::most || (algorithm_ == Algorithm::dfs && space_.is_tree);
    std::string_view purpose;
    switch (algorithm_) {
        case Algorithm::dijkstra:
            purpose = keep("A priority queue always takes the {} with the least cost so far.", state);
            break;
        case Algorithm::a_star:
            purpose = keep("A priority queue always takes the {} with the least cost so far plus cost to go.", state);
            break;
        case Algorithm::greedy:
            purpose = keep("A priority queue always takes the {} that looks nearest to the {}.", state, words_.goal);
            break;
        case Algorithm::bfs:
            purpose =
                keep("A queue takes all {}s of one depth before any deeper, so the first to arrive has fewest moves.",
                     state);
            break;
        case Algorithm::dfs:
            purpose = keep("A stack follows one {} as deep as it goes, and steps back from each dead end.", way);
    }
    const bool finds_best = !goes_on && (adds_cost() || (algorithm_ == Algorithm::bfs && space_.counts_moves));
    info_.phases = {
        {finds_best ? keep("Find the {} {}", best, way) : keep("Find a {}", way), purpose, keep("find a {}", way)}};
    if (walks_back()) {
        info_.phases.push_back(
            {"Walk back",
             keep("From the {}, it follows back every move that costs exactly the difference.", words_.goal)});
    } else if (goes_on) {
        info_.phases.push_back(
            {keep("Find the {}", best),
             space_.aim() == Aim::most
                 ? keep("It goes on until every {} has arrived or died, and keeps the longest that arrives.", way)
                 : keep("It goes on, but skips each {} from which no better {} is possible.", words_.move, way)});
    }
}

void SpaceSearch::list_code() {
    const auto line = [&](std::string_view text, auto... kinds) { info_.code.push_back(code_line(text, kinds...)); };
    const std::string_view state = words_.state;
    const std::string_view next = words_.next_code;
    const bool longest = space_.aim() == Aim::most;
    const std::string_view better = longest ? "longer" : space_.counts_moves ? "shorter" : "cheaper";
    const std::string_view skip = adds_cost() && !space_.is_tree ? "seen as cheaply" : words_.skip_code;
    if (algorithm_ == Algorithm::dfs) {
        line(keep("stack = [{}]", words_.start_code), Kind::start);
        line("while stack:");
        line(keep("  {} = next untried of stack.top", words_.move));
        line("  if none: stack.pop()", Kind::dead_end, Kind::done);
        line(keep("  elif {}: continue", skip), Kind::wall, Kind::seen);
        line(keep("  elif {}:", words_.goal), Kind::arrive);
        line(space_.is_tree ? keep("    if {}: best = {}", better, next) : keep("    best = {}; stop", next),
             Kind::best);
        if (space_.is_tree && !longest) line("  elif cannot beat best: continue", Kind::too_long);
        line(keep("  else: stack.push({})", next), Kind::enter, Kind::branch);
    } else {
        line(keep("queue = [{}]", words_.start_code), Kind::start);
        const char* unsettled = walks_back() ? "while queue may equal best:" : "while queue may beat best:";
        line(adds_cost() ? unsettled : "while queue:", Kind::level);
        line(keep("  {} = {}", state,
                  !has_heap()    ? "queue.pop_front()"
                  : !adds_cost() ? "least estimate"
                  : is_guided()  ? keep("least {} + estimate", words_.cost)
                                 : keep("least {}", words_.cost)));
        if (adds_cost() && !space_.is_tree) {
            line("  if outdated: continue", Kind::outdated);
            info_.code.end()[-2].kinds = {static_cast<std::uint8_t>(Kind::take)};
        } else {
            if (!words_.take_code.empty()) line(keep("  {}", words_.take_code));
            info_.code.back().kinds = {static_cast<std::uint8_t>(Kind::take)};
        }
        line(keep("  for {}:", words_.moves_code));
        line(keep("    if {}: continue", skip), Kind::wall, Kind::seen);
        if (has_heap()) {
            line(keep("    if {}: {}", words_.goal, adds_cost() ? "keep the best" : "keep it; stop"), Kind::best,
                 Kind::arrive);
        } else {
            line(keep("    if {}:", words_.goal), Kind::arrive);
            line(longest ? keep("      if longer: best = {}", next) : keep("      best = {}; stop", next), Kind::best);
        }
        line(keep("    else: queue.push({})", next), Kind::queue);
        line(keep("  drop {}", state), Kind::dead_end, Kind::done);
    }
    if (walks_back()) line("walk back along each best way", Kind::back);
    line(walks_back()                            ? keep("return count of {}s passed", words_.place)
         : space_.wanted == Wanted::cheapest_way ? "return best"
                                                 : keep("return {}(best)", words_.cost),
         Kind::finish);
}

void SpaceSearch::list_choices() {
    const auto ask = [&](Kind kind, std::string_view question, std::string_view reason) {
        info_.kinds[static_cast<std::size_t>(kind)].choice = {question, reason};
    };
    const std::string order = words_.letters.empty() ? "the order of the moves"
                                                     : fmt::format("the order {}", fmt::join(words_.letters, ", "));
    const std::string_view state = words_.state;
    if (algorithm_ == Algorithm::dfs) {
        const std::string_view question = keep("Which {} does the search enter next?", words_.place);
        ask(Kind::enter, question, keep("It goes deeper while it can, by the first {} in {}.", words_.move, order));
        ask(Kind::branch, question,
            keep("It steps back to the latest {} that is still worth trying, in {}.", words_.move, order));
        for (const Kind kind : {Kind::arrive, Kind::best})
            ask(kind, question, keep("The next {}, in {}, leads to the {}.", words_.move, order, words_.goal));
        return;
    }
    const std::string_view rule = !has_heap()    ? "has waited longest"
                                  : !adds_cost() ? "has the least to go"
                                  : is_guided()  ? "has the least cost so far plus cost to go"
                                                 : "has the least cost so far";
    const std::string tie = !has_heap()                  ? "so each level goes in " + order
                            : space_.is_tree             ? "and a tie goes by " + order
                            : is_guided() && adds_cost() ? "and in a tie the one with less to go"
                                                         : "and in a tie the one that has waited longest";
    ask(Kind::take,
        state == words_.place ? keep("Which {} leaves the queue next?", state)
                              : keep("In which {} is the next {} from the queue?", words_.place, state),
        keep("The queue gives up the {} that {}, {}.", state, rule, tie));
}

} // namespace searchlight::space
