// Tries every pair of cells on the one corridor. Reads input.txt; prints a debug line and a timing.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

struct Cell {
    int x = 0;
    int y = 0;
};

static std::vector<Cell> walk(std::vector<std::string> grid) {
    Cell at;
    for (int y = 0; y < std::ssize(grid); ++y) {
        for (int x = 0; x < std::ssize(grid[y]); ++x) {
            if (grid[y][x] == 'S') at = {x, y};
        }
    }
    std::vector<Cell> path;
    while (grid[at.y][at.x] != 'E') {
        path.push_back(at);
        grid[at.y][at.x] = '#';
        for (const Cell next : {Cell{at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}}) {
            if (grid[next.y][next.x] != '#') at = next;
        }
    }
    path.push_back(at);
    return path;
}

int main() {
    const auto began = std::chrono::steady_clock::now();
    std::ifstream file("input.txt");
    std::vector<std::string> grid;
    for (std::string line; file >> line;) grid.push_back(line);

    const std::vector<Cell> path = walk(grid);
    const int cells = static_cast<int>(path.size());
    std::cout << "track length " << cells << '\n';

    int part1 = 0;
    int part2 = 0;
    for (int i = 0; i < cells; ++i) {
        for (int j = i + 100; j < cells; ++j) {
            const int distance = std::abs(path[i].x - path[j].x) + std::abs(path[i].y - path[j].y);
            if (j - i - distance < 100) continue;
            if (distance <= 2) ++part1;
            if (distance <= 20) ++part2;
        }
    }
    const auto took = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - began);
    std::cout << "p1 = " << part1 << "\np2 = " << part2 << "\nElapsed: " << took.count() << " us\n";
}
