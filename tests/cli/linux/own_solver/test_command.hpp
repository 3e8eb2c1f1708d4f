// Runs `test` on small shell scripts that get their right answers from `solve`. tests/corpus has real solvers.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "solvers/engine/solution.hpp"
#include "tests/cli/linux/program.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {

struct TestCommand : testing::Test {
    TestCommand() {
        std::filesystem::create_directories(folder);
        put("input.txt", case_text("examples/valves.txt"));
        // `solve FILE [OPTION...]` prints both answers with their labels, and `bare` prints them without.
        put_program(tools / "solve", fmt::format("'{}' solve \"$@\" | grep ^Part", SEARCHLIGHT_PROGRAM));
        put_program(tools / "bare", "solve \"$@\" | cut -d' ' -f3 | tr -d ,");
    }

    std::filesystem::path put(const std::filesystem::path& name, std::string_view text) const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << text;
        return folder / name;
    }
    void put_program(const std::filesystem::path& name, std::string_view script) const {
        std::filesystem::permissions(put(name, fmt::format("#!/bin/sh\n{}\n", script)),
                                     std::filesystem::perms::owner_all);
    }

    // `words` are all that follows `test`, as shell text.
    Process begin(const std::string& words) {
        before = listing();
        return start(
            fmt::format(R"(cd "$1" && export HOME='{}' PATH='{}':"$PATH" XDG_CACHE_HOME='{}' TMPDIR='{}' {} && )"
                        R"(exec "$0" test --json --runs 8 {})",
                        home.path().string(), tools.path().string(), cache.path().string(), temporary.path().string(),
                        variables, words),
            folder);
    }
    // Gives the status. Whatever that is, nothing in the home may have changed.
    int run(const std::string& words) {
        Process process = begin(words);
        const int status = *process.wait();
        errors = process.errors();
        json = Json::parse(process.output(), nullptr, false);
        EXPECT_EQ(listing(), before) << words;
        EXPECT_THAT(temporary.names(), testing::IsEmpty());
        return status;
    }
    int test(const std::string& options, const std::string& script, const std::string& arguments = "") {
        put("solver.sh", script + "\n");
        return run(fmt::format("{} -- sh solver.sh {}", options, arguments));
    }
    [[nodiscard]] std::string headline() const { return json.at("text"); }

    [[nodiscard]] std::map<std::string, std::int64_t> listing() const {
        std::map<std::string, std::int64_t> times;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path()))
            times[entry.path()] = entry.is_symlink() ? 0 : entry.last_write_time().time_since_epoch().count();
        return times;
    }

    Scratch home;
    std::filesystem::path folder = home / "aoc/day";
    Scratch tools;
    Scratch cache;
    Scratch temporary;
    std::string variables; // NAME=VALUE, as shell text
    std::map<std::string, std::int64_t> before;
    std::string errors;
    Json json;
};

} // namespace searchlight::test
