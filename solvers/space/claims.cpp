#include "solvers/space/claims.hpp"

#include <numeric>
#include <queue>

#include "solvers/space/checker.hpp"
#include "solvers/space/search.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::space {
namespace {

constexpr std::size_t most_named = 500'000;
constexpr std::string_view separators = " 	,;()[]{}'\"`";

// Takes the first word off a text, with the separators round it.
std::string_view take_word(std::string_view& text) {
    const auto skip = [&](std::size_t count) { text.remove_prefix(std::min(count, text.size())); };
    skip(text.find_first_not_of(separators));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    skip(text.find_first_not_of(separators, word.size()));
    return word;
}

// A name with a space after each word, so that "(3, 5)" is "3,5". Its case is kept, since key a is not door A.
std::string plain(std::string_view name) {
    std::string words;
    while (!name.empty()) words.append(take_word(name)) += ' ';
    return words;
}

// What is left of the moves after the first, if that has this name. Otherwise it is all of them.
std::string_view after(const Space& space, std::string_view moves, std::string_view name) {
    if (!space.words.letters.empty()) return moves.substr(moves[0] == name[0] ? 1 : 0);
    std::string_view rest = moves;
    while (!name.empty()) {
        if (lower_case(take_word(name)) != lower_case(take_word(rest))) return moves;
    }
    return rest;
}

// To quote in a message: one letter, or the words up to a comma.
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
    Walk walk{std::move(before.moves), moves};
    const auto same_letter = [](const Move& move, char letter) { return move.name[0] == letter; };
    const std::size_t shared =
        space_->words.letters.empty() ? 0 : std::ranges::mismatch(walk.moves, moves, same_letter).in2 - moves.begin();
    walk.moves.resize(shared);
    walk.rest.remove_prefix(shared);
    for (std::vector<Move> offered; !walk.rest.empty(); offered.clear()) {
        if (!space_->is_goal(end_of(walk))) space_->moves(end_of(walk), offered);
        std::erase_if(offered, [](const Move& move) { return move.to == no_vertex; });
        // One name may begin another, so the longest that fits is meant.
        const auto left = [&](const Move& move) { return after(*space_, walk.rest, move.name).size(); };
        const auto move = std::ranges::min_element(offered, {}, left);
        if (move == offered.end() || left(*move) == walk.rest.size()) break;
        walk.rest = after(*space_, walk.rest, move->name);
        walk.moves.push_back(*move);
    }
    return walk;
}

// The first call finds the cheapest states, in Dijkstra's order.
const SpaceClaims::Reached* SpaceClaims::named(std::string_view name) const {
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

Result<void> SpaceClaims::locate(const EventLine& event, const CellNotation& notation, Location& where) const {
    if (const auto checked = require_numbers(event, {"cost"}); !checked || event.places.empty()) return checked;
    if (const Reached* state = named(event.places)) {
        where.place = space_->place(state->state);
        return {};
    }
    where.path = event.places;
    const Walk walk = follow(where.path);
    // Cells are no claim, but the steps of a trace name only those.
    if (walk.moves.empty() && places.is_grid()) std::ignore = Claims::locate(event, notation, where);
    if (walk.moves.empty() && by_name_.size() == most_named) {
        return refuse(fmt::format("{} cannot be checked: only the {} cheapest states are known by name",
                                  quoted_briefly(event.places), grouped(std::ssize(by_name_))));
    }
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
    return {end_of(walk), walk.cost()};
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
    const Vertex end = end_of(walk);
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
    if (space_->is_goal(end_of(walk)))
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
