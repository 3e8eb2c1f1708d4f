#include "solvers/events/snippets.hpp"

#include <fmt/format.h>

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
    if (command.starts_with("cargo") || command.contains("target/")) return Language::rust;
    if (command.starts_with("go ")) return Language::go;
    if (command.starts_with("java")) return Language::java;
    if (command.starts_with("node") || command.contains(".js")) return Language::javascript;
    return command.starts_with("./") && !command.contains(".py") ? Language::cpp : Language::python;
}

} // namespace searchlight::events
