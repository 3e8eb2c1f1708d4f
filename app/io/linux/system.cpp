#include "app/io/system.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>

#include <csignal>
#include <cstdlib>

namespace searchlight {
namespace {

std::filesystem::path folder_named_by(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : "";
}

std::filesystem::path user_folder(const char* variable, const char* in_home) {
    const std::filesystem::path named = folder_named_by(variable);
    return !named.empty() || home_folder().empty() ? named : home_folder() / in_home;
}

} // namespace

const Conventions conventions{.between_folders = ':',
                              .backslash_escapes = true,
                              .has_pseudo_terminals = true,
                              .has_bubblewrap = true,
                              .has_execute_bit = true,
                              .python = "python3",
                              .shell = "sh -c '...'",
                              .end_of_input = "Ctrl+D",
                              .temporary_variable = "TMPDIR"};

int run_as_main(int count, char** arguments, const std::function<int(const std::vector<std::string>&)>& body) {
    // A closed pipe or a full quota becomes a failed write, which can be cleaned up after.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Left to adapt, malloc may hand back its heap after each solve and fault it in again, at a third of the time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    return body({arguments + 1, arguments + count});
}

// A desktop opens no terminal for a program.
void leave_own_console() {}

bool standard_input_is_terminal() { return isatty(STDIN_FILENO) != 0; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path standard_input_path() { return "/dev/stdin"; }

std::filesystem::path own_program() { return "/proc/self/exe"; }

std::int64_t own_process_id() { return getpid(); }

bool is_running(std::int64_t process_id) {
    return process_id > 0 && std::in_range<pid_t>(process_id) && kill(static_cast<pid_t>(process_id), 0) == 0;
}

std::size_t machine_memory() { return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize(); }

std::map<std::string, std::string> variables() {
    std::map<std::string, std::string> all;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t sign = text.find('='); sign != std::string_view::npos)
            all.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
    return all;
}

std::filesystem::path home_folder() { return folder_named_by("HOME"); }

std::filesystem::path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

std::vector<std::filesystem::path> temporary_places() { return {variables()["TMPDIR"], "/tmp", cache_folder()}; }

Descriptor lock_folder(const std::filesystem::path& folder) {
    Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    flock(lock.get(), LOCK_EX);
    return lock;
}

} // namespace searchlight
