#include "app/io/folders.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::string name = fs::canonical(fs::temp_directory_path()) / "searchlight-XXXXXX";
    cleanup_.emplace([this] { remove(); },
                     [&] {
                         if (mkdtemp(name.data()) == nullptr)
                             throw std::system_error(errno, std::generic_category(), "cannot make " + name);
                         path_ = name;
                     });
}

void TemporaryFolder::remove() const {
    // Under another name, a thread that is still copying can add nothing to it. A program that was just killed may.
    const fs::path doomed = path_.string() + "-removed";
    std::error_code error;
    fs::rename(path_, doomed, error);
    for (int tries = 0; tries < 5 && (tries == 0 || error); ++tries) fs::remove_all(doomed, error);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

Result<FolderListing> FolderListing::of(const fs::path& root, const fs::path& except) {
    FolderListing listing{root};
    std::error_code error;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        std::error_code gone;
        const fs::file_type type = entry->symlink_status(gone).type();
        const bool is_file = type == fs::file_type::regular && access(entry->path().c_str(), R_OK) == 0;
        if (entry->path().filename() == ".git" || entry->path() == except) {
            entry.disable_recursion_pending();
        } else if (is_file || type == fs::file_type::directory || type == fs::file_type::symlink) {
            listing.entries.push_back(entry->path().lexically_relative(root));
            if (const auto size = is_file ? entry->file_size(gone) : 0; !gone) listing.bytes += size;
        }
        if (listing.bytes > most_bytes || listing.entries.size() > most_entries) {
            return refuse(fmt::format("{} is over the limit for a copy, {} MiB or {} files", printable(root.string()),
                                      most_bytes >> 20, grouped(most_entries)));
        }
    }
    if (error) return refuse(fmt::format("cannot list {}: {}", printable(root.string()), error.message()));
    return listing;
}

Result<void> FolderListing::copy_to(const fs::path& copy, const std::stop_token& cancel) const {
    std::error_code error;
    fs::create_directory(copy, error);
    for (const fs::path& entry : entries) {
        if (cancel.stop_requested()) return refuse("cancelled");
        const fs::path from = root / entry;
        if (fs::is_symlink(from, error)) {
            const fs::path target = fs::weakly_canonical(from.parent_path() / fs::read_symlink(from, error), error);
            if (error) continue; // a loop of links
            fs::create_symlink(is_within(target, root) ? copy / target.lexically_relative(root) : target, copy / entry,
                               error);
        } else if (fs::is_directory(from, error)) {
            fs::create_directory(copy / entry, error);
        } else if (!fs::exists(from, error)) {
            continue; // as an editor's swap file may be by now
        } else if (fs::copy_file(from, copy / entry, error)) {
            fs::last_write_time(copy / entry, fs::last_write_time(from, error), error);
        }
        if (error) return refuse(fmt::format("cannot copy {}: {}", printable(from.string()), error.message()));
    }
    return {};
}

Result<fs::path> write_within(const fs::path& copy, const fs::path& name, std::string_view bytes) {
    std::error_code error;
    fs::path path = copy;
    for (auto part = name.begin(); part != name.end(); ++part) {
        const bool last = std::next(part) == name.end();
        path /= *part;
        const fs::path target = fs::weakly_canonical(path, error);
        if (!error && is_within(target, copy)) {
            path = target;
            if (!last) fs::create_directory(path, error);
            continue;
        }
        if (!fs::is_symlink(path, error) || !fs::remove(path, error))
            return refuse("cannot replace " + printable(name.string()) + " in the copy");
        if (last) break;
        // The folder's other files are still there to be read.
        fs::create_directory(path, error);
        for (const auto& other : fs::directory_iterator(target, error))
            fs::create_symlink(other, path / other.path().filename(), error);
    }
    const fs::file_status old = fs::status(path, error);
    fs::remove(path, error); // it may be read-only, or a link that the program has made
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush()) {
        return refuse(fmt::format("cannot write {}: {}", printable(path.string()), error_text(errno)));
    }
    if (fs::exists(old)) fs::permissions(path, old.permissions(), error);
    return path;
}

} // namespace searchlight
