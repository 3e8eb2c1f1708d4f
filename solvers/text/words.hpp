// Numbers as people read and type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace searchlight {

// 1000697 -> "1,000,697"
std::string grouped(std::int64_t number);

// "1 minute", "1,200 minutes"; the plural is the noun with an s unless given.
std::string counted(std::int64_t number, std::string_view noun, std::string_view plural = {});

std::string capitalised(std::string text);
// With a capital letter and a full stop.
std::string as_sentence(std::string text);

// "(122, 117)"
std::string position_text(int x, int y);

// A whole number, with or without digit separators: 1,000 1.000 1'000 1_000 or 1 000.
std::optional<std::int64_t> parse_number(std::string_view text);

// Above zero, and perhaps with a fraction.
std::optional<double> parse_seconds(std::string_view text);

} // namespace searchlight
