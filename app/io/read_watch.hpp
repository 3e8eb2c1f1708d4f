#pragma once

#include <sys/inotify.h>

#include <array>
#include <filesystem>
#include <vector>

#include "app/io/descriptor.hpp"

namespace searchlight {

// Tells whether any program reads one of some files, by whatever name. A file that is mapped into memory is never read,
// so opening one counts too, except for the first file, which is the program's standard input.
class ReadWatch {
public:
    explicit ReadWatch(const std::vector<std::filesystem::path>& files)
        : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        for (const std::filesystem::path& file : files) {
            const std::uint32_t wanted = IN_ACCESS | (file == files[0] ? 0 : IN_OPEN);
            if (inotify_add_watch(events_.get(), file.c_str(), wanted) < 0) events_.close();
        }
    }

    // Whether a file was read since the last call. It is also true if the system has no watch to spare.
    [[nodiscard]] bool may_have_been_read() const {
        std::array<char, 4096> events;
        return !events_ || read(events_.get(), events.data(), events.size()) > 0;
    }

private:
    Descriptor events_;
};

} // namespace searchlight
