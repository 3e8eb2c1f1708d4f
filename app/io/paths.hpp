// What is asked about one path. On Windows the standard library sees no links, and cuts times to whole seconds.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "solvers/text/text.hpp"

namespace searchlight {

// On Windows a program may be named without its ending.
inline constexpr std::array<const char*, 4> program_endings{".com", ".exe", ".bat", ".cmd"};
inline bool is_batch_file(const std::filesystem::path& file) {
    const std::string ending = lower_case(file.extension().string());
    return ending == ".bat" || ending == ".cmd";
}
inline bool has_program_ending(const std::filesystem::path& file) {
    return std::ranges::count(program_endings, lower_case(file.extension().string())) > 0;
}

// The path for a name that may come from another system, and so may not be a possible name here.
std::filesystem::path path_named(std::string_view name);

// The path from the root, as the user spelled it if that is possible: after a symbolic link, ".." cannot just be cut.
std::filesystem::path whole_path(const std::filesystem::path& path);
// The whole path without links. Its end need not exist. Empty if it cannot be found out.
std::filesystem::path real_path(const std::filesystem::path& path);
// The one whole path by which a copy knows a file. Links are followed, unless a copy holds their targets in their
// place.
std::filesystem::path known_path(const std::filesystem::path& path);
// Where a whole path begins: the root, a drive or a network share.
std::filesystem::path volume_of(const std::filesystem::path& path);
// The text, at its own length, in a form in which two spellings of one path are equal.
std::string with_paths_alike(std::string text);

// It follows no link, and a junction counts as one.
bool is_link(const std::filesystem::path& path);
// Removes a file, a link or an empty folder, even if it is marked as read-only.
void remove_entry(const std::filesystem::path& path, std::error_code& error);
// Makes a folder that other users cannot enter. False if it is there already.
bool make_private_folder(const std::filesystem::path& path, std::error_code& error);

std::filesystem::file_time_type time_of_change(const std::filesystem::path& file);
void set_time_of_change(const std::filesystem::path& file, std::filesystem::file_time_type time,
                        std::error_code& error);

bool can_read(const std::filesystem::path& path);
bool can_write(const std::filesystem::path& path);
bool can_execute(const std::filesystem::path& path);
// Whether the folder can be written, and what is put there can be executed.
bool can_hold_programs(const std::filesystem::path& folder);

} // namespace searchlight
