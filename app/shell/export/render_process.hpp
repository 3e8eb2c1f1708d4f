// Exports from the window, which `searchlight render` draws in a process of its own.
#pragma once

#include "app/shell/export/export_frame.hpp"
#include "app/shell/shell.hpp"

namespace searchlight::shell {

FileWriter render_work(const Shell& shell, const ExportOptions& options);
Result<void> save_log(const events::LogText& log, const std::filesystem::path& path, const std::stop_token& stop);

} // namespace searchlight::shell
