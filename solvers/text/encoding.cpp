#include "solvers/text/encoding.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

using namespace std::string_view_literals;

constexpr char16_t replacement = 0xFFFD;

// UTF-8, unless a byte order mark says otherwise. Invalid bytes become the replacement character.
icu::UnicodeString decode(icu::StringPiece bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), bytes.size(), nullptr, &status);
    return {bytes.data(), bytes.size(), marked != nullptr ? marked : "UTF-8"};
}

std::string to_utf8(const icu::UnicodeString& text) {
    if (text.isBogus()) throw std::bad_alloc();
    std::string bytes;
    return std::move(text.toUTF8String(bytes));
}

constexpr bool is_control(char16_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

constexpr bool is_odd_space(char16_t code) {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000 || code == '\f';
}

// Byte order marks, zero-width spaces, and the end-of-file mark of DOS.
constexpr bool is_invisible(char16_t code) { return code == 0xFEFF || code == 0x200B || code == 0x1A; }

} // namespace

bool is_plain(std::string_view bytes) {
    const auto odd = [](char c, char next) -> std::uint8_t {
        const auto flag = [](bool set) { return static_cast<std::uint8_t>(set); };
        return flag(static_cast<std::uint8_t>(c - 0x20) > 0x5E) & flag(static_cast<std::uint8_t>(c - '\t') > 1) &
               (flag(c != '\r') | flag(next != '\n'));
    };
    // A fixed block with no early exit is what compilers vectorise at -O2.
    constexpr std::size_t block = 16;
    std::array<std::uint8_t, block> found{};
    for (; bytes.size() > block; bytes.remove_prefix(block)) {
        for (std::size_t i = 0; i < block; ++i) found[i] |= odd(bytes[i], bytes[i + 1]);
    }
    std::uint8_t any = std::ranges::max(found);
    for (std::size_t i = 0; i < bytes.size(); ++i) any |= odd(bytes[i], i + 1 < bytes.size() ? bytes[i + 1] : ' ');
    return any == 0;
}

Result<std::string> recode(std::string_view bytes, Warnings& warnings) {
    if (bytes.starts_with("\0GITCRYPT"sv)) {
        return refuse("this file is encrypted by git-crypt; run `git-crypt unlock` in its repository first");
    }
    const icu::UnicodeString decoded = decode(bytes);
    const std::u16string_view text(decoded.getBuffer(), decoded.length());
    std::u16string clean;
    clean.reserve(text.size());
    Diagnostic here{.line = 1, .column = 1};
    bool warned = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char16_t code = text[at];
        // \r\r\n is a CRLF that was written through a text-mode stream: one line end.
        const bool before_newline =
            code == '\r' && (text.substr(at + 1).starts_with(u"\n") || text.substr(at + 1).starts_with(u"\r\n"));
        if (before_newline || is_invisible(code)) continue;
        if (code == '\r' || code == '\n') {
            clean += u'\n';
            ++here.line;
            here.column = 1;
            continue;
        }
        if (is_control(code) && code != '\t' && !is_odd_space(code)) {
            here.cause = fmt::format(
                "this is a binary file, not text (it holds the byte 0x{:02X}); save the input as plain UTF-8 text",
                static_cast<unsigned>(code));
            return std::unexpected(here);
        }
        // No input has such a character, but its indentation and its notes may.
        if (code == replacement && !std::exchange(warned, true)) {
            warnings.emplace_back(here).cause =
                "this character cannot be read, so it and any others like it count as spaces; save the file as UTF-8";
        }
        clean += is_odd_space(code) || code == replacement ? u' ' : code;
        here.column += U16_IS_TRAIL(code) ? 0 : 1;
    }
    return to_utf8({clean.data(), static_cast<std::int32_t>(clean.size())});
}

std::string printable(std::string_view bytes) {
    auto text = icu::UnicodeString::fromUTF8(bytes);
    for (std::int32_t at = 0; at < text.length(); ++at) {
        if (is_control(text[at])) text.setCharAt(at, text[at] == '\t' ? u' ' : replacement);
    }
    return to_utf8(text);
}

std::u32string to_code_points(std::string_view utf8) {
    std::u32string characters(utf8.size(), U' ');
    char32_t* next = characters.data();
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): that is within ICU's macro
    for (std::size_t at = 0; at < utf8.size(); ++next) U8_NEXT_OR_FFFD(utf8.data(), at, utf8.size(), *next);
    characters.resize(next - characters.data());
    return characters;
}

std::string from_code_points(std::u32string_view characters) {
    const auto length = static_cast<std::int32_t>(characters.size());
    return to_utf8(icu::UnicodeString::fromUTF32(reinterpret_cast<const UChar32*>(characters.data()), length));
}

struct StreamDecoder::Conversion {
    explicit Conversion(const char* encoding) : from(ucnv_open(encoding, &status)), to(ucnv_open("UTF-8", &status)) {}

    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUConverterPointer from;
    icu::LocalUConverterPointer to;
    std::array<UChar, 1024> pivot{};
    UChar* pivot_source = pivot.data();
    UChar* pivot_target = pivot.data();
    std::string text;
};

StreamDecoder::StreamDecoder() = default;
StreamDecoder::~StreamDecoder() = default;

std::string_view StreamDecoder::decode(std::string_view bytes) {
    if (!bytes.empty() && !std::exchange(started_, true)) {
        UErrorCode status = U_ZERO_ERROR;
        std::int32_t mark_length = 0;
        const icu::StringPiece first(bytes);
        const char* marked = ucnv_detectUnicodeSignature(first.data(), first.size(), &mark_length, &status);
        if (marked != nullptr) conversion_ = std::make_unique<Conversion>(marked);
        bytes.remove_prefix(mark_length);
    }
    if (!conversion_) return bytes;
    auto& [status, from, to, pivot, pivot_source, pivot_target, text] = *conversion_;
    text.resize(3 * bytes.size() + 8);
    char* target = text.data();
    const char* source = bytes.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &target, target + text.size(), &source, end_of(bytes), pivot.data(),
                   &pivot_source, &pivot_target, pivot.data() + pivot.size(), 0, 0, &status);
    return {text.data(), target};
}

} // namespace searchlight
