// The statements that print a puzzle's events, in several languages.
#pragma once

#include <array>

#include "solvers/engine/claims.hpp"

namespace searchlight::events {

enum class Language { python, cpp, rust, go, java, javascript };
inline constexpr std::array<std::string_view, 6> language_names{"Python", "C++", "Rust", "Go", "Java", "JavaScript"};

// A variable named `hash` is an MD5 digest, in the form in which the language's usual library gives it.
std::string print_statement(const SampleEvent& sample, Language language);

} // namespace searchlight::events
