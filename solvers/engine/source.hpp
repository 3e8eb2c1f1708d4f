// The user's own source code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace searchlight {

struct SourceFile {
    SourceFile(std::string its_name, std::string_view text);

    std::string name;
    std::vector<std::string> lines; // at least one; safe to print, with spaces for tabs
};

// Its file is empty if there is none.
struct SourceLine {
    std::string_view file;
    int number = 0; // from 1

    // From "day20.cpp:96". A column may follow the line.
    static SourceLine named_by(std::string_view text);

    bool operator==(const SourceLine&) const = default;
};

} // namespace searchlight
