#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/io/windows/win32.hpp"

namespace searchlight {

// Our end of a pipe to or from another program. No call waits.
class Pipe {
public:
    enum class Flow { from_program, to_program };

    Pipe() = default;
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() { close(); }

    // Gives the program's end, or null if the pipe cannot be made.
    Handle open(Flow flow);
    void close();

    // These are as in Child.
    std::string_view read();
    std::optional<std::size_t> write(std::string_view bytes);

    // It is signalled once the read or write that is under way has ended. Null if there is none.
    [[nodiscard]] HANDLE event() const { return is_busy_ ? event_.get() : nullptr; }

private:
    // How many bytes the operation has moved; 0 while it goes on, and if it has failed, which closes the pipe.
    std::size_t finish(bool has_begun);

    Handle pipe_;
    Handle event_;
    OVERLAPPED operation_{};
    bool is_busy_ = false;
    std::string block_; // the system uses it until the operation has ended
};

} // namespace searchlight
