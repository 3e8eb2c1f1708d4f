#pragma once

#include <ostream>

#include <fmt/format.h>

#include "app/tester/report_text.hpp"

#include "solvers/text/text.hpp"

namespace searchlight::cli {

inline void print_report(std::ostream& out, const ReportLines& lines, std::string_view margin = "") {
    for (const auto& [tone, sentence] : lines) {
        const std::string_view text(sentence.full.data(), sentence.full.find_last_not_of('\n') + 1);
        const std::string_view indent = tone == Tone::quote ? "  " : tone == Tone::input ? "" : margin;
        if (tone == Tone::heading || tone == Tone::input) out << '\n';
        for (const std::string_view line : split(text, '\n')) out << indent << line << '\n';
        if (tone == Tone::input && &sentence != &lines.back().text) out << '\n';
    }
}

inline void print_report(std::ostream& out, const Report& report) {
    print_report(out, report.opening);
    for (const auto& [title, lines] : report.topics) print_report(out << '\n' << title.full << '\n', lines, "  ");
    print_report(out, report.closing);
    if (!report.suspects.empty()) out << '\n';
    for (const auto& [why, place, code, values, edit] : report.suspects) {
        constexpr std::size_t widest = 110;
        const bool fits = place.size() + code.size() + values.size() < widest;
        out << why << "\n  " << place << "   " << code;
        if (!values.empty()) out << (fits ? "        " : "\n" + std::string(place.size() + 5, ' ')) << values;
        out << '\n';
        for (const auto& [label, row] : edit) out << fmt::format("  {:>{}}   {}\n", label, place.size(), row);
    }
}

} // namespace searchlight::cli
