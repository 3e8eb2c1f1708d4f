#include "app/shell/file_chooser.hpp"

#include "app/io/process.hpp"

namespace searchlight::shell {

std::optional<std::filesystem::path> ask_zenity(const FileQuestion& question, const std::filesystem::path& folder,
                                                const std::stop_token& stop) {
    std::vector<std::string> arguments{"zenity", "--file-selection", "--title=" + question.title,
                                       "--filename=" + (folder / question.suggested_name).string()};
    if (!question.suggested_name.empty()) arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
    auto zenity = Process::start(arguments);
    if (!zenity) return std::nullopt;
    const int status = zenity->wait(stop).value_or(1);
    // It exits with 1 both when it is cancelled and when it cannot reach the display.
    if (status == 1 && !zenity->errors().contains("display")) return "";
    if (status != 0) return std::nullopt;
    const std::string& line = zenity->output();
    return line.substr(0, line.rfind('\n'));
}

} // namespace searchlight::shell
