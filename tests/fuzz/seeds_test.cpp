#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

// What the fuzzer has found is kept among the seeds, so it stays mended.
TEST(Fuzz, EveryTargetTakesEverySeed) {
    int seeds = 0;
    for (const auto& folder : {case_path(""), case_path("../fuzz/seeds")}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (!entry.is_regular_file()) continue;
            ++seeds;
            const std::string bytes = file_text(entry);
            for (const auto& [name, target] : fuzz::targets()) {
                EXPECT_NO_THROW(target(bytes)) << name << " on " << entry.path();
            }
        }
    }
    EXPECT_GT(seeds, 50);
}

} // namespace
} // namespace searchlight::test
