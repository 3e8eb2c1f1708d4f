// Every puzzle's input as people bring it, through detection: it gives the clean input or a refusal, never another one.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"

namespace searchlight {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Forms : testing::Test {
    const std::string map = test::case_text("examples/racetrack.txt");
    const std::string cave = test::case_text("examples/valves.txt");
    const std::string passcode = "ihgpwlah\n";
};

std::string reading(std::string_view text) {
    const auto loaded = load(text, all_puzzles());
    return loaded ? loaded->input->text() : loaded.error().message("refused");
}

std::string warnings_about(std::string_view text) {
    const Loaded loaded = load(text, all_puzzles()).value();
    std::string all;
    for (const Diagnostic& warning : loaded.warnings) all += warning.message("") + '\n';
    return all;
}

std::string with_first_replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

struct Wrapping {
    std::string_view before;
    std::string_view between;
    std::string_view after;

    [[nodiscard]] std::string around(std::string_view clean) const {
        std::string text(before);
        for (const char c : clean.substr(0, clean.size() - 1)) text += c == '\n' ? between : std::string_view(&c, 1);
        return text.append(after);
    }
};

constexpr auto wrappings = std::to_array<Wrapping>({
    {"", "\n", "\n"},
    {"data = \"\"\"", "\n", "\"\"\".strip()\n"},
    {"data = '''", "\n", "'''\n"},
    {"data = \"\"\"\\\n", "\n", "\n\"\"\"\n"},
    {"const input = `", "\n", "`;\n"},
    {"const std::string text = R\"(", "\n", ")\";\n"},
    {"let text = r#\"", "\n", "\"#;\n"},
    {"let text = \"\\\n", "\\n\\\n", "\";\n"},
    {"text = \"", "\\n", "\\n\"\n"},
    {"{\"input\": \"", "\\r\\n", "\"}"},
    {"String text = \"", "\\n\" +\n    \"", "\";\n"},
    {"rows = [\"", "\", \"", "\"]\n"},
    {"rows.push(\"", "\");\nrows.push(\"", "\"); // the last\n"},
    {"<html><head><title>input</title></head><body><pre style=\"a: b;\">", "\n", "\n</pre></body></html>"},
    {"<pre><code>", "\n", "</code></pre>\n"},
    {"<p>", "<br>", "</p>\n"},
    {"```text\n", "\n", "\n```\n"},
    {"// ", "\n// ", "\n"},
});

TEST_F(Forms, EveryWrappingWithEveryNoteGivesTheCleanInput) {
    const auto notes = {"",
                        "Your puzzle input is below.\n",
                        "Here's my input:\n\n",
                        "########## INPUT ##########\n",
                        "######## input.txt ########\n\n",
                        "####################\n# Day 20           #\n####################\n",
                        "Walls are \"#\", and I tried 'AA'.\n",
                        "\xC9nigme du jour\n",
                        "TODO\n"};
    for (const std::string& clean : {map, cave, passcode}) {
        for (const Wrapping& wrapping : wrappings) {
            for (const std::string note : notes) {
                // A comment is not sure enough to outrank a word on its own line.
                const bool commented_passcode = clean == passcode && wrapping.before == "// ";
                if (commented_passcode && note == "TODO\n") continue;
                const std::string body = wrapping.around(clean);
                for (const std::string& text : {note + body, fmt::format("{}\n{}", body, note)}) {
                    EXPECT_EQ(reading(text), clean) << text;
                    if (!note.empty() && !HasFailure()) {
                        EXPECT_THAT(warnings_about(text), HasSubstr("skipped")) << text;
                    }
                }
            }
        }
    }
}

TEST_F(Forms, ALineBrokenAnywhereIsJoinedOrRefused) {
    for (const std::string& clean : {map, cave}) {
        for (std::size_t at = 0; at < clean.size(); ++at) {
            for (const char* gap : {"\n", "\n\n", "\nPage 2 of 3\n", "\"", "<b>"}) {
                const std::string text = std::string(clean).insert(at, gap);
                EXPECT_THAT(reading(text), testing::AnyOf(clean, StartsWith("refused:"))) << text;
            }
        }
    }
}

TEST_F(Forms, AValveWrappedAtACommaIsJoinedWithoutAWord) {
    for (const char* wrapped : {"DD,\nII, BB", "DD, \n    II,\n    BB", "DD\n, II\n, BB", "DD,\n\nii, bb"}) {
        const std::string text = with_first_replaced(cave, "DD, II, BB", wrapped);
        EXPECT_EQ(reading(text), cave) << text;
        EXPECT_EQ(warnings_about(text), "");
    }
    EXPECT_THAT(reading(with_first_replaced(cave, "DD, II, BB", "DD\nII, BB")),
                HasSubstr(":2:1: this looks like the rest"));
    EXPECT_THAT(reading(with_first_replaced(cave, "DD, II, BB", "DD,\nII, ZZ")),
                HasSubstr(":2:5: this tunnel leads to ZZ"));
    EXPECT_THAT(reading(with_first_replaced(cave, "DD, II, BB", "DD,\nII and BB")),
                HasSubstr(":2:4: expected a comma"));
    EXPECT_THAT(reading(with_first_replaced(cave, "DD, II, BB", "DD\nII BB")),
                HasSubstr(":2:1: this looks like the rest"));
    for (const char* cut : {"DD,", "DD,\n&nbsp;II, BB"}) {
        EXPECT_THAT(reading(with_first_replaced(cave, "DD, II, BB", cut)),
                    HasSubstr(":1:52: this list of tunnels ends in a comma"));
    }
    EXPECT_EQ(reading("DD, BB\n" + cave + "Best order:\nDD, BB, JJ\n"), cave);
    EXPECT_EQ(reading(Wrapping{"", ",\n", "\n"}.around(cave)), cave) << "every row has a comma";
}

TEST_F(Forms, ARowIsNeverTakenForATitle) {
    EXPECT_THAT(reading("This is what the site gave me today: " + map), StartsWith("refused:1:1: 'T' does not belong"));
    EXPECT_THAT(reading(with_first_replaced(map, "#\n", "#\n\n")), StartsWith("refused:3:1: a second map"));
    EXPECT_THAT(reading(with_first_replaced(map, "###############", "#### INPUT ####")),
                StartsWith("refused:1:5: a space"));
    EXPECT_THAT(reading(R"(grid = "#####\n#S.E#\nxxxxx\n#...#\n#####")"),
                StartsWith("refused:1:23: 'x' does not belong"));
}

TEST_F(Forms, ABitOfAMapInCodeOrInANoteIsNoRow) {
    for (const std::string& clean : {map, passcode}) {
        for (const char* note : {"ok = c in \".SE\"", "TODO: handle \"..#\" and \"S.#\"", "example: \"#S..E#\""}) {
            EXPECT_EQ(reading(clean + note), clean) << note;
        }
    }
}

TEST_F(Forms, AMapOrACaveOutranksTheSentence) {
    for (const std::string& clean : {map, cave, std::string("S.E\n")}) {
        EXPECT_EQ(reading("Your puzzle input is kglvqrro.\n\n" + clean), clean);
    }
    EXPECT_EQ(reading("#########\n#S| | | #\n#-#-#-#-#\n####### V\nYour puzzle input is ihgpwlah."), passcode);
    for (const char* saved : {"Your puzzle input is `#S.E#`.\n", "Your puzzle input is `Valve A has flow rate=1`.\n"}) {
        EXPECT_EQ(reading(saved), saved);
    }
}

TEST_F(Forms, APasscodeIsToldFromItsAnswersButNotFromAnother) {
    EXPECT_EQ(reading("ihgpwlah\nDDRRRD\n370\n"), passcode);
    EXPECT_EQ(reading("Abc1\nDDRRRD\n370\n"), "Abc1\n");
    EXPECT_EQ(reading("Input\nihgpwlah\n"), passcode);
    EXPECT_EQ(reading("Your puzzle input is Abc1.\n\nsolution\n"), "Abc1\n");
    for (const char* several :
         {"a = \"hijkl\"\nb = \"shortest\"", "hijkl\nihgpwlah", "1944\n370", "a = \"ihgpwlah\"\nb = \"kglvqrro\""}) {
        EXPECT_THAT(reading(several), HasSubstr("several passcodes")) << several;
    }
}

TEST_F(Forms, APasscodeThatDoesNotLookOfficialIsQuoted) {
    for (const char* word : {"TODO", "1944", "References", "hijkl"}) {
        for (const char* form : {"{}", "# {}", "Your puzzle input is {}."}) {
            EXPECT_THAT(warnings_about(fmt::format(fmt::runtime(form), word)),
                        HasSubstr(fmt::format("took \"{}\"", word)));
        }
    }
    EXPECT_EQ(warnings_about(passcode), "");
}

TEST_F(Forms, QuotedStringsCountTowardTheLineLimit) {
    std::string text;
    for (std::size_t piece = 0; piece < max_input_lines; ++piece) text += "a\"";
    EXPECT_TRUE(read_input(text));
    EXPECT_THAT(read_input(text + 'a').error().cause, HasSubstr("4,000,000 lines"));
}

} // namespace
} // namespace searchlight
