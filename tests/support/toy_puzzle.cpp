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
constexpr int most_coins = 1000;

// The whole State: the number of entries is also the loop's counter.
struct Table {
    std::vector<std::int32_t> best; // of the first n coins, from n = 0

    [[nodiscard]] std::size_t bytes() const { return best.size() * sizeof(best[0]); }
    bool operator==(const Table&) const = default;
};

// How many coins can go with a coin.
Place far_enough(Place coin, std::int64_t gap) { return std::max<std::int64_t>(coin + 1 - gap, 0); }

// Entry n of the table is node n of the tree, whose parent is the entry that it builds on.
class FillTable final : public SearchOf<Table> {
public:
    FillTable(InputPtr input, std::int64_t gap) : input_(std::move(input)), gap_(gap) {}

    [[nodiscard]] const SearchInfo& info() const override {
        using enum TreeAction;
        static const SearchInfo info{
            .phases = {{"Fill", "Each entry is the most that the coins so far can give."}},
            .kinds = {{.name = "start", .role = Role::done, .tree = leaf},
                      {.name = "take",
                       .role = Role::found,
                       .item = true,
                       .find = true,
                       .work = true,
                       .tree = leaf,
                       .value = "total"},
                      {.name = "leave", .role = Role::done, .item = true, .work = true, .tree = leaf, .value = "total"},
                      {.name = "finish", .role = Role::done}},
            .code = {{"best[0] = 0", {start}},
                     {"for n, coin in row:", {}},
                     {"  total = coin + best[n - gap]", {}},
                     {"  if total > best[n - 1]: take it", {take}},
                     {"  else: leave it", {leave}},
                     {"return the last best", {finish}}},
            .item = "coin",
            .best = "total"};
        return info;
    }

private:
    enum Kind : std::uint8_t { start, take, leave, finish };

    [[nodiscard]] Table initial() const override { return {}; }

    [[nodiscard]] Steps run(Table& table) const override {
        if (table.best.empty()) {
            table.best.push_back(0);
            co_yield Step{.kind = start, .node = 0};
        }
        while (table.best.size() <= coins_.size()) {
            co_yield checkpoint;
            const auto coin = static_cast<Place>(table.best.size() - 1);
            const std::int32_t total = coins_[coin] + table.best[far_enough(coin, gap_)];
            const bool better = total > table.best.back();
            table.best.push_back(std::max(total, table.best.back()));
            co_yield Step{.kind = better ? take : leave,
                          .place = coin,
                          .node = coin + 1,
                          .parent = better ? far_enough(coin, gap_) : coin,
                          .value = total,
                          .best = table.best.back()};
        }
        co_yield Step{.kind = finish, .best = table.best.back()};
    }

    [[nodiscard]] Sentence describe(const Table& /*table*/, const Step& step) const override {
        if (step.kind == start) return "With no coins, the most is 0.";
        if (step.kind == finish) return compose("The most that can be taken is {}.", secret(step.best));
        return compose("Coin #{} brings the total to {}, {}.", step.place, secret(step.value),
                       step.kind == take ? "a new best" : "which is no better");
    }

    [[nodiscard]] Inspection show(const Table& table) const override {
        return {.fields = {{"Best", secret(table.best.empty() ? 0 : table.best.back())}}};
    }

    [[nodiscard]] Marks mark(const Table& table, const Step* step) const override {
        if (step == nullptr) return {};
        Marks marks{.node = step->node};
        if (step->place != nowhere) marks.places = {{step->place}};
        PathMark taken{.role = Role::found, .label = "Taken", .secret = true};
        for (auto n = static_cast<Place>(table.best.size() - 1); n > 0;) {
            const bool takes = table.best[n] > table.best[n - 1];
            if (takes) taken.waypoints.insert(taken.waypoints.begin(), {n - 1, static_cast<int>(n - 1), true});
            n = takes ? far_enough(n - 1, gap_) : n - 1;
        }
        if (!taken.waypoints.empty()) marks.paths = {taken};
        return marks;
    }

    [[nodiscard]] Solution result(const Table& table) const override {
        return {.answer = table.best.empty() ? 0 : table.best.back()};
    }

    InputPtr input_;
    const std::vector<std::int32_t>& coins_ = input_->as<Row>().coins;
    std::int64_t gap_;
};

std::shared_ptr<const Search> fill_table(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<FillTable>(input, task.number("gap"));
}

int resemblance(const InputText& text) { return text.lines[0].text.starts_with(heading) ? 90 : 0; }

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    const Line& line = text.lines[0];
    if (!line.text.starts_with(heading)) return line.refuse(0, "start the line with 'Coins:'");
    auto row = std::make_shared<Row>();
    for (auto at = heading.size(); (at = line.text.find_first_not_of(' ', at)) != std::string_view::npos;) {
        const auto word = line.text.substr(at, line.text.find(' ', at) - at);
        const auto coin = parse_number(word);
        if (!coin || *coin < 0 || *coin > largest_coin) {
            return line.refuse(at, "this is not a coin; write a number from 0 to " + grouped(largest_coin));
        }
        if (row->coins.size() == most_coins) return line.refuse(at, "a row has at most " + counted(most_coins, "coin"));
        row->coins.push_back(static_cast<std::int32_t>(*coin));
        at += word.size();
    }
    for (const Line& extra : std::span(text.lines).subspan(1)) warn_skipped(extra, "the row of coins", warnings);
    return row;
}

// One pass, so there is no need to watch the limits.
std::vector<Solution> solve(const InputPtr& input, std::span<const Task> tasks, const Limits& /*limits*/) {
    std::vector<Solution> solutions;
    for (const Task& task : tasks) {
        std::vector<std::int64_t> best{0};
        for (Place place = 0; const auto coin : input->as<Row>().coins) {
            best.push_back(std::max(best.back(), coin + best[far_enough(place++, task.number("gap"))]));
        }
        solutions.emplace_back().answer = best.back();
    }
    return solutions;
}

// A graph in which each coin is linked to the next.
Places places(const InputPtr& input, const Task& /*task*/) {
    const auto& coins = input->as<Row>().coins;
    std::vector<std::vector<Place>> neighbours(coins.size());
    for (Place coin = 1; coin < coins.size(); ++coin) {
        neighbours[coin - 1].push_back(coin);
        neighbours[coin].push_back(coin - 1);
    }
    return {.count = static_cast<Place>(coins.size()),
            .name = [](Place place) { return "#" + std::to_string(place); },
            .links = [neighbours](Place place) { return std::span(neighbours[place]); },
            .weight = [&coins](Place place) { return coins[place]; },
            .owner = input};
}

std::string generate(const GeneratorOptions& options) {
    Random random(options.seed);
    Row row;
    row.coins.resize(options.size);
    for (auto& coin : row.coins) coin = random.between(1, 99);
    return row.text();
}

} // namespace

std::string Row::summary() const { return counted(std::ssize(coins), "coin"); }

std::string Row::text() const { return fmt::format("{} {}\n", heading, fmt::join(coins, " ")); }

const Puzzle& puzzle() {
    static const Puzzle puzzle{
        .info =
            {.name = "coins",
             .title = "Coins",
             .origin = "a toy",
             .about = "Take the most from a row of coins, but none too close together",
             .input = "a row of coins",
             .place = "coin",
             .work_unit = "coins weighed",
             .questions = {"Most, with no neighbours", "Most, three places apart"},
             .parameters = {{.name = "gap",
                             .label = "Gap",
                             .help = "The least distance between two coins taken",
                             .presets = {2, 3},
                             .lowest = 1,
                             .highest = 100,
                             .slider_highest = 10}},
             .algorithms = {{.name = "table",
                             .make = fill_table,
                             .summary = "The best of the first n coins, for each n in turn"}},
             .generator = {.styles = {"even"}, .size_help = "coins", .size = 20, .smallest = 1, .largest = most_coins},
             .example = "Coins: 5 1 2 10 6\n"},
        .resemblance = resemblance,
        .parse = parse,
        .solve = solve,
        .places = places,
        .generate = generate};
    return puzzle;
}

} // namespace searchlight::coins
