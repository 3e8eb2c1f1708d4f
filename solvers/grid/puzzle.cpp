// Any map, read as a maze: # is a wall, a digit costs that much to enter, and anything else costs 1.
#include "solvers/space/puzzle.hpp"

#include "solvers/grid/fast.hpp"
#include "solvers/kit/random.hpp"

namespace searchlight::grid {
namespace {

using namespace space;

// The cell that `--start` or `--goal` names. By default that is S or E, or else a corner; nowhere if there are several.
Result<Place> find_end(const CharacterMap& map, const std::string& name) {
    if (name == "S" || name == "E") {
        for (const char letter : name + lower_case(name)) {
            if (map.characters.contains(letter)) return map.characters.at(letter);
        }
        return name == "S" ? 0 : map.count() - 1;
    }
    const auto written = WrittenCells::in(name);
    if (!written || written->count != 1) return refuse(quoted_briefly(name) + " is not a cell; write one as 3,7");
    const auto [x, y] = written->cells[0];
    if (x < 0 || y < 0 || x >= map.width || y >= map.height)
        return refuse(fmt::format("{},{} is off the map, which is {} and counts from 0", x, y, map.summary()));
    if (map.open[y * map.width + x] == 0) return refuse(fmt::format("{},{} is a wall; choose an open cell", x, y));
    return y * map.width + x;
}

// Why there is no answer.
struct MissingEnd : Evidence {
    explicit MissingEnd(std::string_view end) : end(end) {}
    [[nodiscard]] std::string summary() const override {
        return fmt::format("the map has no one open cell to be its {0}; give --{0}", end);
    }
    std::string_view end;
};

// A state is a cell and, if turns cost anything, the direction of the move into it.
class Maze final : public Space {
public:
    Maze(InputPtr input, const Task& task) : input_(std::move(input)), task_(task) {
        for (const auto& [character, cell] : map_.characters) {
            if (character == U'#') continue;
            cheapest_ = std::min(cheapest_, cost_of(character));
            dearest_ = std::max(dearest_, cost_of(character));
        }
        wanted = task.part == 1 ? Wanted::least_cost : Wanted::places_on_cheapest_ways;
        counts_moves = turn_cost_ == 0 && cheapest_ == 1 && dearest_ == 1;
        words = {.state = headings_ == 1 ? "cell" : "state", .place = "cell", .letters = "UDLR"};
        if (headings_ == 1) words.moves_code = "next in neighbours(cell)";
    }

    [[nodiscard]] Vertex start() const override { return state_of(start_ == nowhere ? 0 : start_, facing_right); }
    [[nodiscard]] bool is_goal(const Vertex& state) const override {
        return place(state) == goal_ && start_ != nowhere;
    }
    void moves(const Vertex& from, std::vector<Move>& moves) const override {
        if (start_ == nowhere) return;
        for (unsigned way = 0; const Place next : map_.neighbours(place(from))) {
            if (next != nowhere && map_.open[next] != 0)
                moves.push_back({state_of(next, way), words.letters.substr(way, 1), cost(from, way, next)});
            ++way;
        }
    }
    void moves_into(Vertex state, std::vector<Move>& moves) const override {
        for (unsigned way = 0; way < 4; ++way) {
            const Place before = map_.neighbours(place(state))[way ^ 1];
            if (before == nowhere || state_of(place(state), way) != state) continue;
            for (Vertex from = before * headings_; from < (before + 1) * headings_; ++from)
                moves.push_back({from, {}, cost(from, way, place(state))});
        }
    }
    [[nodiscard]] Cost estimate(const Vertex& state) const override {
        return goal_ == nowhere ? 0 : Cost{cheapest_} * manhattan(map_.cell(place(state)), map_.cell(goal_));
    }

    [[nodiscard]] Place place(const Vertex& state) const override { return state / headings_; }
    [[nodiscard]] std::string name(const Vertex& state) const override {
        constexpr std::array facing{" facing up", " facing down", " facing left", " facing right"};
        return searchlight::name(map_.cell(place(state))) + (headings_ == 1 ? "" : facing[state % 4]);
    }
    [[nodiscard]] Places places() const override {
        Places places = map_.places(input_, start_, goal_);
        places.heaviest = cheapest_ < dearest_ ? dearest_ : 0;
        places.weight = [&map = map_](Place place) { return cost_of(map.cells[place]); };
        return places;
    }

    [[nodiscard]] Best best(const Limits& limits) const override {
        if (start_ == nowhere || goal_ == nowhere) return {};
        return cheapest_way(map_, {start_, goal_, turn_cost_, wanted == Wanted::places_on_cheapest_ways}, limits);
    }
    [[nodiscard]] Solution solution(std::optional<Way> way) const override {
        Solution found = Space::solution(std::move(way));
        if (start_ == nowhere || goal_ == nowhere)
            found.evidence = std::make_shared<MissingEnd>(start_ == nowhere ? "start" : "goal");
        return found;
    }

private:
    // Nowhere unless it is one open cell.
    [[nodiscard]] Place end(std::string_view parameter) const {
        const Place found = find_end(map_, task_.text(parameter)).value_or(nowhere);
        return found != nowhere && map_.open[found] != 0 ? found : nowhere;
    }
    [[nodiscard]] Vertex state_of(Place cell, unsigned way) const { return cell * headings_ + way % headings_; }
    [[nodiscard]] Cost cost(Vertex from, unsigned way, Place to) const {
        return quarter_turns(from % 4, way) * turn_cost_ + cost_of(map_.cells[to]);
    }

    InputPtr input_;
    Task task_;
    const CharacterMap& map_ = input_->as<CharacterMap>();
    Cost turn_cost_ = task_.number("turn-cost");
    unsigned headings_ = turn_cost_ > 0 ? 4 : 1;
    Place start_ = end("start");
    Place goal_ = end("goal");
    int cheapest_ = 9;
    int dearest_ = 0;
};

// The search for part 2 finds the answer to part 1 as well.
std::vector<Solution> solve_parts(const InputPtr& input, std::span<const Task> tasks, const Limits& limits) {
    if (tasks.size() != 2 || tasks[0] != Task{1, tasks[1].parameters}) return solve<Maze>(input, tasks, limits);
    std::vector<Solution> both(2, solve<Maze>(input, tasks.last(1), limits)[0]);
    if (const auto* found = dynamic_cast<const Way*>(both[1].evidence.get())) {
        Way way = *found;
        way.equals.clear();
        both[0] = Maze(input, tasks[0]).solution(std::move(way));
    }
    return both;
}

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    auto map = CharacterMap::read(text, warnings);
    if (!map) return std::unexpected(map.error());
    for (const auto& [letter, end] : {std::pair{"S", "start"}, {"E", "goal"}}) {
        if (find_end(*map, letter) != nowhere) continue;
        warnings.push_back(
            {.cause = fmt::format("several cells are {0}, so there is no {1}; give --{1}", letter, end)});
    }
    return std::make_shared<const CharacterMap>(std::move(*map));
}

Result<void> check_input(const Input& input, const Task& task) {
    for (const char* end : {"start", "goal"}) {
        if (const auto found = find_end(input.as<CharacterMap>(), task.text(end)); !found)
            return std::unexpected(found.error());
    }
    return {};
}

// Depth-first corridors between the cells with two odd coordinates, and then some gaps, which make loops.
void carve_maze(const Grid& grid, std::string& cells, Random& random) {
    for (std::vector<Cell> stack{{1, 1}}; !stack.empty();) {
        auto ways = directions;
        random.shuffle(ways);
        const Cell at = stack.back();
        const auto* way = std::ranges::find_if(ways, [&](Cell move) {
            return grid.contains(at + move + move) && cells[grid.place(at + move + move)] == '#';
        });
        if (way == ways.end()) {
            stack.pop_back();
        } else {
            stack.push_back(at + *way + *way);
            cells[grid.place(at + *way)] = cells[grid.place(stack.back())] = '.';
        }
    }
    for (int y = 1; y + 1 < grid.height; ++y) {
        for (int x = 1 + y % 2; x + 1 < grid.width; x += 2) {
            if (random.chance(grid.width < 20 ? 35 : 12)) cells[grid.place({x, y})] = '.';
        }
    }
}

// Round hills, which cost more towards their tops, and short walls.
void raise_terrain(const Grid& grid, std::string& cells, Random& random) {
    for (int left = 6 + grid.width / 8; left > 0; --left) {
        const Cell top = grid.cell(random.below(grid.count()));
        const int radius = random.between(2, 2 + std::min(grid.width / 6, 40));
        for (int i = 0; i < 4 * radius * radius; ++i) {
            const Cell off(i % (2 * radius) - radius, i / (2 * radius) - radius);
            const int height = 9 - 9 * (off.x * off.x + off.y * off.y) / (radius * radius);
            if (height < 2 || !grid.contains(top + off) || cells[grid.place(top + off)] == '#') continue;
            cells[grid.place(top + off)] = std::max(cells[grid.place(top + off)], static_cast<char>('0' + height));
        }
        Cell wall = grid.cell(random.below(grid.count()));
        const Cell along = directions[random.below(4)];
        for (int length = grid.width / 6; length > 0 && grid.contains(wall); --length, wall = wall + along)
            cells[grid.place(wall)] = '#';
    }
}

std::string generate(const GeneratorOptions& options) {
    Random random(options.seed);
    const bool is_maze = options.style == "maze";
    const int side = is_maze ? std::max(5, (options.size - 1) | 1) : options.size;
    const Grid grid{side, side};
    std::string cells(grid.count(), is_maze ? '#' : '.');
    if (options.style == "digits") {
        for (char& cell : cells) cell = static_cast<char>('0' + random.between(1, 9));
    } else {
        (is_maze ? carve_maze : raise_terrain)(grid, cells, random);
        const int margin = is_maze ? 1 : side / 8;
        cells[grid.place({margin, side - 1 - margin})] = 'S';
        cells[grid.place({side - 1 - margin, margin})] = 'E';
    }
    return CharacterMap(side, {cells.begin(), cells.end()}).text();
}

// A program that is right under another turn cost than the one that was given has that as its one known mistake.
std::vector<Mistake> other_turn_cost(std::span<const Observation> observations, const Limits& limits) {
    const std::int64_t other = observations[0].task.number("turn-cost") == 0 ? 1000 : 0;
    for (Observation seen : observations) {
        seen.task.parameters["turn-cost"] = other;
        if (solve<Maze>(seen.input, {&seen.task, 1}, limits)[0].answer != seen.given) return {};
    }
    return {{.id = "turn-cost",
             .summary = fmt::format("A quarter turn costs {}.", other),
             .look_for = fmt::format("Nothing, if that is your puzzle's rule: give --turn-cost {}.", other),
             .value = other}};
}

constexpr std::string_view example = R"(......................
.........23332........
........2466642.......
.......246999642......
....#..369999963..#...
....#..369999963..#...
.S..#..369999963..#.E.
....#..369999963..#...
.......369999963..#...
.......246999642..#...
........2466642.###...
........2466642.......
.........24442........
)";

} // namespace

const Puzzle& puzzle() {
    static const Puzzle& puzzle = puzzle_of<Maze>(
        {.info =
             {.name = grid_name,
              .title = "Grid",
              .about = "Find the cheapest way through any maze, with weights and turns",
              .input = "a rectangle of characters",
              .place = "cell",
              .questions = {"Least cost", "Cells on any cheapest way"},
              .rules = {"You move up, down, left and right from S to E, or else from the top left cell to the bottom "
                        "right. # is a wall, a digit costs that much to enter, and any other cell costs 1.",
                        "With a turn cost, you start facing right, and each quarter turn costs that much as well.",
                        "Part 1 asks for the least cost, and part 2 for the number of cells on any cheapest way."},
              .parameters =
                  {{"turn-cost", "Turn cost", "The cost of a quarter turn", {0, 0}, 0, 1'000'000, 1000},
                   {"start", "Start", "The first cell, as X,Y; S is that letter, or else the top left", {"S", "S"}},
                   {"goal", "Goal", "The last cell, as X,Y; E is that letter, or else the bottom right", {"E", "E"}}},
              .generator = {{"terrain", "maze", "digits"}, "cells on a side", 141, 2, CharacterMap::longest_side},
              .example = example,
              .sample_events = {{"where a cell leaves the queue", "@visit {x},{y} cost={cost}"},
                                {"where it reaches the goal", "@found {x},{y}"}}},
         .parse = parse,
         .solve = solve_parts,
         .generate = generate,
         .check_input = check_input,
         // The user's program may follow other rules on the same map, so its events are placed but not judged.
         .claims = [](const InputPtr& input, const Task& task,
                      const Limits&) { return std::make_shared<const Claims>(Maze(input, task).places()); }},
        // Without turns, the program is most likely for a puzzle whose part 2 is another question.
        {.fitting_mistakes = other_turn_cost,
         .usual_part = [](const Task& task) { return task.number("turn-cost") == 0 ? 1 : 0; }});
    return puzzle;
}

} // namespace searchlight::grid
