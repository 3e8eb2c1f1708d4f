// The vault's input.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {

inline constexpr std::size_t max_passcode_bytes = 1024;

class Passcode final : public Input {
public:
    explicit Passcode(std::string word) : word_(std::move(word)) {}

    [[nodiscard]] const std::string& word() const { return word_; }
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + word_.size(); }
    [[nodiscard]] std::optional<Quote> quote() const override { return Quote{"passcode", word_}; }

private:
    std::string word_;
};

} // namespace searchlight::vault
