#include "app/io/file_dialog.hpp"

#include "app/io/process.hpp"

namespace searchlight {

std::optional<std::filesystem::path> show_file_dialog(const FileRequest& request, const std::stop_token& stop) {
    std::vector<std::string> arguments{"zenity", "--file-selection", "--title=" + request.title,
                                       "--filename=" + (request.folder / request.suggested_name).string()};
    if (!request.suggested_name.empty()) arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
    auto zenity = Process::start(arguments);
    if (!zenity) return std::nullopt;
    constexpr int cancelled = 1;
    const int status = zenity->wait(stop).value_or(cancelled);
    if (status == cancelled) return "";
    if (status != 0) return std::nullopt;
    const std::string& line = zenity->output();
    return line.substr(0, line.rfind('\n'));
}

} // namespace searchlight
