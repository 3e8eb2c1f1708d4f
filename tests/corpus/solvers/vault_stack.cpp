// Depth first with a stack. Standard input; part 2 only, as a bare number.
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

struct State {
    int x = 0;
    int y = 0;
    std::string path;
};

// Two bytes hold the four digits that matter.
static std::string door_digits(const std::string& text) {
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_md5(), nullptr);
    std::array<char, 5> hex{};
    std::snprintf(hex.data(), hex.size(), "%02x%02x", digest[0], digest[1]);
    return {hex.data(), 4};
}

static bool is_open(char digit) { return digit >= 'b' && digit <= 'f'; }

int main() {
    std::string passcode;
    std::cin >> passcode;

    std::size_t longest = 0;
    std::vector<State> stack(1);
    while (!stack.empty()) {
        const auto [x, y, path] = stack.back();
        stack.pop_back();
        if (x == 3 && y == 3) {
            longest = std::max(longest, path.size());
            continue;
        }
        const std::string digits = door_digits(passcode + path);
        if (y > 0 && is_open(digits[0])) stack.push_back({x, y - 1, path + 'U'});
        if (y < 3 && is_open(digits[1])) stack.push_back({x, y + 1, path + 'D'});
        if (x > 0 && is_open(digits[2])) stack.push_back({x - 1, y, path + 'L'});
        if (x < 3 && is_open(digits[3])) stack.push_back({x + 1, y, path + 'R'});
    }
    std::cout << longest << '\n';
}
