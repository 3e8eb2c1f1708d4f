// Any rectangle of characters, read as a maze: # is a wall, a digit costs that much to enter, and anything else
// costs 1.
#include "solvers/space/puzzle.hpp"

#include <set>

#include "solvers/kit/grid.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/rectangle.hpp"

namespace searchlight::grid {
namespace {

using namespace space;

constexpr int cost_of(char32_t cell) { return cell >= U'0' && cell <= U'9' ? static_cast<int>(cell - U'0') : 1; }

struct Map final : Input, Grid {
    std::u32string cells;
    std::vector<std::uint8_t> open;
    std::string alphabet; // the characters that are not ASCII
    int cheapest = 9;
    int dearest = 0;

    explicit Map(Rectangle read)
        : Grid(read.width, read.characters.size() / read.width), cells(std::move(read.characters)) {
        std::set<char32_t> unusual;
        for (const char32_t cell : cells) {
            open.push_back(cell != U'#' ? 1 : 0);
            if (cell > U'~') unusual.insert(cell);
            if (cell == U'#') continue;
            cheapest = std::min(cheapest, cost_of(cell));
            dearest = std::max(dearest, cost_of(cell));
        }
        alphabet = from_code_points(std::u32string(unusual.begin(), unusual.end()));
    }
    [[nodiscard]] std::string summary() const override { return fmt::format("{}x{}", width, height); }
    [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + cells.size() * 5; }
    [[nodiscard]] std::string text() const override {
        std::string text;
        for (Place row = 0; row < count(); row += width)
            text += from_code_points({&cells[row], &cells[row + width]}) + '\n';
        return text;
    }

    // The cell that `--start` or `--goal` names. By default that is S or E, or else a corner; nowhere if there are two.
    [[nodiscard]] Result<Place> find(const std::string& name) const {
        if (name == "S" || name == "E") {
            const char32_t letter = cells.contains(name[0]) ? name[0] : lower_case(name)[0];
            if (!cells.contains(letter)) return name == "S" ? 0 : count() - 1;
            return cells.find(letter) == cells.rfind(letter) ? cells.find(letter) : nowhere;
        }
        const auto written = WrittenCells::in(name);
        if (!written || written->count != 1) return refuse(quoted_briefly(name) + " is not a cell; write one as 3,7");
        const auto [x, y] = written->cells[0];
        if (x < 0 || y < 0 || x >= width || y >= height)
            return refuse(
                fmt::format("{},{} is off the map, which goes from 0,0 to {},{}", x, y, width - 1, height - 1));
        if (open[y * width + x] == 0) return refuse(fmt::format("{},{} is a wall; choose an open cell", x, y));
        return y * width + x;
    }
};

// A state is a cell and, if turns cost anything, the direction of the move into it.
class Maze final : public Space {
public:
    Maze(InputPtr input, const Task& task)
        : input_(std::move(input)),
          turn_cost_(task.number("turn-cost")),
          start_(end(task, "start")),
          goal_(end(task, "goal")) {
        wanted = task.part == 1 ? Wanted::least_cost : Wanted::places_on_cheapest_ways;
        counts_moves = turn_cost_ == 0 && map_.cheapest == 1 && map_.dearest == 1;
        words = {.state = headings_ == 1 ? "cell" : "state", .place = "cell", .letters = "UDLR"};
        if (headings_ == 1) words.moves_code = "next in neighbours(cell)";
    }

    [[nodiscard]] Vertex start() const override { return state_of(start_ == nowhere ? 0 : start_, east); }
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
        return goal_ == nowhere ? 0 : Cost{map_.cheapest} * manhattan(map_.cell(place(state)), map_.cell(goal_));
    }

    [[nodiscard]] Place place(const Vertex& state) const override { return state / headings_; }
    [[nodiscard]] std::string name(const Vertex& state) const override {
        constexpr std::array facing{" facing up", " facing down", " facing left", " facing right"};
        return searchlight::name(map_.cell(place(state))) + (headings_ == 1 ? "" : facing[state % 4]);
    }
    [[nodiscard]] Places places() const override {
        Places places = map_.places(start_, goal_);
        places.open = map_.open;
        places.characters = map_.cells;
        places.alphabet = map_.alphabet;
        places.heaviest = map_.cheapest < map_.dearest ? map_.dearest : 0;
        places.weight = [&map = map_](Place place) { return cost_of(map.cells[place]); };
        places.owner = input_;
        return places;
    }

private:
    static constexpr unsigned east = 3; // in `directions`, where `way ^ 1` is the opposite way

    // Nowhere unless it is one open cell.
    [[nodiscard]] Place end(const Task& task, std::string_view parameter) const {
        const Place found = map_.find(task.text(parameter)).value_or(nowhere);
        return found != nowhere && map_.open[found] != 0 ? found : nowhere;
    }
    [[nodiscard]] Vertex state_of(Place cell, unsigned way) const { return cell * headings_ + way % headings_; }
    [[nodiscard]] Cost cost(Vertex from, unsigned way, Place to) const {
        const Cost turns = from % 4 == way ? 0 : from % 4 == (way ^ 1) ? 2 : 1;
        return turns * turn_cost_ + cost_of(map_.cells[to]);
    }

    InputPtr input_;
    const Map& map_ = input_->as<Map>();
    Cost turn_cost_;
    unsigned headings_ = turn_cost_ > 0 ? 4 : 1;
    Place start_;
    Place goal_;
};

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    auto read = read_rectangle(text, warnings);
    if (!read) return std::unexpected(read.error());
    const int line = read->first_line;
    const auto map = std::make_shared<const Map>(std::move(*read));
    for (const auto& [letter, end] : {std::pair{"S", "start"}, {"E", "goal"}}) {
        if (map->find(letter) != nowhere) continue;
        warnings.push_back(
            {line, 1, fmt::format("several cells are {}, so there is no {}; name it with --{}", letter, end, end)});
    }
    return map;
}

Result<void> check_input(const Input& input, const Task& task) {
    for (const char* end : {"start", "goal"}) {
        if (const auto found = input.as<Map>().find(task.text(end)); !found) return std::unexpected(found.error());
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
        if (way == ways.end()) stack.pop_back();
        if (way == ways.end()) continue;
        cells[grid.place(at + *way)] = cells[grid.place(stack.emplace_back(at + *way + *way))] = '.';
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
    std::string text;
    for (Place row = 0; row < grid.count(); row += side) text.append(cells, row, side) += '\n';
    return text;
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
              .generator = {{"terrain", "maze", "digits"}, "cells on a side", 141, 2, Rectangle::longest_side},
              .example = example,
              .sample_events = {{"where a cell leaves the queue", "@visit {x},{y} cost={cost}"},
                                {"where it reaches the goal", "@found {x},{y}"}}},
         .parse = parse,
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
