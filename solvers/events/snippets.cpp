#include "solvers/events/snippets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace searchlight::events {
namespace {

// The line, with each of its variables replaced by what `write` makes of the name.
template <class Write>
std::string with_variables(std::string_view line, const Write& write) {
    std::string text;
    for (std::size_t open = line.find('{'); open != std::string_view::npos; open = line.find('{')) {
        const std::size_t close = line.find('}');
        text.append(line.substr(0, open)).append(write(line.substr(open + 1, close - open - 1)));
        line.remove_prefix(close + 1);
    }
    return text.append(line);
}

// "@visit %v,%v\n", x, y
std::string printf_arguments(std::string_view line, std::string_view verb) {
    std::string variables;
    const std::string format = with_variables(line, [&](std::string_view name) {
        variables.append(", ").append(name);
        return verb;
    });
    return fmt::format(R"("{}\n"{})", format, variables);
}

} // namespace

std::string print_statement(const SampleEvent& sample, Language language) {
    const std::string_view line = sample.line;
    switch (language) {
        case Language::python:
            return fmt::format(R"(print(f"{}"))", line);
        case Language::cpp:
            return fmt::format(R"(std::cout << "{}\n";)", with_variables(line, [](std::string_view name) {
                                   return fmt::format(R"(" << {} << ")", name);
                               }));
        case Language::rust:
            return fmt::format(R"(println!("{}");)", line);
        case Language::go:
            return fmt::format("fmt.Printf({})", printf_arguments(line, "%v"));
        case Language::java:
            return fmt::format("System.out.printf({});", printf_arguments(line, "%s"));
        case Language::javascript:
            break;
    }
    return fmt::format("console.log(`{}`);",
                       with_variables(line, [](std::string_view name) { return fmt::format("${{{}}}", name); }));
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
