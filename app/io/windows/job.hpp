#pragma once

#include "app/io/windows/win32.hpp"

namespace searchlight {

// Keeps hold of a program and of all that it starts. They are killed when this process ends, however it ends.
class JobObject {
public:
    // The process must still be suspended. False if it cannot be held.
    bool hold(HANDLE process);
    // Returns once they have all ended, and so have closed their files.
    void kill_all() const;
    // In bytes.
    [[nodiscard]] std::size_t memory() const;

private:
    Handle job_;
};

} // namespace searchlight
