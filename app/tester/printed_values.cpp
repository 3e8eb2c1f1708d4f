#include "app/tester/printed_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "solvers/events/own_words.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/words.hpp"

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

constexpr std::size_t lines_at_each_end = 1000;
constexpr std::size_t longest_line = 4096;
constexpr std::size_t most_values = 400;

struct Regexes {
    Regex time = *Regex::compile(
        R"((?i)(?<![\w.])\d[\d,]*(?:\.\d+)?(?:e-?\d+)? ?(?:[nµμum]?s|secs?|(?:nano|micro|milli)s|(?:nano|micro|milli)?seconds?)\b|\d+(?::\d\d){2}(?:\.\d+)?)"
        R"(|\b(?:took|elapsed|duration|runtime)(?: time)?\W{1,4}[\d.,]+)");
    Regex cause = *Regex::compile(R"(^\S.*(?:Error|Exception|panicked|[Aa]ssertion)|^(?:Error|panic:|fatal error))");
    Regex comma = *Regex::compile(R"((?<=\d),(?=\d))");
    Regex dot = *Regex::compile(R"((?<=(?<![\d.])[1-9]\d{0,2}(?:\.\d{3}){0,4})\.(?=\d{3}(?!\d)))");
    // All that may stand between a label and its answer.
    Regex filler = *Regex::compile(R"((?i)\A(?:\W|_|answer|result|solution|is|was|final)*\z)");
    Regex word = *Regex::compile(R"([A-Za-z]*[a-z][A-Za-z]*)");
};

const Regexes& regexes() {
    static const Regexes all;
    return all;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::string_view line : split(text, '\n')) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        // A progress line is written over.
        line = line.substr(line.rfind('\r') + 1);
        if (!trim(line).empty()) lines.push_back(line);
    }
    return lines;
}

std::string plain_line(std::string_view line) {
    if (line.size() > longest_line) line = line.substr(line.size() - longest_line);
    std::string plain = events::without_colours(line);
    std::ranges::replace(plain, '\t', ' ');
    return printable(plain);
}

// Empty for a number that is not whole, such as a time without its unit.
std::optional<Answer> answer_of(const Regex::Match& match) {
    const std::string_view number = match[1];
    const std::string_view fraction = match[2];
    const std::string_view nothing = match[3];
    if (!nothing.empty()) return Answer();
    if (number.empty()) return Answer(std::string(match[0]));
    const auto parsed =
        fraction.find_first_not_of(".0") == std::string_view::npos ? parse_number(number) : std::nullopt;
    return parsed ? std::optional(Answer(*parsed)) : std::nullopt;
}

} // namespace

Result<ValueFinder> ValueFinder::create(const Testing& testing, const std::string& match) {
    ValueFinder finder;
    // A word may have the passcode, or anything else, stuck to its front.
    const std::string word = testing.word_pattern.empty() ? "" : fmt::format(R"(|\b\w*?{}\b)", testing.word_pattern);
    finder.value_ = *Regex::compile(
        R"((?<!\w|\d\.)(-?(?:\d{1,3}(?:[,_'\x{202f}]\d{3})+(?!\d)|\d+))(\.\d+(?:e-?\d+)?)?(?=[nL]?\b)|(?i:\b(none|null|nil|undefined|nan|inf|infinity)\b))" +
        word);
    if (match.empty()) return finder;
    auto compiled = Regex::compile(match);
    if (!compiled) return refuse("--match " + compiled.error().cause);
    finder.match_ = *compiled;
    return finder;
}

std::vector<std::string> ValueFinder::lines_of(std::string_view text) const {
    std::string plain;
    std::vector<std::string_view> lines;
    if (match_) {
        plain = events::without_colours(text);
        for (const Regex::Match& match : match_->matches(plain))
            lines.insert(lines.end(), match.begin() + (match.size() > 1 ? 1 : 0), match.end());
    } else {
        lines = split_lines(text);
        std::erase_if(lines, [](std::string_view line) { return is_event_line(line); });
    }
    std::vector<std::string> kept;
    for (std::size_t i = 0; i < lines.size() && kept.size() < 3 * lines_at_each_end; ++i) {
        const bool at_an_end = i < lines_at_each_end || i + lines_at_each_end >= lines.size();
        if (at_an_end || (kept.size() < 2 * lines_at_each_end && lower_case(lines[i]).contains("part")))
            kept.push_back(plain_line(lines[i]));
    }
    return kept;
}

void ValueFinder::add_values(const std::vector<std::string>& lines, bool on_errors, bool dotted, std::string_view quote,
                             std::vector<PrintedValue>& found) const {
    int heading = 0;
    for (const std::string& line : lines) {
        std::string text = regexes().time.replace(line, " ");
        const bool is_timed = text != line;
        // Where dots mark thousands, a comma parts two numbers.
        if (dotted) text = regexes().dot.replace(regexes().comma.replace(text, " "), "");
        const auto labels = events::part_labels(text);
        const bool bare = regexes().word.matches(value_.replace(text, " ")).empty();
        const std::size_t count_before = found.size();
        for (const Regex::Match& match : value_.matches(text)) {
            const char* at = match[0].data();
            const auto value = answer_of(match);
            ValueKind kind{.on_errors = on_errors, .label = labels.empty() ? heading : labels[0].part, .bare = bare};
            bool in_label = false;
            for (const auto& [label, part] : labels) {
                if (label.data() > at) break;
                in_label = at < end_of(label);
                kind.label = part;
                kind.direct = !in_label && !regexes().filler.matches({end_of(label), at}).empty();
            }
            if (!value || in_label || match[0] == quote) continue;
            for (const Regex::Match& word : regexes().word.matches({text.data(), at})) {
                if (quote.empty() || !word[0].starts_with(quote)) kind.words.append(word[0]).append(" ");
            }
            found.push_back({.value = *value, .kind = std::move(kind), .line = line});
            if (found.size() - count_before == most_values) break;
        }
        // "Part 1 took 3 ms" is no heading.
        if (!labels.empty()) heading = found.size() == count_before && !is_timed ? labels.back().part : 0;
    }
}

std::vector<PrintedValue> ValueFinder::find(const ProgramRun& run, const Input& input,
                                            std::span<const Observation> right) const {
    const std::string_view quote = input.quote() ? input.quote()->text : "";
    // What a crash prints on standard error is no answer.
    const std::array streams{lines_of(run.output), lines_of(run.succeeded() ? run.errors : "")};
    const auto values = [&](bool dotted) {
        std::vector<PrintedValue> all;
        for (const int stream : {0, 1}) add_values(streams[stream], stream == 1, dotted, quote, all);
        return all;
    };
    const auto hits = [&](const std::vector<PrintedValue>& all) {
        return std::ranges::count_if(right, [&](const Observation& one) {
            return std::ranges::count(all, one.given, &PrintedValue::value) > 0;
        });
    };
    std::vector<PrintedValue> found = values(false);
    if (hits(found) < std::ssize(right)) {
        if (auto dotted = values(true); hits(dotted) > hits(found)) found = std::move(dotted);
    }

    std::map<ValueKind, int> counts;
    for (PrintedValue& value : found) value.before = counts[value.kind]++;
    for (PrintedValue& value : found) value.after = counts[value.kind] - value.before - 1;
    std::erase_if(found,
                  [](const PrintedValue& value) { return std::min(value.before, value.after) >= values_at_each_end; });
    if (found.size() > most_values) found.erase(found.begin() + most_values / 2, found.end() - most_values / 2);
    return found;
}

std::string last_lines(std::string_view text) {
    constexpr std::size_t most_lines = 12;
    constexpr std::size_t most_characters = 200;
    const auto lines = split_lines(text);
    const auto shown = [](std::string_view line) {
        return plain_line(line.substr(0, most_characters)) + (line.size() > most_characters ? "...\n" : "\n");
    };
    const std::size_t first = lines.size() - std::min(lines.size(), most_lines);
    std::string last;
    // Most languages print the cause before a long list of calls.
    for (std::size_t i = lines.size(); i-- > lines.size() - std::min(lines.size(), lines_at_each_end);) {
        if (regexes().cause.matches(plain_line(lines[i])).empty()) continue;
        if (i < first) last = shown(lines[i]) + (i + 1 < first ? "...\n" : "");
        break;
    }
    for (std::size_t i = first; i < lines.size(); ++i) last += shown(lines[i]);
    return last;
}

} // namespace searchlight
