// Lets a program see the real files at their real paths, and throws away all that it writes. Bubblewrap does the work.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace searchlight {

class PrivateView {
public:
    // A file whose bytes the program finds under another name.
    struct Replacement {
        std::filesystem::path source;
        std::filesystem::path target;
    };
    struct Start {
        std::vector<std::string> command;
        std::filesystem::path folder;
        // Unless they are watched, the source of each must be open in the program, from descriptor 3 on.
        std::vector<Replacement> replacements;
        // If set, reading a target reads its source, which can be watched. But the program cannot rename the target.
        bool watched = false;
        // If set, what is written stays in this folder, and the next run that names it finds that again.
        std::filesystem::path kept_in;
        // If set, what is written in this one folder is really written.
        std::filesystem::path shared;
    };

    // The program can seem to write in and around these whole paths, and in any folder that a variable names. The rest
    // is read-only. Empty if bubblewrap cannot make that view here.
    static std::optional<PrivateView> around(const std::vector<std::filesystem::path>& paths);

    // The command that starts a program in the view.
    [[nodiscard]] std::vector<std::string> command(const Start& start) const;
    // The place for `kept_in`. It is in memory, since a disk would be flushed at the end of every run.
    static constexpr const char* place_to_keep = "/dev/shm";

    // Bubblewrap's own complaints start with this.
    static constexpr std::string_view error_mark = "bwrap: ";

private:
    std::vector<std::filesystem::path> writable_;
};

} // namespace searchlight
