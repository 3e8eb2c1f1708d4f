#include "solvers/events/snippets.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace searchlight::events {
namespace {

// How a language prints a line. In each pattern, `#` stands for the line or for the variable's name.
struct Syntax {
    struct Variable {
        std::string_view in_line;
        std::string_view argument; // after the line, as printf takes them
    };
    std::string_view statement;
    std::string_view end; // after the arguments
    Variable plain;
    Variable digest; // its name says which form it needs
};

// The rows are in the order of Language.
constexpr std::array<Syntax, language_names.size()> syntaxes{{
    {R"(print(f"#")", ")", {"{#}"}, {"{hex_digest}"}},
    {R"(std::cout << "#\n")", ";", {R"(" << # << ")"}, {R"(" << hex_digest << ")"}},
    {R"(println!("#")", ");", {"{#}"}, {"{digest:x}"}},
    {R"(fmt.Printf("#\n")", ")", {"%v", ", #"}, {"%x", ", digestBytes"}},
    {R"(System.out.printf("#\n")", ");", {"%s", ", #"}, {"%032x", ", new java.math.BigInteger(1, digestBytes)"}},
    {"console.log(`#`", ");", {"${#}"}, {"${hexDigest}"}},
}};

std::string filled(std::string_view pattern, std::string_view text) {
    const std::size_t at = pattern.find('#');
    return at == std::string_view::npos ? std::string(pattern) : std::string(pattern).replace(at, 1, text);
}

} // namespace

std::string print_statement(const SampleEvent& sample, Language language) {
    const Syntax& syntax = syntaxes[std::to_underlying(language)];
    std::string line;
    std::string arguments;
    std::string_view rest = sample.line;
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}');
        const std::string_view name = rest.substr(open + 1, close - open - 1);
        const Syntax::Variable& variable = name == "hash" ? syntax.digest : syntax.plain;
        line.append(rest.substr(0, open)).append(filled(variable.in_line, name));
        arguments += filled(variable.argument, name);
        rest.remove_prefix(close + 1);
    }
    return filled(syntax.statement, line.append(rest)).append(arguments).append(syntax.end);
}

Language language_of(std::string_view command) {
    using enum Language;
    // Programs and extensions. The first word that is known decides, since later ones may be any file's name.
    static const std::map<std::string_view, Language> known{
        {"python", python},  {"python3", python},  {"pypy3", python},   {".py", python},      {"cargo", rust},
        {"rustc", rust},     {"go", go},           {"java", java},      {"javac", java},      {"mvn", java},
        {"mvnw", java},      {"gradle", java},     {"gradlew", java},   {"node", javascript}, {"nodejs", javascript},
        {"npm", javascript}, {"deno", javascript}, {"bun", javascript}, {".js", javascript},  {".mjs", javascript},
        {".cpp", cpp}};
    constexpr std::string_view separators = " '\"";
    for (std::string_view rest = command; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(separators));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        const std::string_view name = word.substr(word.rfind('/') + 1);
        const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
        for (const std::string_view sign : {name, extension}) {
            if (const auto found = known.find(sign); found != known.end()) return found->second;
        }
    }
    return command.contains("target/") ? rust : command.starts_with("./") ? cpp : python;
}

} // namespace searchlight::events
