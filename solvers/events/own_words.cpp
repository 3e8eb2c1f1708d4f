#include "solvers/events/own_words.hpp"

#include <algorithm>
#include <array>

#include "solvers/text/text.hpp"

namespace searchlight::events {
namespace {

// In both lists, part 1 and part 2 take turns.
constexpr std::array<std::string_view, 10> part_numbers{"1", "2", "01", "02", "one", "two", "a", "b", "i", "ii"};
constexpr std::array<std::string_view, 8> part_phrases{"first part",   "second part",   "first star", "second star",
                                                       "first answer", "second answer", "silver",     "gold"};

// A word that a part's number may follow.
struct LabelWord {
    std::string_view word;
    int numbers;           // how many of `part_numbers` it takes
    bool is_value = false; // "Answer 2" and "Answer -1" may be answers, so such a label needs a value after it
};
constexpr auto label_words = std::to_array<LabelWord>({{"part", 10},
                                                       {"pt", 6},
                                                       {"p", 6},
                                                       {"star", 6},
                                                       {"task", 6},
                                                       {"teil", 6},
                                                       {"answer", 2, true},
                                                       {"solution", 2, true},
                                                       {"puzzle", 2, true},
                                                       {"result", 2, true}});

constexpr bool is_in_word(char c) { return is_letter_or_digit(c) || c == '_'; }

std::string_view first_word(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_in_word)};
}

// The label at the start of a text in lower case.
std::optional<PartLabel> leading_label(std::string_view text) {
    // Testing the first letter by itself keeps a log of millions of lines quick to read.
    const auto begins_with = [&](std::string_view word) { return text[0] == word[0] && text.starts_with(word); };
    for (int index = 0; const std::string_view phrase : part_phrases) {
        if (begins_with(phrase) && first_word(text.substr(phrase.size())).empty())
            return PartLabel{phrase, index % 2 + 1};
        ++index;
    }
    for (const auto& [word, numbers, is_value] : label_words) {
        if (!begins_with(word)) continue;
        const std::size_t at = std::min(text.find_first_not_of(is_value ? " _#" : " _#.-", word.size()), text.size());
        const std::string_view number = first_word(text.substr(at));
        const auto index = static_cast<int>(std::ranges::find(part_numbers, number) - part_numbers.begin());
        if (index < numbers && (!is_value || std::ranges::any_of(text.substr(at + number.size()), is_in_word)))
            return PartLabel{text.substr(0, at + number.size()), index % 2 + 1};
    }
    return std::nullopt;
}

// The 1 of "1,651" is no part's number.
bool starts_with_thousands(std::string_view text) {
    if (!text.starts_with(',') && !text.starts_with('.')) return false;
    const std::string_view group = first_word(text.substr(1));
    return group.size() == 3 && std::ranges::all_of(group, is_digit);
}

} // namespace

std::optional<PartLabel> label_at(std::string_view lower, std::size_t at) {
    if (!is_letter(lower[at]) || (at > 0 && is_letter(lower[at - 1]))) return std::nullopt;
    const auto label = leading_label(lower.substr(at));
    if (!label || starts_with_thousands(lower.substr(at + label->text.size()))) return std::nullopt;
    return PartLabel{lower.substr(at, label->text.size()), label->part};
}

std::vector<PartLabel> part_labels(std::string_view line) {
    const std::string lower = lower_case(line);
    std::vector<PartLabel> labels;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const auto label = label_at(lower, at);
        if (!label) continue;
        labels.emplace_back(line.substr(at, label->text.size()), label->part);
        at += label->text.size();
    }
    return labels;
}

std::string without_colours(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find("\x1B["); at != std::string_view::npos; at = text.find("\x1B[")) {
        plain += text.substr(0, at);
        text.remove_prefix(at + 2);
        const char* last =
            std::find_if(text.data(), text.data() + text.size(), [](char c) { return c >= '@' && c <= '~'; });
        text = {last == end_of(text) ? last : last + 1, end_of(text)};
    }
    return plain.append(text);
}

} // namespace searchlight::events
