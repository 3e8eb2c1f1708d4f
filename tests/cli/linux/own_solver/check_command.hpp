#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "solvers/registry.hpp"
#include "tests/cli/linux/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {

struct CheckCommand : testing::Test {
    CheckCommand() {
        for (const Puzzle* puzzle : all_puzzles()) folder.put(puzzle->info.name, puzzle->info.example);
    }
    // Gives the status.
    int run(const std::string& script) {
        Process process = start(R"(cd "$1"; searchlight() { "$0" "$@"; }; )" + script, folder.path());
        const int status = *process.wait();
        output = process.output();
        errors = process.errors();
        json = Json::parse(output, nullptr, false);
        return status;
    }

    Scratch folder;
    std::string output;
    std::string errors;
    Json json;
};

} // namespace searchlight::test
