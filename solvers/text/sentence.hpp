// Text that may give an answer away. Its writer tags the secrets; app/model/spoilers.hpp decides what is shown.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <optional>
#include <string>

#include "solvers/text/words.hpp"

namespace searchlight {

struct Sentence {
    Sentence() = default;
    Sentence(std::string text) : full(std::move(text)) {}
    Sentence(const char* text) : full(text) {}
    Sentence(std::string text, std::string stand_in) : full(std::move(text)), without_secrets(std::move(stand_in)) {}

    std::string full;
    std::optional<std::string> without_secrets; // none if it has no secret

    [[nodiscard]] const std::string& redacted() const { return without_secrets ? *without_secrets : full; }
    friend Sentence operator+(const Sentence& a, const Sentence& b) {
        return {a.full + b.full, a.redacted() + b.redacted()};
    }
};

inline Sentence secret(std::string text, std::string stand_in = "•••") {
    return {std::move(text), std::move(stand_in)};
}
inline Sentence secret(std::int64_t number) { return secret(grouped(number)); }
// For a label with little room.
inline Sentence short_secret(std::int64_t number) { return secret(grouped(number), "?"); }
inline Sentence secret_if(bool hidden, std::int64_t number) { return hidden ? secret(number) : grouped(number); }

// fmt::format, for arguments of which some are Sentences.
template <class... Args>
Sentence compose(
    fmt::format_string<const std::conditional_t<std::same_as<Args, Sentence>, std::string, Args>&...> format,
    const Args&... args) {
    const auto write = [&](bool redact) {
        const auto plain = [&]<class T>(const T& arg) -> const auto& {
            if constexpr (std::same_as<T, Sentence>) {
                return redact ? arg.redacted() : arg.full;
            } else {
                return arg;
            }
        };
        return fmt::format(format, plain(args)...);
    };
    const auto has_secret = []<class T>(const T& arg) {
        if constexpr (std::same_as<T, Sentence>) return arg.without_secrets.has_value();
        return false;
    };
    return (has_secret(args) || ...) ? Sentence(write(false), write(true)) : write(false);
}

} // namespace searchlight
