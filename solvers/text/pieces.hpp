// An input may come wrapped in source code or in a web page. One rule frees it from both: a quote, an HTML tag and a
// written \n break a line, as a line end does. Parsers read the pieces.
#pragma once

#include <vector>

#include "solvers/text/text.hpp"

namespace searchlight {

// A stretch of a line between two breaks, unwrapped. Never empty.
struct Piece : Line {
    bool alone = true;  // its line has no other piece
    bool outer = true;  // it starts or ends its line, as the code around a string does
    bool comma = false; // unwrapping took a comma off its end
};

struct InputText : Text {
    // In order. Markdown fences, and the punctuation between two strings, leave none.
    std::vector<Piece> pieces;
};

// read_text, and then the pieces.
Result<InputText> read_input(std::string_view bytes);

} // namespace searchlight
