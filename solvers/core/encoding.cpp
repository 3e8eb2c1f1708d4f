#include "solvers/core/encoding.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>

namespace searchlight {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement = 0xFFFD;

void append_utf8(std::string& out, char32_t code) {
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (int i = following - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }
constexpr bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

// A byte that starts no valid sequence is read as Latin-1, which is what older Windows editors write.
char32_t take_utf8(std::string_view& bytes) {
    const auto first = static_cast<unsigned char>(bytes[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length >= 2 && length <= 4 && length <= bytes.size()) {
        constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
        char32_t code = first & (0x7FU >> length);
        std::size_t read = 1;
        while (read < length && continues_character(bytes[read])) code = code << 6 | (bytes[read++] & 0x3F);
        if (read == length && code >= smallest[length] && code <= 0x10FFFF && !is_surrogate(code)) {
            bytes.remove_prefix(length);
            return code;
        }
    }
    bytes.remove_prefix(1);
    return first >= 0x80 && first < 0xA0 ? replacement : first;
}

char32_t take_utf16(std::string_view& bytes, bool big_endian) {
    const auto unit = [&] {
        const auto high = static_cast<unsigned char>(bytes[big_endian ? 0 : 1]);
        const auto low = static_cast<unsigned char>(bytes[big_endian ? 1 : 0]);
        return static_cast<char32_t>(high << 8 | low);
    };
    const char32_t first = unit();
    bytes.remove_prefix(2);
    if (!is_surrogate(first)) return first;
    if (first >= 0xDC00 || bytes.empty() || unit() < 0xDC00 || unit() >= 0xE000) return replacement;
    const char32_t second = unit();
    bytes.remove_prefix(2);
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

constexpr bool is_odd_space(char32_t code) {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000 || code == '\f';
}

// Byte order marks, zero-width spaces, and the end-of-file mark of DOS.
constexpr bool is_invisible(char32_t code) { return code == 0xFEFF || code == 0x200B || code == 0x1A; }

} // namespace

bool is_plain(std::string_view bytes) {
    const auto odd = [](char c, char next) -> std::uint8_t {
        const auto flag = [](bool set) { return static_cast<std::uint8_t>(set); };
        return flag(static_cast<std::uint8_t>(c - 0x20) > 0x5E) & flag(static_cast<std::uint8_t>(c - '\t') > 1) &
               (flag(c != '\r') | flag(next != '\n'));
    };
    // A fixed block with no early exit is what compilers vectorise at -O2.
    constexpr std::size_t block = 64;
    std::uint8_t any = 0;
    for (; bytes.size() > block; bytes.remove_prefix(block)) {
        for (std::size_t i = 0; i < block; ++i) any |= odd(bytes[i], bytes[i + 1]);
    }
    for (std::size_t i = 0; i < bytes.size(); ++i) any |= odd(bytes[i], i + 1 < bytes.size() ? bytes[i + 1] : ' ');
    return any == 0;
}

Result<std::string> recode(std::string_view bytes) {
    if (bytes.starts_with("\0GITCRYPT"sv)) {
        return refuse("this file is encrypted by git-crypt; run `git-crypt unlock` in its repository first");
    }
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    const bool utf16 = big_endian || bytes.starts_with("\xFF\xFE");
    if (utf16 && bytes.size() % 2 != 0) {
        return refuse("this UTF-16 text ends in the middle of a character; save it again, as UTF-8");
    }
    std::string out;
    out.reserve(bytes.size());
    int line = 1;
    int column = 1;
    char32_t previous = 0;
    while (!bytes.empty()) {
        const char32_t code = utf16 ? take_utf16(bytes, big_endian) : take_utf8(bytes);
        if (code == '\r' || code == '\n') {
            // \r\r\n is a CRLF that was written through a text-mode stream: one line end.
            const bool doubled = code == '\r' && !utf16 && bytes.starts_with("\r\n");
            if (doubled || (code == '\n' && previous == '\r')) {
                previous = 0;
                continue;
            }
            out += '\n';
            ++line;
            column = 1;
        } else if (is_control(code) && code != '\t' && !is_odd_space(code) && !is_invisible(code)) {
            const auto cause = fmt::format(
                "this is a binary file, not text (it holds the byte 0x{:02X}); save the input as plain UTF-8 text",
                static_cast<unsigned>(code));
            return std::unexpected(Diagnostic{.line = line, .column = column, .cause = cause});
        } else if (!is_invisible(code)) {
            append_utf8(out, is_odd_space(code) ? U' ' : code);
            ++column;
        }
        previous = code;
    }
    return out;
}

std::string printable(std::string_view bytes) {
    std::string out;
    while (!bytes.empty()) {
        const char32_t code = take_utf8(bytes);
        append_utf8(out, code == '\t' ? U' ' : is_control(code) ? replacement : code);
    }
    return out;
}

} // namespace searchlight
