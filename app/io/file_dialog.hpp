#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

namespace searchlight {

struct FileRequest {
    std::string title;
    std::string suggested_name; // empty for opening a file
    std::filesystem::path folder;
};

// Shows the desktop's own file dialog, and blocks. It gives an empty path if the dialog was cancelled, and none if it
// cannot be shown.
std::optional<std::filesystem::path> show_file_dialog(const FileRequest& request, const std::stop_token& stop);

} // namespace searchlight
