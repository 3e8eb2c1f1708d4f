// Each line may hold a candidate for the passcode, more or less surely. The surest wins; two that differ are refused.
// What is taken gets a warning unless it looks official.
#include "solvers/vault/passcode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "solvers/text/encoding.hpp"

namespace searchlight::vault {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t official_letters = 8;

// The form that holds any passcode at all, and in which those that are not one word are saved.
constexpr std::string_view verbatim_open = "Your puzzle input is `";
constexpr std::string_view verbatim_close = "`.";

// From the least sure to the surest. A Markdown heading, "# Input", looks like a word behind a margin.
enum class Form { none, behind_margin, in_code, word, fenced, sentence };

struct Candidate {
    Form form = Form::none;
    Line line; // narrowed to the passcode
};

bool is_word(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_letter_or_digit); }

bool is_lower_case(std::string_view word) {
    return std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

bool looks_official(std::string_view word) { return word.size() == official_letters && is_lower_case(word); }

// A path or a length.
bool looks_like_answer(std::string_view word) {
    return word.find_first_not_of("UDLR") == std::string_view::npos || std::ranges::all_of(word, is_digit);
}

std::string_view leading_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_letter_or_digit) - text.begin());
}

// Skips the quotes, Markdown emphasis and HTML tags that may stand before a word.
std::string_view skip_markup(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const auto mark : {" "sv, "\t"sv, ":"sv, "\""sv, "'"sv, "`"sv, "*"sv, "“"sv, "‘"sv}) {
            if (text.starts_with(mark)) text.remove_prefix(mark.size());
        }
        if (text.starts_with('<') && text.contains('>')) text.remove_prefix(text.find('>') + 1);
    }
    return text;
}

// Whether a passcode can end here, rather than go on with "-x" or be the first word of "is a list of...".
bool ends_sentence(std::string_view rest) {
    rest = trim(rest);
    if (rest.starts_with('.')) return rest.size() == 1 || !is_letter_or_digit(rest[1]);
    return rest.empty() || std::ranges::any_of(std::array{"\""sv, "'"sv, "`"sv, "*"sv, "<"sv, "”"sv, "’"sv},
                                               [&](auto mark) { return rest.starts_with(mark); });
}

// As in "Your puzzle input is below."
bool points_elsewhere(std::string_view word) {
    constexpr std::array words{"above"sv, "attached"sv, "below"sv, "here"sv, "next"sv, "this"sv};
    return std::ranges::find(words, word) != words.end();
}

std::optional<std::string_view> in_sentence(std::string_view text) {
    if (!text.contains('z')) return std::nullopt; // one quick pass rules out most lines
    if (text.size() > verbatim_open.size() + verbatim_close.size() && text.starts_with(verbatim_open) &&
        text.ends_with(verbatim_close)) {
        return text.substr(verbatim_open.size(), text.size() - verbatim_open.size() - verbatim_close.size());
    }
    constexpr std::string_view model = "our puzzle input ";
    for (auto at = text.find(model); at != std::string_view::npos; at = text.find(model, at + 1)) {
        // The cut keeps a huge line linear, and leaves a word that is too long still too long.
        constexpr std::size_t reach = 4 * max_passcode_bytes;
        const std::string_view rest = text.substr(at + model.size(), reach);
        for (const auto verb : {"is still"sv, "is"sv, "was"sv}) {
            if (!rest.starts_with(verb) || !leading_word(rest.substr(verb.size())).empty()) continue;
            const std::string_view object = skip_markup(rest.substr(verb.size()));
            const std::string_view word = leading_word(object);
            if (!word.empty() && !points_elsewhere(word) && ends_sentence(object.substr(word.size()))) return word;
        }
    }
    return std::nullopt;
}

std::string_view strip_backticks(std::string_view text) {
    while (text.size() > 2 && text.starts_with('`') && text.ends_with('`')) text = text.substr(1, text.size() - 2);
    return text;
}

Candidate candidate_of(const Line& line, bool in_fence) {
    if (const auto word = in_sentence(line.text)) return {Form::sentence, line.with(*word)};
    // Detection shows this every row of a map and every valve, so turn those down cheaply.
    if (line.text.ends_with('#') || line.text.contains('=')) return {};
    const Line inner = line.with(strip_backticks(unwrap(line).text));
    if (!is_word(inner.text)) return {};
    const bool margin = "/-;#*%>|"sv.contains(line.text[0]);
    return {margin ? Form::behind_margin : in_fence ? Form::fenced : Form::word, inner};
}

// Whether the code before a string assigns it or passes it on.
bool leads_to_value(std::string_view code) {
    const std::size_t sign = code.find_last_not_of("Rrbf# "); // a string may have a prefix
    return sign != std::string_view::npos && "=(:["sv.contains(code[sign]);
}

// Words between HTML tags, strings that code assigns or passes, and the ends of strings from the line before.
void add_candidates_in_code(std::span<const Piece> pieces, std::vector<Candidate>& candidates) {
    bool html = false;
    for (const Piece* before = nullptr; const Piece& piece : pieces) {
        const std::string_view lead(piece.start, std::to_address(piece.text.begin()));
        const bool first = before == nullptr || before->number != piece.number;
        if (first) html = trim(lead).starts_with('<');
        const bool is_value = html    ? !lead.ends_with("<title>")
                              : first ? piece.alone && trim(lead).empty()
                                      : leads_to_value(before->text);
        if (is_value && is_word(piece.text)) candidates.push_back({Form::in_code, piece});
        before = &piece;
    }
}

std::vector<Candidate> candidates_in(const InputText& text) {
    std::vector<Candidate> candidates;
    bool in_fence = false;
    for (const Line& line : text.lines) {
        if (is_fence(line)) {
            in_fence = !in_fence;
        } else if (const Candidate candidate = candidate_of(line, in_fence); candidate.form != Form::none) {
            candidates.push_back(candidate);
        }
    }
    add_candidates_in_code(text.pieces, candidates);
    return candidates;
}

struct Picked {
    Candidate best;
    Candidate conflict; // the first that is as sure, but differs
};

Picked choose_passcode(const InputText& text) {
    std::vector<Candidate> candidates = candidates_in(text);
    const auto official = [](const Candidate& candidate) {
        return candidate.form > Form::behind_margin && looks_official(candidate.line.text);
    };
    // Beside an official passcode, "Input" or "Day17" is a title.
    const auto title = [](const Candidate& candidate) {
        return candidate.form != Form::sentence && !is_lower_case(candidate.line.text);
    };
    if (std::ranges::any_of(candidates, official)) std::erase_if(candidates, title);
    // In a source that assigns an official passcode, a line such as `break` or a letter in quotes is only code.
    std::set<int> bare_lines;
    for (const Candidate& candidate : candidates) {
        if (candidate.form == Form::word) bare_lines.insert(candidate.line.number);
    }
    const auto assigned = [&](const Candidate& candidate) {
        return candidate.form == Form::in_code && official(candidate) && !bare_lines.contains(candidate.line.number);
    };
    const auto other_code = [&](const Candidate& candidate) {
        if (!bare_lines.contains(candidate.line.number))
            return candidate.form == Form::in_code && candidate.line.text.size() == 1;
        return !official(candidate) || candidate.line.text == "continue";
    };
    if (std::ranges::any_of(candidates, assigned)) std::erase_if(candidates, other_code);
    if (candidates.empty()) return {};
    const auto sureness = [](const Candidate& candidate) {
        return std::pair(candidate.form == Form::sentence || !looks_like_answer(candidate.line.text), candidate.form);
    };
    const Candidate best = std::ranges::max(candidates, {}, sureness);
    const auto conflict = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        return sureness(candidate) == sureness(best) && candidate.line.text != best.line.text;
    });
    return {best, conflict == candidates.end() ? Candidate() : *conflict};
}

// The one line of a text, fences apart.
const Line* only_line(const InputText& text) {
    if (text.lines.size() == 1) return text.lines.data();
    if (text.lines.size() == 3 && is_fence(text.lines[0]) && is_fence(text.lines[2])) return &text.lines[1];
    return nullptr;
}

// Whether a word is all of its line, or has only a pair of quotes around it.
bool bare_or_quoted(const Line& word, const Line& whole) {
    const std::string_view after(word.text.end(), whole.text.end());
    const bool opens = word.text.data() != whole.text.data();
    return opens ? after.ends_with(whole.text[0]) || after == "”" || after == "’" : after.empty();
}

Result<Line> find_passcode(const InputText& text, bool named) {
    const auto [best, conflict] = choose_passcode(text);
    if (const Line* line = only_line(text); named && line != nullptr && best.form != Form::sentence) {
        return best.form >= Form::word && bare_or_quoted(best.line, *line) ? best.line : *line;
    }
    if (conflict.form != Form::none) {
        return conflict.line.refuse(
            0, fmt::format("there are several passcodes, here and on line {}; keep only one", best.line.number));
    }
    if (best.form == Form::none) {
        return text.lines[0].refuse(0,
                                    "no line here is a passcode, which is one word of letters and digits; to use other "
                                    "characters, keep only the passcode's line and give --puzzle vault");
    }
    return best.line;
}

} // namespace

std::string Passcode::summary() const { return fmt::format("{}-byte passcode", word_.size()); }

std::string Passcode::text() const {
    return is_word(word_) ? word_ + '\n' : fmt::format("{}{}{}\n", verbatim_open, word_, verbatim_close);
}

int resemblance(const InputText& text) {
    const Candidate best = choose_passcode(text).best;
    if (best.form != Form::sentence) return best.form == Form::none ? 0 : 10;
    // A map or a cave outranks the sentence, unless it is inside it.
    return text.lines.size() == 1 ? 90 : 40;
}

Result<InputPtr> parse(const InputText& text, bool named, Warnings& warnings) {
    const auto found = find_passcode(text, named);
    if (!found) return std::unexpected(found.error());
    if (found->text.size() > max_passcode_bytes) {
        return found->refuse(max_passcode_bytes,
                             fmt::format("the passcode is over the limit of {} bytes; shorten it", max_passcode_bytes));
    }
    if (!looks_official(found->text)) {
        warnings.push_back(
            found->at(0, fmt::format("took \"{}\" as the passcode, though an official one is {} lower-case "
                                     "letters; check that this is your input",
                                     printable(found->text), official_letters)));
    }
    for (const Line& line : text.lines) {
        if (line.number != found->number) warn_skipped(line, "the passcode", warnings);
    }
    return std::make_shared<const Passcode>(std::string(found->text));
}

} // namespace searchlight::vault
