#include "solvers/events/snippets.hpp"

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
    {R"x(print(f'# at="{__file__}:{__import__("sys")._getframe().f_lineno}"')x", ")", {"{#}"}, {"{hex_digest}"}},
    {R"(std::cout << "# at=\"" __FILE__ ":" << __LINE__ << "\"\n")",
     ";",
     {R"(" << # << ")"},
     {R"(" << hex_digest << ")"}},
    {R"(println!("# at='{}:{}'")", ", file!(), line!());", {"{#}"}, {"{digest:x}"}},
    {R"({ _, file, line, _ := runtime.Caller(0); fmt.Printf("# at='%s:%d'\n")",
     ", file, line) }",
     {"%v", ", #"},
     {"%x", ", digestBytes"}},
    {R"({ var here = new Throwable().getStackTrace()[0]; System.out.printf("# at=%s:%d\n")",
     ", here.getFileName(), here.getLineNumber()); }",
     {"%s", ", #"},
     {"%032x", ", new java.math.BigInteger(1, digestBytes)"}},
    {R"(console.log(`# at='${new Error().stack.match(/([^\/\\(]+:\d+):\d+/)[1]}'`)", ");", {"${#}"}, {"${hexDigest}"}},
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

} // namespace searchlight::events
