// What the tests need of the operating system.
#pragma once

#include <cstddef>
#include <functional>

namespace searchlight::test {

extern const bool is_linux;
// The variable that `cache_folder` follows.
extern const char* const cache_variable_name;

// Null removes it.
void set_variable(const char* name, const char* value);

// In bytes.
std::size_t heap_in_use();

// During the work, no file of this process or of its children can grow past `room` bytes. Only Linux can do that, so
// elsewhere it gives false and leaves the work undone.
bool with_full_disk(std::size_t room, const std::function<void()>& work);

} // namespace searchlight::test
