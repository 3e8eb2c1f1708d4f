// Dynamic programming: the best of the first n coins either leaves the last, or takes it and the best of those that
// are far enough before it.
#include "tests/support/toy_puzzle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solvers/kit/random.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::coins {
namespace {

constexpr std::string_view heading = "Coins:";
constexpr std::int64_t largest_coin = 1'000'000;

// The whole State: the number of entries is also the loop's counter.
struct Table {
    std::vector<std::int64_t> best{0}; // of the first n coins

    // The most that can go with the next coin.
    [[nodiscard]] std::int64_t before_next(std::int64_t gap) const {
        return best[std::max<std::int64_t>(std::ssize(best) - gap, 0)];
    }
    [[nodiscard]] std::size_t bytes() const { return best.size() * sizeof(best[0]); }
    bool operator==(const Table&) const = default;
};

class FillTable final : public SearchOf<Table> {
public:
    FillTable(InputPtr input, std::int64_t gap) : input_(std::move(input)), gap_(gap) {}

    [[nodiscard]] const SearchInfo& info() const override {
        static const SearchInfo info{
            .phases = {"fill"},
            .kinds = {{.name = "take", .role = Role::found, .item = true, .find = true, .value = "total"},
                      {.name = "leave", .role = Role::cut, .item = true, .value = "total"},
                      {.name = "finish", .role = Role::done}},
            .code = {{"for n, coin in row:", {}},
                     {"  total = coin + best[n - gap]", {}},
                     {"  if total > best[n - 1]: take it", {take}},
                     {"  else: leave it", {leave}},
                     {"return the last best", {finish}}},
            .item = "coin",
            .best = "total"};
        return info;
    }

private:
    enum Kind : std::uint8_t { take, leave, finish };

    [[nodiscard]] Table initial() const override { return {}; }

    [[nodiscard]] Steps run(Table& table) const override {
        const auto& coins = input_->as<Row>().coins;
        while (table.best.size() <= coins.size()) {
            co_yield checkpoint;
            const auto place = static_cast<Place>(table.best.size() - 1);
            const std::int64_t total = coins[place] + table.before_next(gap_);
            const Kind kind = total > table.best.back() ? take : leave;
            table.best.push_back(std::max(total, table.best.back()));
            co_yield Step{.kind = kind, .place = place, .value = total, .best = table.best.back()};
        }
        co_yield Step{.kind = finish, .best = table.best.back()};
    }

    [[nodiscard]] std::string describe(const Table& /*table*/, const Step& step) const override {
        if (step.kind == finish) return fmt::format("The most that can be taken is {}.", grouped(step.best));
        return fmt::format("Coin {} brings the total to {}, {}.", step.place, grouped(step.value),
                           step.kind == take ? "a new best" : "which is no better");
    }

    [[nodiscard]] Inspection show(const Table& table) const override {
        return {.fields = {{"Best", grouped(table.best.back()), true}}};
    }

    [[nodiscard]] Solution result(const Table& table) const override { return {.answer = table.best.back()}; }

    InputPtr input_;
    std::int64_t gap_;
};

class Coins final : public Puzzle {
public:
    [[nodiscard]] const PuzzleInfo& info() const override {
        static const PuzzleInfo info{
            .name = "coins",
            .title = "Coins",
            .origin = "a toy",
            .about = "Take the most from a row of coins, but none too close together",
            .place = "coin",
            .questions = {"Most, with no neighbours", "Most, three places apart"},
            .parameters = {{.name = "gap",
                            .label = "Gap",
                            .help = "The least distance between two coins taken",
                            .presets = {2, 3},
                            .lowest = 1,
                            .highest = 100,
                            .slider_highest = 10}},
            .algorithms = {{.name = "table", .summary = "The best of the first n coins, for each n in turn"}},
            .generator = {.styles = {"even"}, .size_help = "coins", .size = 20, .smallest = 1, .largest = 1000},
            .example = "Coins: 5 1 2 10 6\n"};
        return info;
    }

    [[nodiscard]] int resemblance(const InputText& text) const override {
        return text.lines[0].text.starts_with(heading) ? 90 : 0;
    }

    [[nodiscard]] Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) const override {
        const Line& line = text.lines[0];
        if (!line.text.starts_with(heading)) return line.refuse(0, "start the line with 'Coins:'");
        auto row = std::make_shared<Row>();
        for (auto at = heading.size(); (at = line.text.find_first_not_of(' ', at)) != std::string_view::npos;) {
            const auto word = line.text.substr(at, line.text.find(' ', at) - at);
            const auto coin = parse_number(word);
            if (!coin || *coin < 0 || *coin > largest_coin) {
                return line.refuse(at, "this is not a coin; write a number from 0 to " + grouped(largest_coin));
            }
            row->coins.push_back(*coin);
            at += word.size();
        }
        for (const Line& extra : std::span(text.lines).subspan(1)) warn_skipped(extra, "the row of coins", warnings);
        return row;
    }

    // One pass, so there is no need to watch the limits.
    [[nodiscard]] std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks,
                                              const Limits& /*limits*/) const override {
        std::vector<Solution> solutions;
        for (const Task& task : tasks) {
            Table table;
            for (const auto coin : input->as<Row>().coins) {
                table.best.push_back(std::max(table.best.back(), coin + table.before_next(task.number("gap"))));
            }
            solutions.emplace_back().answer = table.best.back();
        }
        return solutions;
    }

    [[nodiscard]] std::shared_ptr<const Search> search(const InputPtr& input, const Task& task,
                                                       std::string_view /*algorithm*/,
                                                       const Limits& /*limits*/) const override {
        return std::make_shared<FillTable>(input, task.number("gap"));
    }

    [[nodiscard]] Places places(const InputPtr& input, const Task& /*task*/) const override {
        return {static_cast<Place>(input->as<Row>().coins.size()), [](Place place) { return std::to_string(place); }};
    }

    [[nodiscard]] Positions positions(const InputPtr& /*input*/, const Task& /*task*/,
                                      const Limits& /*limits*/) const override {
        return {[](Place place) { return Point{static_cast<float>(place), 0}; }};
    }

    [[nodiscard]] std::string generate(const GeneratorOptions& options) const override {
        Random random(options.seed);
        Row row;
        row.coins.resize(options.size);
        for (auto& coin : row.coins) coin = random.between(1, 99);
        return row.text();
    }
};

} // namespace

std::string Row::summary() const { return counted(std::ssize(coins), "coin"); }

std::string Row::text() const { return fmt::format("{} {}\n", heading, fmt::join(coins, " ")); }

const Puzzle& puzzle() {
    static const Coins coins;
    return coins;
}

} // namespace searchlight::coins
