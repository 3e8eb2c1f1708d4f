// What a test and a diagnosis say, worded once. The terminal prints a report, and the window draws it.
#pragma once

#include "app/tester/tester.hpp"

namespace searchlight {

enum class Tone {
    plain,
    right, // this and the next two are verdicts
    wrong,
    unsure,
    heading,
    quote, // lines to be set in columns, such as a program's output
    input, // lines that may be copied as they stand
};

struct ReportLine {
    Tone tone = Tone::plain;
    Sentence text;
};
using ReportLines = std::vector<ReportLine>;

struct Report {
    // A topic is something that the picture can show: a mistake, a hint or the right answer.
    struct Topic {
        Sentence title;
        ReportLines lines;
    };

    // A line of the user's source.
    struct Suspect {
        std::string why;
        std::string place; // "day16.py:53"
        std::string code;
        std::string values;
        // An edit that makes the program right. Each row has a label, such as "becomes", and a line of code.
        std::vector<std::pair<std::string, std::string>> edit;
    };

    ReportLines opening;
    std::vector<Topic> topics; // the mistakes or the pattern come first
    ReportLines closing;
    std::vector<Suspect> suspects; // the most telling first
};

Report::Suspect quote_of(const recording::Recording& recording, const recording::Suspect& suspect);

Report report_on(const TestReport& test);
Report report_on(const Diagnosis& diagnosis, const Answer& given, int part);
// Names the mistakes that explain more than one of the guesses, if any does.
ReportLines compare_guesses(std::span<const Answer> guesses, std::span<const Diagnosis> diagnoses);

} // namespace searchlight
