#include "solvers/vault/path.hpp"

#include <cstring>

namespace searchlight::vault {
namespace {

constexpr auto letters_of_byte = [] {
    std::array<std::array<char, 4>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t move = 0; move < 4; ++move) table[byte][move] = door_letters[byte >> (move * 2) & 3];
    }
    return table;
}();

} // namespace

void Path::push(Door door) {
    if (size_ % 4 == 0) packed_.push_back(0);
    packed_.back() |= door << (size_++ % 4 * 2);
}

void Path::pop() {
    packed_.back() &= ~(3U << (--size_ % 4 * 2));
    if (size_ % 4 == 0) packed_.pop_back();
}

Path Path::then(Door door) const {
    Path longer = *this;
    longer.push(door);
    return longer;
}

std::string Path::text() const {
    std::string text(packed_.size() * 4, ' ');
    for (std::size_t i = 0; i < packed_.size(); ++i) std::memcpy(&text[i * 4], letters_of_byte[packed_[i]].data(), 4);
    text.resize(size_);
    return text;
}

std::string abridged(std::string_view path) {
    constexpr std::size_t longest = 32;
    constexpr std::size_t end = 8;
    if (path.empty()) return "the empty path";
    if (path.size() <= longest) return std::string(path);
    return std::string(path.substr(0, end)).append("...").append(path.substr(path.size() - end));
}

} // namespace searchlight::vault
