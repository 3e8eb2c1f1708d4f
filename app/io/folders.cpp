#include "app/io/folders.hpp"

#include <fmt/format.h>

#include <random>
#include <thread>

namespace searchlight {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    cleanup_.emplace([this] { remove(); },
                     [&] {
                         std::random_device random;
                         std::error_code error;
                         do {
                             path_ = known_path(parent) / fmt::format("searchlight-{:08x}", random());
                         } while (!make_private_folder(path_, error) && !error);
                         if (error) throw std::system_error(error, "cannot make " + path_.string());
                     });
}

void TemporaryFolder::remove() const {
    // The folder is renamed first, so that a thread that is still copying can add nothing to it.
    fs::path doomed = path_.string() + "-removed";
    std::error_code error;
    fs::rename(path_, doomed, error);
    if (error) doomed = path_;
    remove_tree(doomed, error);
    // Windows removes no file that is open, and a virus scanner opens new ones for a moment.
    for (int tries = 0; tries < 10 && error; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        remove_tree(doomed, error);
    }
}

void remove_tree(const fs::path& path, std::error_code& error) {
    if (!is_link(path) && fs::is_directory(path, error)) {
        fs::permissions(path, fs::perms::owner_all, error);
        for (fs::directory_iterator entry(path, error); !error && entry != fs::end(entry); entry.increment(error))
            remove_tree(entry->path(), error);
    }
    remove_entry(path, error);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative =
        fs::path(with_paths_alike(path.string())).lexically_relative(with_paths_alike(folder.string()));
    return !relative.empty() && *relative.begin() != "..";
}

} // namespace searchlight
