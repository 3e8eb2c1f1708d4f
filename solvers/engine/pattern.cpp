#include "solvers/engine/pattern.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

using Form = Statement::Form;
using Test = Condition::Test;

// What it takes for a statement to be shown. The failures are predicted to the last digit, so a few are enough.
constexpr int least_fresh_runs = 30;
constexpr int least_fresh_failures = 6;
constexpr double least_ruled_out = 10;
constexpr int least_answers = 5; // different ones, since a program that finds nothing fits many statements

// Holds one run's things as bits, so that a million statements can be checked against them.
class Judge {
public:
    Judge(const Patterns& patterns, const JudgedRun& run, Things things)
        : patterns_(patterns),
          run_(run),
          things_(std::move(things)),
          best_(bits([&](std::size_t i) { return things_.all[i].is_best; })),
          giving_(bits([&](std::size_t i) { return things_.all[i].gives; })) {
        for (int kind = 0; kind <= std::ssize(patterns.near_misses); ++kind)
            kinds_.push_back(bits([&](std::size_t i) { return things_.all[i].near_miss == kind; }));
    }

    [[nodiscard]] std::span<const int> values(std::size_t thing) const {
        return std::span(things_.values).subspan(thing * patterns_.properties.size(), patterns_.properties.size());
    }

    [[nodiscard]] std::size_t size() const { return things_.all.size(); }
    [[nodiscard]] std::int64_t excess() const { return score(run_.given) - score(run_.right); }

    bool allows_failure(const Statement& statement) {
        if (statement.form == Form::counts_also) return covered(statement, kinds_[statement.number]) > 0;
        if (statement.form < Form::misses || statement.form == Form::flaw || statement.form == Form::legal) return true;
        return patterns_.is_count ? covered(statement, kinds_[0]) > 0 : covered(statement, best_) == count(best_);
    }

    bool fits(const Statement& statement) {
        switch (statement.form) {
            case Form::off_by:
            case Form::equals:
                return fits_amount(statement);
            case Form::misses:
                return patterns_.is_count ? covered(statement, kinds_[0]) == -excess() : fits_best(statement);
            case Form::counts_twice:
                return covered(statement, kinds_[0]) == excess();
            case Form::counts_also:
                return covered(statement, kinds_[statement.number]) == excess();
            case Form::flaw:
                return !run_.is_wrong || patterns_.has_flaw(run_, statement.number);
            case Form::legal:
                return !run_.is_wrong || (count(giving_) > 0 && !is_nothing(run_.given));
            default:
                return !run_.is_wrong || allows_failure(statement);
        }
    }

private:
    using Bits = std::vector<std::uint64_t>;

    static std::int64_t score(const Answer& answer) { return Solution{.answer = answer}.score().value_or(0); }

    static std::int64_t count(const Bits& among) {
        std::int64_t sum = 0;
        for (const std::uint64_t word : among) sum += std::popcount(word);
        return sum;
    }

    template <class Holds>
    [[nodiscard]] Bits bits(const Holds& holds) const {
        Bits found((size() + 63) / 64);
        for (std::size_t i = 0; i < size(); ++i) found[i / 64] |= std::uint64_t{holds(i)} << i % 64;
        return found;
    }

    const Bits& meeting(const Condition& condition) {
        const auto [entry, is_new] = meeting_.try_emplace({condition.test, condition.property, condition.value});
        if (is_new) entry->second = bits([&](std::size_t i) { return condition.holds(values(i)); });
        return entry->second;
    }

    std::int64_t covered(const Statement& statement, const Bits& among) {
        const Bits& first = meeting(statement.first);
        const Bits& second = meeting(statement.second);
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < among.size(); ++i)
            sum += std::popcount(among[i] & (statement.either ? first[i] | second[i] : first[i] & second[i]));
        return sum;
    }

    // Every better solution is missed, and one that gives the program's answer is not.
    bool fits_best(const Statement& statement) {
        const std::int64_t giving = covered(statement, giving_);
        if (!run_.is_wrong) return size() == 0 || giving < count(giving_);
        return (giving < count(giving_) || is_nothing(run_.given)) &&
               covered(statement, kinds_[0]) - giving == count(kinds_[0]) - count(giving_);
    }

    [[nodiscard]] bool fits_amount(const Statement& statement) const {
        const Condition& amount = statement.first;
        if (amount.test == Test::always) return excess() == amount.value || (!run_.is_wrong && is_nothing(run_.right));
        for (std::size_t i = 0; i < size(); ++i) {
            const std::int64_t wanted = statement.form == Form::equals ? score(run_.given) : excess();
            if (things_.all[i].is_best && std::int64_t{amount.value} * values(i)[amount.property] == wanted)
                return true;
        }
        return false;
    }

    const Patterns& patterns_;
    const JudgedRun& run_;
    Things things_;
    Bits best_;
    Bits giving_;
    std::vector<Bits> kinds_;
    std::map<std::tuple<Test, std::uint8_t, int>, Bits> meeting_;
};

bool is_flag(const Property& property) { return !property.high.contains('{') && !property.low.contains('{'); }

// The conditions on the values that occur, in the order in which they are preferred.
std::vector<Condition> conditions_on(const Patterns& patterns, const std::vector<std::set<int>>& values) {
    std::vector<Condition> conditions;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Property& property = patterns.properties[index];
        const auto add = [&](std::string_view phrase, Test test, int value) {
            if (!phrase.empty()) conditions.push_back({test, static_cast<std::uint8_t>(index), value});
        };
        if (is_flag(property)) {
            add(property.high, Test::high, 1);
            add(property.low, Test::low, 0);
            continue;
        }
        // A phrase such as "go at least 0 to the left" would be true, but not plain.
        for (const int value : values[index]) add(value >= 0 ? property.equal : "", Test::equal, value);
        for (auto value = values[index].rbegin(); value != values[index].rend(); ++value)
            add(*value > 0 ? property.high : "", Test::high, *value);
        for (const int value : values[index]) add(value >= 0 ? property.low : "", Test::low, value);
    }
    return conditions;
}

std::string phrase_of(const Condition& condition, const Patterns& patterns) {
    const Property& property = patterns.properties[condition.property];
    const std::array phrases{std::string_view(), property.equal, property.high, property.low};
    std::string phrase =
        fmt::format(fmt::runtime(phrases[std::to_underlying(condition.test)]), grouped(condition.value));
    for (const std::string_view plural : {" 1 moves", " 1 valves", " 1 minutes", " 1 tunnels", " 1 times"}) {
        if (const std::size_t at = phrase.find(plural); at != std::string::npos)
            phrase.erase(at + plural.size() - 1, 1);
    }
    return phrase;
}

std::string sentence_of(const Statement& statement, const Patterns& patterns) {
    const auto& [form, first, second, either, number] = statement;
    const std::string_view amount = patterns.properties[first.property].amount;
    if (form == Form::equals) return fmt::format("Your answer is always {}.", amount);
    if (form == Form::off_by) {
        return fmt::format("Your answer is always too {} by {}.", first.value > 0 ? "high" : "low",
                           first.test == Test::always ? grouped(std::abs(first.value)) : std::string(amount));
    }
    if (form == Form::flaw) return fmt::format("Whenever you are wrong, {}.", patterns.flaws[number]);
    if (form == Form::legal)
        return fmt::format("Your answers are all those of legal {}, but you lose the best ones.", patterns.noun);
    if (const std::string_view input = patterns.properties[first.property].input;
        form == Form::right_unless && !input.empty())
        return fmt::format("You were wrong only where {}.", input);
    std::string which = phrase_of(first, patterns);
    if (second.test != Test::always) which += (either ? ", or that " : " and ") + phrase_of(second, patterns);
    if (form == Form::misses) return fmt::format("You miss exactly the {} that {}.", patterns.noun, which);
    if (form == Form::counts_twice) return fmt::format("You count twice exactly the {} that {}.", patterns.noun, which);
    if (form == Form::counts_also) {
        return fmt::format("You also count the {} that {}{}.", patterns.noun, patterns.near_misses[number - 1],
                           which.empty() ? "" : ", if they " + which);
    }
    return fmt::format("You were wrong only where {} {} {}.", patterns.is_count ? "some" : "all the best",
                       patterns.noun, which);
}

} // namespace

PatternSearch::PatternSearch(const Patterns& patterns, std::span<const JudgedRun> runs, const Limits& limits)
    : patterns_(patterns), limits_(limits) {
    propose(runs);
    // The wrong answers rule out most statements, so they go first.
    for (const bool wrong : {true, false}) {
        for (const JudgedRun& run : runs) {
            if (run.is_wrong == wrong && is_open()) check(run);
        }
    }
}

void PatternSearch::propose(std::span<const JudgedRun> runs) {
    constexpr std::size_t most_sources = 12;
    constexpr std::size_t most_values = 48; // of one property
    std::vector<Judge> sources;
    std::vector<std::set<int>> values(patterns_.properties.size());
    for (const JudgedRun& run : runs) {
        auto things = run.is_wrong && sources.size() < most_sources ? patterns_.things(run, limits_) : std::nullopt;
        if (!things) continue;
        const Judge& judge = sources.emplace_back(patterns_, run, std::move(*things));
        for (std::size_t thing = 0; thing < judge.size(); ++thing) {
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (values[i].size() < most_values) values[i].insert(judge.values(thing)[i]);
            }
        }
    }
    if (sources.empty()) return;
    const auto offer = [&](const Statement& statement) {
        if (std::ranges::all_of(sources, [&](Judge& judge) { return judge.fits(statement); }))
            fitting_.push_back({statement});
    };
    const auto offer_forms = [&](Condition first, Condition second, bool either) {
        if (sources[0].excess() < 0 || !patterns_.is_count) return offer({Form::misses, first, second, either});
        if (second.test == Test::always) offer({Form::counts_twice, first});
        for (int kind = 1; kind <= std::ssize(patterns_.near_misses) && !either; ++kind)
            offer({Form::counts_also, first, second, either, kind});
    };

    if (const std::int64_t excess = sources[0].excess(); excess != 0 && std::in_range<int>(excess))
        offer({Form::off_by, {.value = static_cast<int>(excess)}});
    for (std::uint8_t index = 0; const Property& property : patterns_.properties) {
        for (const auto& [form, sign] : {std::pair{Form::off_by, 1}, {Form::off_by, -1}, {Form::equals, 1}}) {
            if (!property.amount.empty()) offer({form, {Test::equal, index, sign}});
        }
        ++index;
    }
    for (int kind = 1; kind <= std::ssize(patterns_.near_misses); ++kind)
        offer({.form = Form::counts_also, .number = kind});
    std::vector<Condition> conditions = conditions_on(patterns_, values);
    for (const Condition& condition : conditions) offer_forms(condition, {}, false);
    for (const bool either : {true, false}) {
        for (auto first = conditions.begin(); first != conditions.end() && !limits_.expired(); ++first) {
            for (const Condition& second : std::span(first + 1, conditions.end())) {
                if (second.property != first->property) offer_forms(*first, second, either);
            }
        }
    }
    for (int flaw = 0; flaw < std::ssize(patterns_.flaws); ++flaw) offer({.form = Form::flaw, .number = flaw});
    for (const Condition& condition : conditions) offer({Form::right_unless, condition});
    for (std::uint8_t index = 0; const Property& property : patterns_.properties) {
        if (!property.input.empty()) offer({Form::right_unless, {Test::high, index, 1}});
        ++index;
    }
    if (!patterns_.is_count) offer({Form::legal});
}

bool PatternSearch::check(const JudgedRun& run) {
    auto things = patterns_.things(run, limits_);
    // A run that there was no time for might have refuted them all.
    if (limits_.expired()) fitting_.clear();
    if (!things) return false;
    Judge judge(patterns_, run, std::move(*things));
    std::erase_if(fitting_, [&](const Fit& fit) { return !judge.fits(fit.statement); });
    for (Fit& fit : fitting_) {
        if (fit.statement.form == Form::right_unless) fit.allows.push_back(judge.allows_failure(fit.statement));
    }
    checked_.push_back(run);
    return true;
}

void PatternSearch::test(const JudgedRun& fresh) {
    if (!is_open() || !check(fresh)) return;
    ++fresh_;
    fresh_failures_ += fresh.is_wrong ? 1 : 0;
}

// How many of the fresh runs in which the statement allows no failure would have failed, were it beside the point. Many
// properties go with a large input, and so do failures, so each run is compared with those of about its size.
double PatternSearch::failures_ruled_out(const Fit& fit) const {
    double expected = 0;
    for (std::size_t run = checked_.size() - fresh_; run < checked_.size(); ++run) {
        if (fit.allows[run] || is_nothing(checked_[run].right)) continue;
        const std::int64_t size = checked_[run].size;
        const auto is_alike = [&](const JudgedRun& other) {
            return 4 * std::abs(other.size - size) <= size && !is_nothing(other.right);
        };
        const auto failures =
            std::ranges::count_if(checked_, [&](const JudgedRun& other) { return is_alike(other) && other.is_wrong; });
        expected += static_cast<double>(failures) / static_cast<double>(std::ranges::count_if(checked_, is_alike));
    }
    return expected;
}

// A bound on a number is easily a chance fit, so it must tell nearly all the failures from the rest.
const PatternSearch::Fit* PatternSearch::leader() const {
    const auto failures = std::ranges::count_if(checked_, &JudgedRun::is_wrong);
    const Fit* closest = nullptr;
    double most_ruled_out = least_ruled_out;
    for (const Fit& fit : fitting_) {
        if (fit.statement.form == Form::legal && (closest != nullptr || fresh_failures_ < 2 * least_fresh_failures))
            break;
        if (fit.statement.form != Form::right_unless) return &fit;
        const bool is_sharp = 10 * failures >= 9 * std::ranges::count(fit.allows, true);
        const double ruled_out =
            is_sharp || is_flag(patterns_.properties[fit.statement.first.property]) ? failures_ruled_out(fit) : 0;
        if (ruled_out <= most_ruled_out) continue;
        most_ruled_out = ruled_out;
        closest = &fit;
    }
    return closest;
}

// An exact statement is tested where it expects a failure, and "right unless" where it allows none.
bool PatternSearch::is_telling(const JudgedRun& run) const {
    auto things = is_open() ? patterns_.things(run, limits_) : std::nullopt;
    if (!things) return false;
    Judge judge(patterns_, run, std::move(*things));
    if (fitting_[0].statement.form != Form::right_unless) return judge.allows_failure(fitting_[0].statement);
    const auto is_tested = [&](const Fit& fit) {
        return is_flag(patterns_.properties[fit.statement.first.property]) && !judge.allows_failure(fit.statement);
    };
    return std::ranges::any_of(fitting_, is_tested);
}

bool PatternSearch::is_settled() const {
    if (!is_open() || fresh_ < 3 * least_fresh_runs) return !is_open();
    // "Right unless" predicts no answer, so only many runs can refute it. That is worth while if it rules anything out.
    const auto is_promising = [&](const Fit& fit) {
        return fit.statement.form == Form::right_unless && failures_ruled_out(fit) > 1.5;
    };
    if (fitting_[0].statement.form == Form::right_unless && fresh_ % least_fresh_runs != 0) return false;
    if (fitting_[0].statement.form == Form::right_unless && std::ranges::any_of(fitting_, is_promising)) return false;
    return fresh_failures_ >= 3 * least_fresh_failures ||
           (fitting_.back().statement.form == Form::right_unless && fitting_[0].statement.form == Form::right_unless);
}

std::optional<Pattern> PatternSearch::result() const {
    std::set<Answer> answers;
    for (const JudgedRun& run : checked_) answers.insert(run.given);
    const Fit* best = leader();
    if (best == nullptr || fresh_ < least_fresh_runs || fresh_failures_ < least_fresh_failures ||
        std::ssize(answers) < least_answers)
        return std::nullopt;
    return Pattern{sentence_of(best->statement, patterns_), static_cast<int>(checked_.size()), fresh_,
                   patterns_.show(checked_, best->statement, limits_)};
}

} // namespace searchlight
