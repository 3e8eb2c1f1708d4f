// Runs each line that the Step tab offers to copy, in its language, and has Searchlight read what it prints.
#include "solvers/events/snippets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "solvers/registry.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {
namespace {

using events::Language;

// The variables of a line with values that are true of its puzzle's example, and what it must then print.
struct TrueLine {
    std::string_view puzzle;
    std::vector<std::pair<std::string_view, std::string_view>> variables;
    std::string_view printed;
};

// This hash begins with a zero and has bytes above 127, which a careless format would lose.
std::vector<TrueLine> true_lines() {
    return {{"racetrack", {{"x", "1"}, {"y", "2"}, {"d", "1"}}, "@visit 1,2 from_start=1"},
            {"racetrack",
             {{"x1", "7"}, {"y1", "7"}, {"x2", "5"}, {"y2", "7"}, {"saving", "64"}},
             "@cheat 7,7 5,7 saving=64"},
            {"vault", {{"path", "\"DU\""}, {"hash", ""}}, "@visit DU md5=0926dfede5d102c2967de3890a868079"},
            {"vault", {{"path", "\"DDRRRD\""}}, "@found DDRRRD"},
            {"valves", {{"a", "\"AA\""}, {"b", "\"HH\""}, {"d", "5"}}, "@distance AA HH minutes=5"},
            {"valves", {{"route", "\"DD,BB\""}, {"total", "885"}}, "@route DD,BB pressure=885"},
            {"grid", {{"x", "1"}, {"y", "1"}, {"cost", "3"}}, "@visit 1,1 cost=3"},
            {"grid", {{"x", "1"}, {"y", "1"}}, "@found 1,1"}};
}

constexpr std::string_view hashed = "\"ihgpwlahDU\"";

struct Toolchain {
    std::string_view name;
    Language language;
    std::string_view tool;
    std::string_view file;
    std::string_view command;
    std::string_view program;     // round its blocks
    std::string_view block;       // round one line and its variables
    std::string_view declaration; // of a name and a value
    std::string_view digest_name;
    std::string_view digest; // of a string
};

// Rust has no MD5 of its own, so a stand-in prints as the Digest of the crate md5 does: with {:x} and in no other way.
std::vector<Toolchain> toolchains() {
    return {
        {"Python", Language::python, "python3", "a.py", "python3 a.py", "import hashlib\n{}", "{}\n", "{} = {}\n",
         "hex_digest", "hashlib.md5({}.encode()).hexdigest()"},
        {"Cpp", Language::cpp, "c++", "a.cpp", "c++ a.cpp -o a && ./a", "#include <iostream>\nint main() {{\n{}}}\n",
         "{{\n{}\n}}\n", "auto {} = {};\n", "hex_digest", "std::string(\"0926dfede5d102c2967de3890a868079\")"},
        {"Rust", Language::rust, "rustc", "a.rs", "rustc a.rs && ./a",
         "struct Digest([u8; 16]);\n"
         "impl std::fmt::LowerHex for Digest {{\n"
         "fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {{\n"
         "self.0.iter().try_for_each(|byte| write!(f, \"{{byte:02x}}\")) }} }}\n"
         "fn main() {{\n{}}}\n",
         "{{\n{}\n}}\n", "let {} = {};\n", "digest", "Digest(0x0926dfede5d102c2967de3890a868079_u128.to_be_bytes())"},
        {"Go", Language::go, "go", "a.go", "go run a.go",
         "package main\nimport \"crypto/md5\"\nimport \"fmt\"\nimport \"runtime\"\nfunc main() {{\n{}}}\n",
         "{{\n{}\n}}\n", "{} := {}\n", "digestBytes", "md5.Sum([]byte({}))"},
        {"Java", Language::java, "javac", "A.java", "java A.java",
         "class A {{ public static void main(String[] words) throws Exception {{\n{}}} }}\n", "{{\n{}\n}}\n",
         "var {} = {};\n", "digestBytes", "java.security.MessageDigest.getInstance(\"MD5\").digest({}.getBytes())"},
        {"JavaScript", Language::javascript, "node", "a.js", "node a.js", "{}", "{{\n{}\n}}\n", "const {} = {};\n",
         "hexDigest", "require('crypto').createHash('md5').update({}).digest('hex')"}};
}

std::vector<std::pair<const Puzzle*, SampleEvent>> offered_lines() {
    Puzzles puzzles = all_puzzles();
    std::vector<std::pair<const Puzzle*, SampleEvent>> lines;
    for (const Puzzle* puzzle : puzzles) {
        for (const SampleEvent& sample : puzzle->info.sample_events) lines.emplace_back(puzzle, sample);
    }
    return lines;
}

std::string source_for(const Toolchain& toolchain) {
    std::string blocks;
    for (std::size_t index = 0; const auto& [puzzle, sample] : offered_lines()) {
        const std::string digest = fmt::format(fmt::runtime(toolchain.digest), hashed);
        std::string block;
        const TrueLine line = true_lines().at(index++);
        for (const auto& [name, value] : line.variables) {
            const auto declaration = fmt::runtime(toolchain.declaration);
            block += name == "hash" ? fmt::format(declaration, toolchain.digest_name, digest)
                                    : fmt::format(declaration, name, value);
        }
        blocks += fmt::format(fmt::runtime(toolchain.block), block + print_statement(sample, toolchain.language));
    }
    return fmt::format(fmt::runtime(toolchain.program), blocks);
}

struct OfferedLines : testing::TestWithParam<Toolchain> {
    [[nodiscard]] bool succeeds(std::string_view command) const {
        const std::string whole = fmt::format("cd '{}' && ({}) >out 2>errors", folder.path().string(), command);
        return std::system(whole.c_str()) == 0; // NOLINT(bugprone-command-processor)
    }

    Scratch folder;
};

TEST_P(OfferedLines, PrintEventsWhoseClaimsHold) {
    const Toolchain& toolchain = GetParam();
    if (!succeeds(fmt::format("command -v {}", toolchain.tool))) GTEST_SKIP() << toolchain.tool << " is not installed";
    const std::string source = source_for(toolchain);
    folder.put(toolchain.file, source);
    ASSERT_TRUE(succeeds(toolchain.command)) << source << file_text(folder / "errors");

    std::ifstream printed(folder / "out");
    for (std::size_t index = 0; const auto& [puzzle, sample] : offered_lines()) {
        std::string line;
        std::getline(printed, line);
        const TrueLine wanted = true_lines().at(index++);
        ASSERT_EQ(puzzle->info.name, wanted.puzzle);
        EXPECT_EQ(line.substr(0, line.find(" at=")), wanted.printed);
        EventLine event;
        ASSERT_TRUE(event.parse(line) && event.field("at") != nullptr) << line;
        const SourceLine at = SourceLine::named_by(event.field("at")->value);
        EXPECT_TRUE(at.file.ends_with(toolchain.file)) << line;
        EXPECT_THAT(SourceFile("", source).lines.at(at.number - 1), testing::HasSubstr(std::string(event.kind)));
        const Parameters overrides = wanted.puzzle == "racetrack" ? Parameters{{"min-saving", 2}} : Parameters();
        const Question question = example_question(*puzzle, 1, overrides);
        const auto log = checked(question, line + "\n", {CellOrder::xy});
        EXPECT_EQ(log->events.size(), 1U) << line;
        EXPECT_EQ(log->claims_made > 0, puzzle->info.name != grid_name) << line;
        EXPECT_TRUE(log->false_claims.empty()) << line;
    }
}

INSTANTIATE_TEST_SUITE_P(Snippets, OfferedLines, testing::ValuesIn(toolchains()),
                         [](const auto& test) { return std::string(test.param.name); });

} // namespace
} // namespace searchlight::test
