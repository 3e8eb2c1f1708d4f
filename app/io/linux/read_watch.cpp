#include "app/io/read_watch.hpp"

#include <sys/inotify.h>

#include <array>
#include <cstdint>
#include <memory>

#include "app/io/descriptor.hpp"

namespace searchlight {

ReadWatch watch_for_reading(const std::vector<std::filesystem::path>& files) {
    const auto watch = std::make_shared<Descriptor>(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    for (const std::filesystem::path& file : files) {
        // A file that is mapped into memory is never read, so opening one counts too. Standard input is always opened.
        const std::uint32_t wanted = IN_ACCESS | (file == files[0] ? 0 : IN_OPEN);
        if (inotify_add_watch(watch->get(), file.c_str(), wanted) < 0) watch->close();
    }
    return [watch] {
        std::array<char, 4096> events;
        return !*watch || read(watch->get(), events.data(), events.size()) > 0;
    };
}

} // namespace searchlight
