// Keeps hold of a program and of all that it starts, however they detach themselves.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>

namespace searchlight {

// Starts a keeper: a copy of this process that calls `spawn` and adopts every descendant. The keeper kills them all
// when the spawned program ends, when it gets SIGTERM, and when the calling thread is gone. Then it exits with the
// program's status, as a shell gives it. `spawn` must not allocate. Both functions give an error number, as posix_spawn
// does.
int start_keeper(pid_t& keeper, const std::function<int(pid_t&)>& spawn);

// The bytes of memory that the descendants of a process hold.
std::size_t memory_below(pid_t process);

// The exit status, or 128 plus the signal that killed it.
int shell_status(int wait_status);

} // namespace searchlight
