#include "app/tester/regex.hpp"

#include <fmt/format.h>

#include "solvers/text/encoding.hpp"

namespace searchlight {

Result<Regex> Regex::compile(std::string_view expression) {
    UErrorCode status = U_ZERO_ERROR;
    UParseError where{};
    Regex made;
    made.compiled_.reset(
        icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(expression), UREGEX_MULTILINE, where, status));
    if (U_FAILURE(status) == 0) return made;
    return refuse(
        fmt::format("'{}' is not a regular expression: see its character {}", printable(expression), where.offset));
}

std::vector<Regex::Match> Regex::matches(std::string_view text) const {
    constexpr int most_steps = 5000; // ICU's, of ten thousand operations each
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer subject(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    const std::unique_ptr<icu::RegexMatcher> matcher(compiled_->matcher(status));
    std::vector<Match> found;
    if (U_FAILURE(status) != 0) return found;
    matcher->reset(subject.getAlias()).setTimeLimit(most_steps, status);
    while (matcher->find(status) != 0) {
        Match& match = found.emplace_back();
        for (int group = 0; group <= matcher->groupCount(); ++group) {
            const std::int64_t start = matcher->start64(group, status);
            match.push_back(start < 0 ? std::string_view() : text.substr(start, matcher->end64(group, status) - start));
        }
    }
    return found;
}

std::string Regex::replace(std::string_view text, std::string_view with) const {
    std::string changed;
    std::size_t copied = 0;
    for (const Match& match : matches(text)) {
        const std::size_t start = match[0].begin() - text.begin();
        changed.append(text.substr(copied, start - copied)).append(with);
        copied = start + match[0].size();
    }
    return changed.append(text.substr(copied));
}

} // namespace searchlight
