#include "solvers/engine/source.hpp"

#include <charconv>
#include <utility>

#include "solvers/text/encoding.hpp"

#include "solvers/text/text.hpp"

namespace searchlight {

SourceLine SourceLine::named_by(std::string_view text) {
    constexpr std::string_view url = "file://";
    if (text.starts_with(url)) text.remove_prefix(url.size());
    SourceLine line;
    for (int numbers = 0; numbers < 2 && text.contains(':'); ++numbers) {
        const std::string_view digits = text.substr(text.rfind(':') + 1);
        int number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error != std::errc() || end != digits.data() + digits.size() || number < 1) break;
        text.remove_suffix(digits.size() + 1);
        line = {text, number};
    }
    return line.file.contains('.') ? line : SourceLine();
}

SourceFile::SourceFile(std::string its_name, std::string_view text) : name(std::move(its_name)) {
    constexpr std::size_t tab_width = 4;
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string_view piece : split(text, '\n')) {
        std::string line;
        for (const char c : piece) {
            if (c != '\r') line.append(c == '\t' ? tab_width - line.size() % tab_width : 1, c == '\t' ? ' ' : c);
        }
        lines.push_back(printable(line));
    }
    if (lines.empty()) lines.emplace_back();
}

} // namespace searchlight
