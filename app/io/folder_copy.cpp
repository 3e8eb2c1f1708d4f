#include "app/io/folder_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "app/io/folders.hpp"
#include "app/io/system.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

bool is_python_environment(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / "pyvenv.cfg", error);
}

// A link to an installed file is not followed: no program writes through it, and a copy of its target may not work.
bool leads_to_the_system(const fs::path& link, const fs::path& target) {
    std::error_code error;
    return is_python_environment(link.parent_path().parent_path()) || fs::is_other(target, error) ||
           (fs::exists(target, error) && !can_write(target) && !can_write(target.parent_path()));
}

bool is_in_name(char c) { return is_letter_or_digit(c) || c == '_' || c == '-' || c == '.'; }

} // namespace

Result<void> CopyPlan::add(const fs::path& path) {
    for (const bool with_caches : {true, false}) {
        CopyPlan wider = *this;
        wider.with_caches_ = with_caches;
        wider.add_tree(path);
        if (!wider.fits()) continue;
        *this = std::move(wider);
        return {};
    }
    return refuse(fmt::format("{} is over the limit for a copy, {} GiB or {} files", printable(path.string()),
                              most_bytes >> 30, grouped(most_entries)));
}

// Adds the folders and links on the way, and gives the path without links.
fs::path CopyPlan::add_way_to(const fs::path& path) {
    fs::path real = known_path(volume_of(path));
    for (const fs::path& name : path.lexically_relative(volume_of(path))) {
        std::error_code error;
        if (!fs::is_directory(real, error)) return known_path(path);
        entries_.try_emplace(real);
        const fs::path next = real / name;
        real = known_path(next);
        if (!fs::is_symlink(next, error)) continue;
        // A link that leads nowhere is still a way to make a file.
        if (real == next) real = known_path(next.parent_path() / fs::read_symlink(next, error));
        if (real.empty() || leads_to_the_system(next, real)) {
            entries_[next] = {fs::file_type::symlink};
            return {};
        }
        if (entries_.try_emplace(next, fs::file_type::symlink, fs::file_time_type(), real).second) add_way_to(real);
    }
    return real;
}

void CopyPlan::add_spelling(const fs::path& spelled, const fs::path& real) {
    spellings_[with_paths_alike(spelled.string())] = real;
    // A string in source code has each backslash twice.
    spellings_[with_paths_alike(replaced(spelled.string(), "\\", "\\\\"))] = real;
}

void CopyPlan::add_tree(const fs::path& path) {
    const fs::path real = add_way_to(path);
    if (real.empty()) return;
    add_spelling(real, real);
    if (path == path.lexically_normal() && path.has_filename()) add_spelling(path, real);
    if (const fs::path home = home_folder(); !home.empty() && real != home && is_within(real, home)) {
        for (const char* shorthand : {"~", "$HOME", "${HOME}", "%USERPROFILE%"})
            add_spelling(shorthand / real.lexically_relative(home), real);
    }
    add_contents(real);
}

void CopyPlan::add_contents(const fs::path& path) {
    if (!fits() || !listed_.insert(path).second || !can_read(path)) return;
    std::error_code error;
    if (fs::is_regular_file(path, error)) {
        entries_[path] = {fs::file_type::regular, time_of_change(path)};
        bytes_ += fs::file_size(path, error);
    }
    if (!fs::is_directory(path, error)) return;
    entries_.try_emplace(path);
    for (fs::directory_iterator entry(path, error); !error && entry != fs::end(entry); entry.increment(error)) {
        const fs::path& inner = entry->path();
        std::error_code gone;
        if (inner.filename() == ".git" || inner == except_) continue;
        if (!with_caches_ && fs::exists(inner / "CACHEDIR.TAG", gone) && !is_python_environment(inner)) continue;
        if (!entry->is_symlink(gone)) {
            add_contents(inner);
        } else if (const fs::path target = add_way_to(inner); !target.empty()) {
            add_contents(target);
        }
    }
}

std::string CopyPlan::pointed_into(const fs::path& base, std::string_view text, Reader reader) const {
    const std::string searched = with_paths_alike(std::string(text));
    // The paths in the text, by where they start. A longer spelling comes later, and replaces a shorter one.
    std::map<std::size_t, std::pair<std::size_t, const fs::path*>> found;
    for (const auto& [spelling, real] : spellings_) {
        for (std::size_t at = 0; (at = searched.find(spelling, at)) != std::string_view::npos; at += spelling.size()) {
            std::size_t start = at; // of the name before it, which may be an option such as -I
            while (start > 0 && is_in_name(text[start - 1])) --start;
            const bool begins = start == at || (text[start] == '-' && (start == 0 || text[start - 1] != '/'));
            const std::size_t end = at + spelling.size();
            if (begins && (end == text.size() || !is_in_name(text[end]))) found[at] = {end, &real};
        }
    }
    std::string pointed;
    std::size_t copied = 0;
    for (const auto& [at, rest] : found) {
        if (at < copied) continue;
        const fs::path copy = in_copy(base, *rest.second);
        pointed.append(text.substr(copied, at - copied))
            .append(reader == Reader::shell ? copy.string() : copy.generic_string());
        copied = rest.first;
    }
    return pointed.append(text.substr(copied));
}

fs::path CopyPlan::in_copy(const fs::path& base, const fs::path& whole) {
    std::string drive = whole.root_name().string();
    std::erase(drive, ':');
    return (base / drive / whole.relative_path()).make_preferred();
}

std::string CopyPlan::pointed_out(const fs::path& base, std::string text) const {
    for (const fs::path& volume : volumes()) {
        const fs::path copy = in_copy(base, volume) / "";
        text = replaced(text, copy.string(), (volume / "").string());
        text = replaced(text, copy.generic_string(), (volume / "").generic_string());
        // Python quotes a file's name with each backslash twice.
        text = replaced(text, replaced(copy.string(), "\\", "\\\\"), replaced((volume / "").string(), "\\", "\\\\"));
    }
    return text;
}

std::set<fs::path> CopyPlan::volumes() const {
    std::set<fs::path> all;
    for (const auto& [spelling, real] : spellings_) all.insert(volume_of(real));
    return all;
}

void CopyPlan::remove_changes(const fs::path& base, const fs::path& folder) const {
    std::error_code error;
    fs::permissions(in_copy(base, folder), fs::perms::owner_all, error);
    for (fs::directory_iterator copied(in_copy(base, folder), error); !error && copied != fs::end(copied);
         copied.increment(error)) {
        std::error_code gone;
        const auto entry = entries_.find(folder / copied->path().filename());
        const fs::file_type type = is_link(*copied) ? fs::file_type::symlink : copied->status(gone).type();
        // Links are quick to make again.
        const bool same = entry != entries_.end() && entry->second.type == type && type != fs::file_type::symlink &&
                          (type == fs::file_type::directory || time_of_change(*copied) == entry->second.time);
        if (!same) remove_tree(copied->path(), gone);
        if (same && type == fs::file_type::directory) remove_changes(base, entry->first);
    }
}

void CopyPlan::copy_file(const fs::path& base, const fs::path& file, std::error_code& error) const {
    const fs::path copy = in_copy(base, file);
    std::ifstream original(file, std::ios::binary);
    if (!original) return; // as an editor's swap file may be gone by now
    std::string start(4096, ' ');
    original.read(start.data(), std::ssize(start));
    if (start.contains('\0')) {
        fs::copy_file(file, copy, error);
    } else {
        std::ostringstream text;
        text << std::ifstream(file, std::ios::binary).rdbuf();
        const std::string_view bytes = text.view();
        const Reader reader = is_batch_file(file) ? Reader::shell : Reader::any;
        if (!(std::ofstream(copy, std::ios::binary)
              << (bytes.contains('\0') ? text.str() : pointed_into(base, bytes, reader)) << std::flush))
            error = {errno, std::generic_category()};
        if (!error) fs::permissions(copy, fs::status(file, error).permissions(), error);
    }
    if (!error) set_time_of_change(copy, entries_.at(file).time, error);
}

Result<void> CopyPlan::refresh(const fs::path& base, const std::stop_token& cancel) const {
    for (const fs::path& volume : volumes()) remove_changes(base, volume);
    for (const auto& [path, entry] : entries_) {
        if (cancel.stop_requested()) return refuse("cancelled");
        const fs::path copy = in_copy(base, path);
        std::error_code error;
        if (fs::exists(fs::symlink_status(copy, error))) continue;
        error.clear();
        if (entry.type == fs::file_type::directory) fs::create_directories(copy, error);
        if (entry.type == fs::file_type::regular) copy_file(base, path, error);
        if (entry.type == fs::file_type::symlink)
            fs::create_symlink(entry.target.empty() ? path : in_copy(base, entry.target), copy, error);
        if (error) return refuse(fmt::format("cannot copy {}: {}", printable(path.string()), error.message()));
    }
    return {};
}

Result<void> CopyPlan::replace(const fs::path& base, const fs::path& whole, const fs::path& source) {
    const fs::path copy = in_copy(base, whole);
    std::error_code error;
    if (!is_within(real_path(copy.parent_path()), real_path(base)))
        return refuse(fmt::format("the way to {} leads out of the copy", printable(whole.string())));
    fs::create_directories(copy.parent_path(), error);
    remove_tree(copy, error);
    if (fs::copy_file(source, copy, error)) return {};
    return refuse(fmt::format("cannot replace {} in the copy: {}", printable(whole.string()), error.message()));
}

} // namespace searchlight
