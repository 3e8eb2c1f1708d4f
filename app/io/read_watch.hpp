#pragma once

#include <sys/inotify.h>

#include <array>
#include <filesystem>

#include "app/io/descriptor.hpp"

namespace searchlight {

// Tells whether any program reads a file, by whatever name.
class ReadWatch {
public:
    // Standard input is opened for the program, so only reading it counts; another file may be opened and mapped.
    enum class Sign { read, opened_or_read };

    ReadWatch(const std::filesystem::path& file, Sign sign) : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        const std::uint32_t wanted = IN_ACCESS | (sign == Sign::opened_or_read ? IN_OPEN : 0);
        if (inotify_add_watch(events_.get(), file.c_str(), wanted) < 0) events_.close();
    }

    // Also true if the system has no watch to spare.
    [[nodiscard]] bool may_have_been_read() const {
        std::array<char, 4096> events;
        return !events_ || read(events_.get(), events.data(), events.size()) > 0;
    }

private:
    Descriptor events_;
};

} // namespace searchlight
