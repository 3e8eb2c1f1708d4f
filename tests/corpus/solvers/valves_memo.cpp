// A memoised search in which the elephant sets out when you stop. Standard input, cut at fixed offsets; sentences.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

struct Valve {
    int rate = 0;
    std::vector<std::string> tunnels;
};

using Cave = std::map<std::string, Valve>;

static Cave read_cave() {
    Cave cave;
    for (std::string line; std::getline(std::cin, line);) {
        Valve& valve = cave[line.substr(6, 2)];
        valve.rate = std::stoi(line.substr(23));
        for (std::size_t at = line.find(' ', line.find("to valve") + 3) + 1; at < line.size(); at += 4) {
            valve.tunnels.push_back(line.substr(at, 2));
        }
    }
    return cave;
}

static std::map<std::string, int> distances_from(const Cave& cave, const std::string& start) {
    std::map<std::string, int> distances{{start, 0}};
    std::vector<std::string> queue{start};
    while (!queue.empty()) {
        const std::string at = queue.front();
        queue.erase(queue.begin());
        for (const std::string& next : cave.at(at).tunnels) {
            if (distances.emplace(next, distances[at] + 1).second) queue.push_back(next);
        }
    }
    return distances;
}

// Valve 0 is AA, which is dry; the others flow.
struct Search {
    std::vector<int> rates;
    std::vector<std::vector<int>> costs;
    std::unordered_map<int, int> memo;

    int best(int at, int minutes, int opened, bool elephant) {
        const int key = opened << 10 | minutes << 5 | at << 1 | int{elephant};
        if (const auto known = memo.find(key); known != memo.end()) return known->second;
        int most = elephant ? best(0, 26, opened, false) : 0;
        for (int next = 1; next < std::ssize(rates); ++next) {
            const int left = minutes - costs[at][next];
            if (left <= 0 || (opened & 1 << next) != 0) continue;
            most = std::max(most, left * rates[next] + best(next, left, opened | 1 << next, elephant));
        }
        return memo[key] = most;
    }
};

int main() {
    const Cave cave = read_cave();
    std::vector<std::string> names{"AA"};
    for (const auto& [name, valve] : cave) {
        if (valve.rate > 0) names.push_back(name);
    }
    Search search;
    for (const std::string& from : names) {
        const auto distances = distances_from(cave, from);
        search.rates.push_back(cave.at(from).rate);
        std::vector<int>& row = search.costs.emplace_back();
        for (const std::string& to : names) row.push_back(distances.contains(to) ? distances.at(to) + 1 : 99);
    }
    std::cout << "Alone for 30 minutes, you release " << search.best(0, 30, 0, false) << " pressure.\n";
    std::cout << "With an elephant you release " << search.best(0, 26, 0, true) << " pressure in 26 minutes.\n";
}
