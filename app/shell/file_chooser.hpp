#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

namespace searchlight::shell {

struct FileQuestion {
    std::string title;
    std::string suggested_name; // empty for opening a file
    std::function<void(const std::filesystem::path&)> then;
};

// The desktop's own file dialog, which blocks, starting in a folder. It gives an empty path if it was cancelled, and
// none if it cannot be shown.
using FileChooser = std::function<std::optional<std::filesystem::path>(
    const FileQuestion&, const std::filesystem::path&, const std::stop_token&)>;

std::optional<std::filesystem::path> ask_zenity(const FileQuestion& question, const std::filesystem::path& folder,
                                                const std::stop_token& stop);

} // namespace searchlight::shell
