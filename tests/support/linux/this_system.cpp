#include "tests/support/this_system.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>

namespace searchlight::test {

const bool is_linux = true;
const char* const cache_variable_name = "XDG_CACHE_HOME";

void set_variable(const char* name, const char* value) { value != nullptr ? setenv(name, value, 1) : unsetenv(name); }

std::size_t heap_in_use() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

bool with_full_disk(std::size_t room, const std::function<void()>& work) {
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit limit{room, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
    work();
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    return true;
}

} // namespace searchlight::test
