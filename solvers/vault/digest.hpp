#pragma once

#include <openssl/types.h>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace searchlight::vault {

struct Digest {
    std::array<std::uint8_t, 16> bytes{};

    // The value of a hex digit, counting from the left.
    [[nodiscard]] int digit(int index) const { return bytes[index / 2] >> (index % 2 == 0 ? 4 : 0) & 15; }
    [[nodiscard]] std::string hex() const;
    // The four digits that govern the doors.
    [[nodiscard]] std::string head() const { return hex().substr(0, 4); }

    bool operator==(const Digest&) const = default;
};

// OpenSSL's MD5 of a text that grows.
class Md5 {
public:
    Md5();
    // Starts afresh on the two texts joined. A search reuses one Md5, which is quicker.
    Digest of(std::string_view first, std::string_view second);
    void append(std::string_view text);
    [[nodiscard]] Digest so_far() const;

private:
    void restart();
    Digest finish();

    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_;
};

} // namespace searchlight::vault
