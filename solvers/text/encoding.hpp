#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// True for printable ASCII, tabs, \n and \r\n only: such text needs no recoding.
bool is_plain(std::string_view bytes);

// The same text as UTF-8 with \n line ends and ordinary spaces, or a refusal if it is not text. It honours a byte order
// mark. Invalid bytes become spaces, with a warning.
Result<std::string> recode(std::string_view bytes, Warnings& warnings);

// Replaces what is not valid UTF-8, and control characters, so that any bytes are safe to show.
std::string printable(std::string_view bytes);

std::u32string to_code_points(std::string_view utf8);
std::string from_code_points(std::u32string_view characters);

// Turns a text that comes in pieces into UTF-8. It honours a byte order mark, and otherwise changes nothing.
class StreamDecoder {
public:
    StreamDecoder();
    ~StreamDecoder();

    // The result lasts until the next call.
    std::string_view decode(std::string_view bytes);

private:
    struct Conversion;

    bool started_ = false;
    std::unique_ptr<Conversion> conversion_;
};

constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

} // namespace searchlight
