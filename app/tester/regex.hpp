#pragma once

#include <unicode/regex.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// A regular expression in ICU's syntax, over UTF-8. ^ and $ match at each line. Any thread may use it.
class Regex {
public:
    // The whole match, then each group; a group that took no part is empty, and has no place in the text.
    using Match = std::vector<std::string_view>;

    static Result<Regex> compile(std::string_view expression);

    // As many as are found within a second or so.
    [[nodiscard]] std::vector<Match> matches(std::string_view text) const;
    [[nodiscard]] std::string replace(std::string_view text, std::string_view with) const;

private:
    std::shared_ptr<const icu::RegexPattern> compiled_;
};

} // namespace searchlight
