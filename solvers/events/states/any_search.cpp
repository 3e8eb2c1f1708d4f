#include "solvers/events/states/any_search.hpp"

#include "solvers/events/reader.hpp"

namespace searchlight::events {
namespace {

struct AnyText final : Input {
    explicit AnyText(std::string_view its_bytes) : held(its_bytes) {}
    [[nodiscard]] std::string summary() const override {
        return held.empty() ? "no input" : counted(std::ranges::count(trim(held), '\n') + 1, "line");
    }
    [[nodiscard]] std::string text() const override { return held; }

    std::string held;
};

std::shared_ptr<const Claims> no_claims(const InputPtr& /*input*/, const Task& /*task*/, const Limits& /*limits*/) {
    return std::make_shared<const StateClaims>(Places(), StateReading());
}

std::shared_ptr<const Search> no_search(const InputPtr& input, const Task& task, const Limits& limits) {
    return std::make_shared<const LogSearch>(
        Reader({&any_search(), input, task}, no_claims(input, task, limits), {}).read({}, limits));
}

// Whether most of the text is the map, and not lines that happen to be equally long.
bool is_map(const Loaded& grid, const InputText& text) {
    const Places places = grid.puzzle->places(grid.input, grid.puzzle->task(1));
    const std::size_t rows = places.count / places.columns;
    const auto is_list = [](const Line& line) { return line.text.contains(',') || line.text.contains(": "); };
    return rows >= 2 && places.columns >= 2 && !is_list(text.lines[0]) &&
           (!text.lines[0].text.contains(' ') || places.characters.contains(U'#')) &&
           std::ranges::count(places.characters, U'?') * 8 < places.count;
}

} // namespace

const Puzzle& any_search() {
    static const Puzzle puzzle{
        .info = {.name = "search",
                 .title = "Your search",
                 .place = "state",
                 .work_unit = "states visited",
                 .algorithms = {{"none", no_search, "There is no solver for this input"}},
                 .sample_events = {{"where a state enters the queue", "@queue {state} cost={cost} parent={parent}"},
                                   {"where it leaves the queue", "@visit {state} cost={cost}"},
                                   {"where it is the goal", "@found {state} cost={cost}"}}},
        .parse = [](const InputText&, bool, Warnings&) -> Result<InputPtr> { return refuse("it is no puzzle"); },
        .solve = [](const InputPtr&, std::span<const Task> tasks,
                    const Limits&) { return std::vector<Solution>(tasks.size()); },
        .places = [](const InputPtr&, const Task&) { return Places(); },
        .claims = no_claims};
    return puzzle;
}

Result<Loaded> load_beside_events(std::string_view bytes, const Puzzles& puzzles) {
    Loaded unknown{&any_search(), std::make_shared<const AnyText>(bytes)};
    if (bytes.empty()) return unknown;
    const auto text = read_input(bytes);
    if (!text) return std::unexpected(text.error());
    auto known = load(bytes, puzzles);
    const auto is_meant = [&](const Puzzle* puzzle) {
        return puzzle->resemblance != nullptr && puzzle->resemblance(*text) >= unmistakable;
    };
    if (std::ranges::any_of(puzzles, is_meant)) return known;
    // A damaged input is refused, but a word that only might be a passcode is not worth a warning.
    if (known && (known->warnings.empty() || (text->lines.size() == 1 && is_letter(text->lines[0].text[0]))))
        return known;
    const Puzzle* grid = find_puzzle(puzzles, grid_name);
    auto map = grid != nullptr ? load(bytes, puzzles, grid) : refuse("there is no grid");
    if (!map || !is_map(*map, *text)) return unknown;
    // These are about the grid's own start and goal, or what follows the map, and the program has its own rules.
    map->warnings.clear();
    return map;
}

} // namespace searchlight::events
