// Each line may offer a passcode, more or less surely. The surest offer wins; two that differ are refused.
#include "solvers/vault/passcode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "solvers/core/encoding.hpp"

namespace searchlight::vault {
namespace {

using namespace std::string_view_literals;

// The form that holds any passcode at all, and in which those that are not one word are saved.
constexpr std::string_view verbatim_open = "Your puzzle input is `";
constexpr std::string_view verbatim_close = "`.";

// From the least sure to the surest. A Markdown heading, "# Input", looks like a word behind a margin.
enum class Form { none, behind_margin, word, fenced, sentence };

struct Offer {
    Form form = Form::none;
    Line line; // narrowed to the passcode
};

bool is_word(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_letter_or_digit); }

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

std::optional<std::string_view> in_sentence(std::string_view text) {
    if (text.size() > verbatim_open.size() + verbatim_close.size() && text.starts_with(verbatim_open) &&
        text.ends_with(verbatim_close)) {
        return text.substr(verbatim_open.size(), text.size() - verbatim_open.size() - verbatim_close.size());
    }
    constexpr std::string_view subject = "our puzzle input ";
    for (auto at = text.find(subject); at != std::string_view::npos; at = text.find(subject, at + 1)) {
        // The cut keeps a huge line linear, and leaves a word that is too long still too long.
        constexpr std::size_t reach = 4 * max_passcode_bytes;
        const std::string_view rest = text.substr(at + subject.size(), reach);
        for (const auto verb : {"is still"sv, "is"sv, "was"sv}) {
            if (!rest.starts_with(verb) || !leading_word(rest.substr(verb.size())).empty()) continue;
            const std::string_view object = skip_markup(rest.substr(verb.size()));
            const std::string_view word = leading_word(object);
            if (!word.empty() && ends_sentence(object.substr(word.size()))) return word;
        }
    }
    return std::nullopt;
}

std::string_view strip_backticks(std::string_view text) {
    while (text.size() > 2 && text.starts_with('`') && text.ends_with('`')) text = text.substr(1, text.size() - 2);
    return text;
}

Offer offer_of(const Line& line, bool in_fence) {
    if (const auto word = in_sentence(line.text)) return {Form::sentence, line.with(*word)};
    // Detection shows this every row of a map and every valve, so turn those down cheaply.
    if (line.text.ends_with('#') || line.text.contains('=')) return {};
    const Line inner = line.with(strip_backticks(unwrap(line).text));
    if (!is_word(inner.text)) return {};
    const bool margin = "/-;#*%>|"sv.contains(line.text[0]);
    return {margin ? Form::behind_margin : in_fence ? Form::fenced : Form::word, inner};
}

struct Offers {
    Offer best;
    Offer rival; // the first that is as sure, but differs
};

Offers offers_in(const Text& text) {
    Offers offers;
    bool in_fence = false;
    for (const Line& line : text.lines) {
        if (is_fence(line)) {
            in_fence = !in_fence;
            continue;
        }
        const Offer offer = offer_of(line, in_fence);
        if (offer.form > offers.best.form) {
            offers = {.best = offer};
        } else if (offer.form == offers.best.form && offers.rival.form == Form::none &&
                   offer.line.text != offers.best.line.text) {
            offers.rival = offer;
        }
    }
    return offers;
}

// The one line of a text, fences apart.
const Line* only_line(const Text& text) {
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

Result<Line> find_passcode(const Text& text, bool named) {
    const auto [best, rival] = offers_in(text);
    if (const Line* line = only_line(text); named && line != nullptr && best.form != Form::sentence) {
        return best.form >= Form::word && bare_or_quoted(best.line, *line) ? best.line : *line;
    }
    if (rival.form != Form::none) {
        return rival.line.refuse(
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

Result<InputPtr> make_passcode(std::string_view word) {
    if (word.empty()) return refuse("the passcode is empty; type at least one character");
    if (word.size() > max_passcode_bytes) {
        return refuse(fmt::format("the passcode is over the limit of {} bytes; shorten it", max_passcode_bytes));
    }
    if (word.contains('\n') || (!is_plain(word) && recode(word).value_or("") != word)) {
        return refuse("the passcode holds a line end or an invisible character; remove it");
    }
    return std::make_shared<const Passcode>(std::string(word));
}

int passcode_resemblance(const Text& text) {
    const Form form = offers_in(text).best.form;
    return form == Form::sentence ? 90 : form == Form::none ? 0 : 10;
}

Result<InputPtr> parse_passcode(const Text& text, bool named, Warnings& warnings) {
    const auto found = find_passcode(text, named);
    if (!found) return std::unexpected(found.error());
    auto input = make_passcode(found->text);
    if (!input)
        return found->refuse(found->text.size() > max_passcode_bytes ? max_passcode_bytes : 0, input.error().cause);
    for (const Line& line : text.lines) {
        if (line.number != found->number) warn_skipped(line, "the passcode", warnings);
    }
    return input;
}

} // namespace searchlight::vault
