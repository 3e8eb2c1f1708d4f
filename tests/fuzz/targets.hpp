// What must hold for any bytes. tools/fuzz searches for bytes that break it; the tests replay the seeds.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace searchlight::fuzz {

// Throws if a promise is broken.
using Target = std::function<void(std::string_view bytes)>;

// One for each puzzle's parser, and one for each other reader.
const std::map<std::string, Target>& targets();

} // namespace searchlight::fuzz
