// `Knight 8 5 6`: on a board of 8 x 8 squares, take a knight from the top left to the square 5,6.
#include <sstream>

#include "solvers/kit/grid.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/space/puzzle.hpp"

namespace searchlight::knight {
namespace {

struct Board final : Input {
    int side = 0;
    int x = 0;
    int y = 0;

    [[nodiscard]] std::string text() const override { return fmt::format("Knight {} {} {}\n", side, x, y); }
};

class Jumps final : public space::SpaceOf<Cell> {
public:
    Jumps(const InputPtr& input, const Task& task) {
        const auto& board = input->as<Board>();
        grid_ = {board.side, board.side};
        goal_ = {board.x, board.y};
        counts_moves = task.part == 1;
    }

    [[nodiscard]] Cell start() const override { return {0, 0}; }
    [[nodiscard]] bool is_goal(const Cell& square) const override { return square == goal_; }
    void moves(const Cell& from, std::vector<space::MoveTo<Cell>>& moves) const override {
        constexpr std::array names{"NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "NNW"};
        constexpr std::array<Cell, 8> jumps{{{1, -2}, {2, -1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}}};
        for (std::size_t i = 0; i < jumps.size(); ++i) {
            const Cell to = from + jumps[i];
            if (grid_.contains(to)) moves.push_back({to, names[i], counts_moves ? 1 : 1 + to.y});
        }
    }
    // A jump covers at most three squares, and costs at least 1.
    [[nodiscard]] space::Cost estimate(const Cell& square) const override { return (manhattan(square, goal_) + 2) / 3; }

    [[nodiscard]] std::string name(const Cell& square) const override { return position_text(square.x, square.y); }
    [[nodiscard]] Places places() const override { return grid_.places(grid_.place(start()), grid_.place(goal_)); }
    [[nodiscard]] Place place(const Cell& square) const override { return grid_.place(square); }

private:
    Grid grid_;
    Cell goal_;
};

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    auto board = std::make_shared<Board>();
    std::istringstream words{std::string(text.lines[0].text)};
    std::string heading;
    if (!(words >> heading >> board->side >> board->x >> board->y) || !words.eof() || board->side > 1000 ||
        std::min(board->x, board->y) < 0 || std::max(board->x, board->y) >= board->side) {
        return text.lines[0].refuse(0, "write Knight, a side of at most 1000, and the x and y of a square");
    }
    for (const Line& extra : std::span(text.lines).subspan(1)) warn_skipped(extra, "the board", warnings);
    return board;
}

std::string generate(const GeneratorOptions& options) {
    Random random(options.seed);
    const int x = random.below(options.size);
    return fmt::format("Knight {} {} {}\n", options.size, x, random.below(options.size));
}

} // namespace

const Puzzle& puzzle() {
    static const Puzzle& puzzle = space::puzzle_of<Jumps>(
        {.info = {.name = "knight",
                  .title = "Knight",
                  .about = "Take a knight across a chess board",
                  .input = "a knight's board",
                  .place = "square",
                  .questions = {"Fewest jumps", "Least cost, if a jump into row y costs y + 1"},
                  .generator =
                      {.styles = {"any"}, .size_help = "squares on a side", .size = 30, .smallest = 4, .largest = 1000},
                  .example = "Knight 8 5 6\n"},
         .resemblance = [](const InputText& text) { return text.lines[0].text.starts_with("Knight ") ? 60 : 0; },
         .parse = parse,
         .generate = generate});
    return puzzle;
}

} // namespace searchlight::knight
