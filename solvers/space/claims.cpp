#include "solvers/space/claims.hpp"

#include <numeric>
#include <queue>

#include "solvers/space/checker.hpp"
#include "solvers/space/search.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::space {
namespace {

// A name in lower case, with one space for each run of punctuation, so that "(3, 5)" is "3,5".
std::string plain(std::string_view name) {
    std::string words;
    for (const char c : lower_case(name)) {
        const bool separates = std::string_view(" \t,;()[]{}'\"`").contains(c);
        if (!separates || (!words.empty() && words.back() != ' ')) words += separates ? ' ' : c;
    }
    return std::string(trim(words));
}

// The first of the moves: one letter, or the words up to a comma.
std::string_view first_move(const Space& space, std::string_view moves) {
    return moves.substr(0, space.words.letters.empty() ? moves.find(',') : 1);
}

} // namespace

Cost Walk::cost() const {
    return std::accumulate(moves.begin(), moves.end(), Cost{0},
                           [](Cost sum, const Move& move) { return sum + move.cost; });
}

SpaceClaims::SpaceClaims(SpacePtr space) : Claims(space->places()), space_(std::move(space)) {
    best_name = space_->superlative();
    aim = space_->aim();
    node = space_->way_word();
    depth = "moves";
    revisits_places = true;
}

Walk SpaceClaims::follow(std::string_view moves, Walk before) const {
    const bool by_letter = !space_->words.letters.empty();
    Walk walk{std::move(before.moves), moves};
    std::vector<Move> offered;
    std::size_t count = 0;
    for (Vertex at = space_->start(); !walk.rest.empty(); at = walk.moves[count++].to) {
        const std::string_view name = first_move(*space_, walk.rest);
        const auto is_named = [&](const Move& move) {
            return move.to != no_vertex && (by_letter ? move.name[0] == name[0] : plain(move.name) == plain(name));
        };
        if (count == walk.moves.size() || !is_named(walk.moves[count])) {
            walk.moves.resize(count);
            offered.clear();
            if (!space_->is_goal(at)) space_->moves(at, offered);
            const auto move = std::ranges::find_if(offered, is_named);
            if (move == offered.end()) break;
            walk.moves.push_back(*move);
        }
        walk.rest.remove_prefix(std::min(walk.rest.size(), name.size() + (by_letter ? 0 : 1)));
    }
    walk.moves.resize(count);
    return walk;
}

// The first call finds the cheapest states, in Dijkstra's order.
const SpaceClaims::Reached* SpaceClaims::named(std::string_view name) const {
    constexpr std::size_t most_named = 500'000;
    if (space_->is_tree) return nullptr;
    std::call_once(indexed_, [&] {
        using Waiting = std::pair<Cost, Vertex>;
        std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
        waiting.emplace(0, space_->start());
        for (std::vector<Move> moves; !waiting.empty() && by_name_.size() < most_named; moves.clear()) {
            const auto [cost, state] = waiting.top();
            waiting.pop();
            if (!by_name_.try_emplace(plain(space_->name(state)), state, cost).second) continue;
            space_->moves(state, moves); // also from a goal, since a program may well go on there
            for (const Move& move : moves) {
                if (move.to != no_vertex) waiting.emplace(cost + move.cost, move.to);
            }
        }
    });
    const auto found = by_name_.find(plain(name));
    return found == by_name_.end() ? nullptr : &found->second;
}

std::vector<Place> SpaceClaims::places_of(const Walk& walk) const {
    std::vector<Place> passed{space_->place(space_->start())};
    for (const Move& move : walk.moves) passed.push_back(space_->place(move.to));
    return passed;
}

Result<PastedWork> SpaceClaims::read_work(const Text& text, std::optional<int> /*reading*/) const {
    std::string moves;
    for (const Line& line : text.lines) {
        if (!is_fence(line)) moves.append(moves.empty() ? "" : space_->separator()).append(unwrap(line).text);
    }
    if (!space_->words.letters.empty()) std::erase_if(moves, std::not_fn(is_letter_or_digit));
    return PastedWork{.events = {{"@found " + moves}}};
}

Result<void> SpaceClaims::locate(const EventLine& event, const CellNotation& /*notation*/, Location& where) const {
    if (const auto checked = require_numbers(event, {"cost"}); !checked || event.places.empty()) return checked;
    if (const Reached* state = named(event.places)) {
        where.place = space_->place(state->state);
        return {};
    }
    where.path = event.places;
    const Walk walk = follow(where.path);
    if (walk.moves.empty()) {
        return refuse(fmt::format("{} is neither a {} that can be reached, such as {}, nor moves from there",
                                  quoted_briefly(event.places), space_->words.state, space_->name(space_->start())));
    }
    where.route = places_of(walk);
    where.place = where.route.back();
    return {};
}

SpaceClaims::Reached SpaceClaims::reach(const EventLine& event, const Location& where, Walk& walk) const {
    if (where.route.empty()) return named(event.places) != nullptr ? *named(event.places) : Reached();
    walk = follow(where.path, std::move(walk));
    if (!walk.rest.empty()) return {};
    return {walk.moves.empty() ? space_->start() : walk.moves.back().to, walk.cost()};
}

std::unique_ptr<Checker> SpaceClaims::checker() const { return std::make_unique<SpaceChecker>(*this); }

std::optional<Discrepancy> SpaceClaims::false_field(const EventLine& event, const Location& where,
                                                    const Reached& reached) const {
    const EventField* cost = event.field("cost");
    const auto right = static_cast<double>(reached.cost);
    if (cost == nullptr || cost->number == right || (where.route.empty() && cost->number > right)) return std::nullopt;
    const Sentence caption =
        compose("gives {} the cost {}, but {} {}.", space_->name(reached.state), brief(cost->value),
                where.route.empty() ? "the least is" : "its moves cost", secret(reached.cost));
    return Discrepancy{
        {.caption = caption, .marks = {.places = {{where.place, Role::cut}}}}, answer_of(*cost), reached.cost};
}

Witness SpaceClaims::show(Sentence caption, std::string_view moves, std::size_t focus) const {
    const Walk walk = follow(moves);
    PathMark path = PathMark::through(places_of(walk), Role::current);
    path.until = static_cast<float>(focus);
    const Place last = path.waypoints[std::min(focus, walk.moves.size())].place;
    return {.caption = std::move(caption),
            .marks = {.places = {{last, walk.rest.empty() ? Role::current : Role::cut}}, .paths = {std::move(path)}}};
}

Sentence SpaceClaims::describe_end(std::string_view moves) const {
    const Walk walk = follow(moves);
    const Vertex end = walk.moves.empty() ? space_->start() : walk.moves.back().to;
    const Words& words = space_->words;
    const std::string count = counted(std::ssize(walk.moves), "move");
    if (space_->is_goal(end)) {
        return compose("It reaches the {} with {}{}.", words.goal, secret(space_->price(walk.cost())),
                       walk.rest.empty() ? "" : ", and must end there");
    }
    if (walk.rest.empty()) return fmt::format("It ends at {}, short of the {}.", space_->name(end), words.goal);
    return fmt::format("After {} it is at {}, which has no {} {}.", count, space_->name(end), words.move,
                       quoted_briefly(trim(first_move(*space_, walk.rest))));
}

Discrepancy SpaceClaims::explain(const EventLine& event, const Location& where, int /*earlier_line*/) const {
    Walk walk;
    const Reached reached = reach(event, where, walk);
    if (auto wrong = reached.state != no_vertex ? false_field(event, where, reached) : std::nullopt) return *wrong;
    const std::string_view goal = space_->words.goal;
    if (where.route.empty()) {
        return {{.caption = fmt::format("finds {}, which is no {}.", space_->name(reached.state), goal),
                 .marks = {.places = {{where.place, Role::cut}}}},
                brief(event.places)};
    }
    const std::string deed = walk.rest.empty() ? fmt::format("claims to reach the {} by", goal)
                                               : fmt::format("takes the {}", space_->way_word());
    const bool rejects = event.kind == "cut" && first_move(*space_, walk.rest) == walk.rest;
    Sentence caption = compose("{} {}. {}{}", deed, printable(by_its_ends(where.path)), describe_end(where.path),
                               rejects ? " To show that you reject a move, print the way without it." : "");
    // The moves up to the goal may be the answer.
    if (!walk.moves.empty() && space_->is_goal(walk.moves.back().to))
        caption.without_secrets = fmt::format("reaches the {}, and must end there, but goes on.", goal);
    return {show(std::move(caption), where.path, walk.moves.size()), std::string(where.path)};
}

std::int64_t SpaceClaims::best_after(std::int64_t best, const EventLine& event, const Location& where) const {
    if (event.kind != "found" || where.place == nowhere) return best;
    Walk walk;
    Cost cost = reach(event, where, walk).cost;
    if (const EventField* stated = event.field("cost"); stated != nullptr && where.route.empty()) {
        if (const Answer number = answer_of(*stated); std::holds_alternative<Cost>(number))
            cost = std::get<Cost>(number);
    }
    return cost > 0 && (best == 0 || (aim == Aim::least ? cost < best : cost > best)) ? cost : best;
}

std::optional<PathMark> SpaceClaims::path_of(const Location& where, std::span<const Place> branch, Role role) const {
    const std::span<const Place> passed = where.route.empty() ? branch : where.route;
    if (passed.empty() || std::ranges::count(passed, nowhere) > 0 || passed[0] != space_->place(space_->start()))
        return std::nullopt;
    PathMark path = role == Role::found ? best_mark(passed, aim, best_name) : PathMark::through(passed, role);
    path.in_tree = true;
    return path;
}

std::string SpaceClaims::node_name(const TreeNode& named) const {
    return named.place == nowhere || named.other == nowhere ? "" : space_->label(named.other, named.place);
}

} // namespace searchlight::space
