#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // Property tests are seeded, so a failure repeats; set RC_PARAMS to explore further.
    setenv("RC_PARAMS", "seed=2024 max_success=100", 0);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
