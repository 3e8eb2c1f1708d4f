#include "solvers/space/testing.hpp"

#include <bitset>
#include <cmath>

#include "solvers/engine/run.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/space/search.hpp"

namespace searchlight::space {
namespace {

std::bitset<256> bytes_in(std::string_view text) {
    std::bitset<256> bytes;
    for (const unsigned char byte : text) bytes[byte] = true;
    return bytes;
}

// A program reads only the kind of input that it was written for, and its characters tell the kind.
std::string style_like(const Puzzle& puzzle, const InputPtr& own) {
    constexpr int typical_size = 30;
    const GeneratorInfo& generator = puzzle.info.generator;
    if (!own || generator.styles.size() == 1) return std::string(generator.styles[0]);
    const std::bitset<256> wanted = bytes_in(own->text());
    const int size = std::clamp(typical_size, generator.smallest, generator.size);
    return std::string(std::ranges::min(generator.styles, {}, [&](std::string_view style) {
        return (bytes_in(puzzle.generate({1, size, std::string(style)})) ^ wanted).count();
    }));
}

} // namespace

InputPtr sample(const Puzzle& puzzle, const Sampling& sampling, double scale) {
    constexpr int most_tries = 200;
    const GeneratorInfo& generator = puzzle.info.generator;
    Random random(sampling.seed);
    GeneratorOptions options{.style = style_like(puzzle, sampling.own)};
    for (int tries = 0; tries < most_tries; ++tries) {
        // The few smallest sizes take turns, since the very smallest shows few bugs. Failed tries lead to larger ones.
        const auto above = static_cast<int>(scale * scale * (generator.size - generator.smallest));
        options.size = std::min(generator.size, generator.smallest + above + random.below(4 + tries));
        options.seed = random.next();
        const auto loaded = load(puzzle.generate(options), {}, &puzzle);
        if (!loaded || !puzzle.check_input(*loaded->input, sampling.task)) continue;
        if (sampling.wild || puzzle.solve(loaded->input, {&sampling.task, 1}, {})[0].score()) return loaded->input;
    }
    return nullptr;
}

std::vector<InputPtr> smaller(const Testing& testing, const InputPtr& input, const Sampling& sampling) {
    constexpr int count = 120;
    const std::int64_t too_large = 4 * testing.size(input, sampling.task).rank[0] + 100;
    std::vector<InputPtr> found;
    for (Sampling next = sampling; next.seed < sampling.seed + count; ++next.seed) {
        const InputPtr one = testing.sample(next, std::pow(static_cast<double>(next.seed - sampling.seed) / count, 2));
        if (!one) continue;
        if (testing.size(one, sampling.task).rank[0] > too_large) break;
        found.push_back(one);
    }
    return found;
}

InputSize size(const SpacePtr& space, const Input& input) {
    constexpr std::int64_t most_counted = 40'000;
    constexpr std::int64_t most_easy = 60;
    Run run(std::make_shared<const SpaceSearch>(space, Algorithm::bfs));
    const std::int64_t& states = run.state().as<Progress>()->states;
    while (states < most_counted && run.advance()) continue;
    return {{states, static_cast<std::int64_t>(input.bytes())},
            fmt::format("{}, {}{}", input.summary(), states < most_counted ? "" : "at least ",
                        counted(states, space->words.state)),
            states <= most_easy};
}

Workings workings(const SpaceClaims& claims, const Answer& given, const Limits& limits) {
    constexpr std::size_t most_listed = 24;
    const Space& space = claims.space();
    const auto [way, stop] = space.best(limits);
    if (stop != Stop::none) return {};
    if (!way) return {{fmt::format("No {} reaches the {}.", space.way_word(), space.words.goal)}};

    Workings workings{
        {fmt::format("{} {} {} has {}: {}.", space.is_tree ? "The" : "A", space.superlative(), space.way_word(),
                     space.price(way->cost), by_its_ends(way->moves, letters_in_a_line))}};
    const Walk walk = claims.follow(way->moves);
    for (std::size_t i = 0; i < std::min(walk.moves.size(), most_listed); ++i) {
        const Vertex from = i == 0 ? space.start() : walk.moves[i - 1].to;
        const std::string remark = space.remark(from);
        workings.lines.push_back(fmt::format("From {}{}: {}{}", space.name(from),
                                             remark.empty() ? "" : ", where " + remark, walk.moves[i].name,
                                             space.counts_moves ? "" : ", for " + grouped(walk.moves[i].cost)));
    }
    if (walk.moves.size() > most_listed)
        workings.lines.push_back(fmt::format("And {}.", counted(walk.moves.size() - most_listed, "more move")));
    const auto* theirs = std::get_if<std::string>(&given);
    if (theirs != nullptr && theirs->find_first_not_of(space.words.letters) == std::string::npos) {
        workings.shown = claims.show(claims.describe_end(*theirs), *theirs, claims.follow(*theirs).moves.size());
        workings.lines.push_back("Yours: " + workings.shown.caption.full);
    }
    if (way->equals.empty()) return workings;

    const Places& places = claims.places;
    std::string list = fmt::format("The {} on any such way:", counted(std::ssize(way->equals), space.words.place));
    for (std::size_t i = 0; i < std::min(way->equals.size(), 2 * most_listed); ++i)
        list += " " + places.label(way->equals[i]);
    workings.lines.push_back(list + (way->equals.size() > 2 * most_listed ? " ..." : ""));
    return workings;
}

} // namespace searchlight::space
