#include "app/io/private_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "app/io/folders.hpp"
#include "app/io/process.hpp"
#include "app/io/system.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> mount_points() {
    std::vector<fs::path> points;
    std::ifstream table("/proc/self/mounts");
    for (std::string device, point, rest; table >> device >> point && std::getline(table, rest);) {
        for (std::size_t at = 0; (at = point.find('\\', at)) != std::string::npos; ++at)
            point.replace(at, 4, 1, static_cast<char>(std::stoi(point.substr(at + 1, 3), nullptr, 8)));
        points.emplace_back(point);
    }
    return points;
}

} // namespace

std::optional<PrivateView> PrivateView::around(const std::vector<fs::path>& paths) {
    if (!conventions.has_bubblewrap) return std::nullopt;
    const std::vector<fs::path> mounts = mount_points();
    // An overlay would hide what is mounted inside it, so the root is never one.
    const auto can_overlay = [&](const fs::path& folder) {
        return can_write(folder) && std::ranges::none_of(mounts, [&](const fs::path& mount) {
                   return mount != folder && is_within(mount, folder);
               });
    };
    std::set<fs::path> folders;
    for (const fs::path& path : paths) {
        std::error_code error;
        fs::path folder = path;
        while (!fs::is_directory(folder, error)) folder = folder.parent_path();
        if (can_write(folder) && !can_overlay(folder)) return std::nullopt;
        while (can_overlay(folder.parent_path())) folder = folder.parent_path();
        if (can_overlay(folder)) folders.insert(folder);
    }
    std::vector<fs::path> others{"/tmp", "/var/tmp", cache_folder()};
    for (const auto& [name, value] : variables()) others.emplace_back(value);
    for (const fs::path& other : others) {
        std::error_code error;
        const fs::path folder = other.is_absolute() ? fs::canonical(other, error) : "";
        if (fs::is_directory(folder, error) && can_overlay(folder)) folders.insert(folder);
    }

    PrivateView view;
    for (const fs::path& folder : folders) {
        if (view.writable_.empty() || !is_within(folder, view.writable_.back())) view.writable_.push_back(folder);
    }
    auto trial = Process::start(view.command({.command = {"true"}, .folder = "/"}));
    return trial && trial->wait() == 0 ? std::optional(view) : std::nullopt;
}

std::vector<std::string> PrivateView::command(const Start& start) const {
    // Through the network, a build server that runs outside the view would write to the real files.
    std::vector<std::string> words{"bwrap",         "--ro-bind",    "/",     "/",       "--dev",
                                   "/dev",          "--proc",       "/proc", "--chdir", start.folder.string(),
                                   "--unshare-pid", "--unshare-net"};
    for (std::size_t i = 0; i < writable_.size(); ++i) {
        words.insert(words.end(), {"--overlay-src", writable_[i].string()});
        if (start.kept_in.empty()) {
            words.emplace_back("--tmp-overlay");
        } else {
            words.emplace_back("--overlay");
            for (const char* layer : {"upper", "work"}) {
                std::error_code error;
                fs::create_directories(words.emplace_back((start.kept_in / std::to_string(i) / layer).string()), error);
            }
        }
        words.push_back(writable_[i].string());
    }
    for (int descriptor = 3; const auto& [source, target] : start.replacements) {
        std::error_code error;
        const std::string mode = fmt::format("{:04o}", static_cast<int>(fs::status(source, error).permissions()));
        // A file in a read-only folder can only be covered.
        const bool writable =
            std::ranges::any_of(writable_, [&](const fs::path& folder) { return is_within(target, folder); });
        if (start.watched || !writable || (fs::exists(target, error) && !can_write(target))) {
            words.insert(words.end(), {"--bind", source.string(), target.string()});
        } else {
            words.insert(words.end(), {"--perms", mode, "--file", std::to_string(descriptor), target.string()});
        }
        ++descriptor;
    }
    if (!start.shared.empty()) words.insert(words.end(), {"--bind", start.shared.string(), start.shared.string()});
    words.emplace_back("--");
    words.insert(words.end(), start.command.begin(), start.command.end());
    return words;
}

} // namespace searchlight
