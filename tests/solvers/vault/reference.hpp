// The rules, followed to the letter, with nothing from the solvers.
#pragma once

#include <openssl/evp.h>

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "solvers/kit/random.hpp"

namespace searchlight::vault::reference {

struct Tree {
    std::optional<std::string> shortest;
    std::optional<std::string> longest;
    std::int64_t paths = 0;
};

// Ways to get the rules wrong.
struct Bugs {
    char lowest_open = 'b';
    bool stops_at_first = false;
    bool goes_through_vault = false;
    bool keeps_visited_set = false;
};

inline std::string hex_md5(const std::string& message) {
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    EVP_Digest(message.data(), message.size(), digest.data(), nullptr, EVP_md5(), nullptr);
    std::string hex;
    for (int i = 0; i < 16; ++i) hex += {"0123456789abcdef"[digest[i] / 16], "0123456789abcdef"[digest[i] % 16]};
    return hex;
}

// Nothing if the tree has more paths than `most`.
inline std::optional<Tree> explore(const std::string& passcode, int width, int height, std::int64_t most = 1'000'000,
                                   const Bugs& bugs = {}) {
    struct Visit {
        std::string path;
        int x;
        int y;
    };
    Tree tree;
    std::set<std::pair<int, int>> visited;
    for (std::vector<Visit> level{{"", 0, 0}}; !level.empty();) {
        std::vector<Visit> next;
        for (const auto& [path, x, y] : level) {
            if (++tree.paths > most) return std::nullopt;
            if (x == width - 1 && y == height - 1) {
                if (!tree.shortest) tree.shortest = path;
                if (!tree.longest || path.size() > tree.longest->size()) tree.longest = path;
                if (!bugs.goes_through_vault) continue;
            }
            if (bugs.keeps_visited_set && !visited.emplace(x, y).second) continue;
            const std::string hex = hex_md5(passcode + path);
            if (hex[0] >= bugs.lowest_open && y > 0) next.push_back({path + 'U', x, y - 1});
            if (hex[1] >= bugs.lowest_open && y < height - 1) next.push_back({path + 'D', x, y + 1});
            if (hex[2] >= bugs.lowest_open && x > 0) next.push_back({path + 'L', x - 1, y});
            if (hex[3] >= bugs.lowest_open && x < width - 1) next.push_back({path + 'R', x + 1, y});
        }
        if (bugs.stops_at_first && tree.shortest) break;
        level = std::move(next);
    }
    return tree;
}

inline std::string random_word(Random& random, int length) {
    std::string word(length, ' ');
    for (char& c : word) c = "abcdefghijklmnopqrstuvwxyzABCXYZ0123456789"[random.below(42)];
    return word;
}

} // namespace searchlight::vault::reference
