#include "tests/support/this_system.hpp"

#include <malloc.h>

#include <cstdlib>
#include <filesystem>

namespace searchlight::test {

const bool is_linux = false;
const char* const cache_variable_name = "LOCALAPPDATA";

void set_variable(const char* name, const char* value) {
    _wputenv_s(std::filesystem::path(name).c_str(), std::filesystem::path(value != nullptr ? value : "").c_str());
}

std::size_t heap_in_use() {
    std::size_t bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) bytes += block._useflag == _USEDENTRY ? block._size : 0;
    return bytes;
}

bool with_full_disk(std::size_t /*room*/, const std::function<void()>& /*work*/) { return false; }

} // namespace searchlight::test
