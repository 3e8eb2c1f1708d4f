#include "solvers/text/text.hpp"

#include <gmock/gmock.h>

#include "solvers/engine/solution.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> numbered(const std::string& bytes) {
    const Text text = read_text(bytes).value();
    std::vector<std::string> lines;
    lines.reserve(text.lines.size());
    for (const Line& line : text.lines) lines.push_back(std::to_string(line.number) + ":" + std::string(line.text));
    return lines;
}

TEST(Text, EveryLineEndAndEncodingGivesTheSameLines) {
    for (const auto& bytes :
         {"a\n\nb"s, "a\r\n\r\nb\r\n"s, "a\r\rb\r"s, "a\r\r\n\r\r\nb"s, "\xEF\xBB\xBF a \n\t\n\xC2\xA0"s + "b",
          "\xFF\xFE"s + "a\0\n\0\n\0b\0"s, "\xFE\xFF\0a\0\n\0\n\0b"s, "a\xA0\n\nb\n\x1A"s}) {
        EXPECT_THAT(numbered(bytes), ElementsAre("1:a", "3:b")) << bytes;
    }
}

TEST(Text, RefusalsNameTheirCause) {
    EXPECT_THAT(read_text(" \n\n").error().cause, HasSubstr("empty"));
    EXPECT_THAT(read_text("\0GITCRYPT\0"s).error().cause, HasSubstr("git-crypt"));
    EXPECT_THAT(read_text("ab\nc\x01").error().message("f"), HasSubstr("f:2:2: this is a binary file"));
}

TEST(Text, AnyByteOrderMarkIsHonoured) {
    EXPECT_THAT(numbered("\xFF\xFE\0\0a\0\0\0"s), ElementsAre("1:a"));
    EXPECT_THAT(numbered("\xFF\xFE\x3D\xD8\x00\xDE"s), ElementsAre("1:😀"));
    EXPECT_THAT(numbered("\xFF\xFE"s + "a\0\n"s), ElementsAre("1:a")) << "a shell added the line end";
}

TEST(Text, InvalidBytesAreSpacesWithOneWarning) {
    const std::string bytes = "title\nEntr\xE9"s + "e\n\xA0\xA0row\xA0";
    EXPECT_THAT(numbered(bytes), ElementsAre("1:title", "2:Entr e", "3:row"));
    const Warnings warnings = read_text(bytes)->warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0].message("f"), HasSubstr("f:2:5: this character cannot be read"));
    EXPECT_FALSE(parse_number("1\xFF"s + "000"));
}

TEST(Text, SizeLimitHoldsOnBothSides) {
    std::string bytes(max_input_bytes, 'a');
    EXPECT_TRUE(read_text(bytes));
    bytes += 'a';
    EXPECT_THAT(read_text(bytes).error().cause, HasSubstr("64 MiB"));
}

TEST(Text, LineLimitHoldsOnBothSides) {
    std::string bytes;
    for (std::size_t i = 0; i < max_input_lines; ++i) bytes += "a\n";
    EXPECT_TRUE(read_text(bytes));
    bytes += 'a';
    EXPECT_THAT(read_text(bytes).error().cause, HasSubstr("4,000,000 lines"));
}

TEST(Text, ColumnsCountCharactersFromTheUntrimmedLine) {
    const Text text = read_text("  \"é#x\",").value();
    const Diagnostic diagnostic = unwrap(text.lines[0]).at(3, "stray");
    EXPECT_EQ(diagnostic.column, 6);
    EXPECT_EQ(diagnostic.caret, 5);
    EXPECT_EQ(diagnostic.excerpt, "  \"é#x");
}

TEST(Text, UnwrapsRowsFromSourceCode) {
    for (const std::string_view row : {"#.#", "\"#.#\",", "// #.#", "> > #.#", "# #.#", "|#.#", "+ \"#.#\\n\"",
                                       "'#.#' +", "#.#\\n\\", "`#.#`", "“#.#”"}) {
        EXPECT_EQ(unwrap({row}).text, "#.#") << row;
    }
}

TEST(Text, PrintableHidesControlCharacters) { EXPECT_EQ(printable("a\x1B[0m\xFF日"), "a\uFFFD[0m\uFFFD日"); }

TEST(Words, GroupsDigits) {
    EXPECT_EQ(grouped(999), "999");
    EXPECT_EQ(grouped(-100000), "-100,000");
    EXPECT_EQ(counted(1000697, "cheat"), "1,000,697 cheats");
}

TEST(Words, ReadsAnswersAsTyped) {
    for (const auto* typed : {"1000697", " 1,000,697 ", "1.000.697", "1_000_697", "1'000'697", "1\u202F000\u202F697"}) {
        EXPECT_EQ(parse_answer(typed), Answer{1000697}) << typed;
    }
    EXPECT_EQ(parse_answer("None"), Answer{});
    EXPECT_EQ(parse_answer("DDRRRD"), Answer{"DDRRRD"});
    for (const auto* typed : {"12.5", "0.004", "1.0.004", "", "-", "1,,000", "99999999999999999999"})
        EXPECT_FALSE(parse_number(typed)) << typed;
}

} // namespace
} // namespace searchlight
