#include "app/tester/project_copy.hpp"

#include <fstream>

#include "app/io/files.hpp"
#include "app/io/folders.hpp"
#include "app/io/process.hpp"
#include "app/io/system.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

// The root, the home folder and a shared temporary folder hold much that has nothing to do with any one project.
bool is_common_ground(const fs::path& folder) {
    std::error_code error;
    return !folder.has_relative_path() || folder == volume_of(folder) || is_within(known_path(home_folder()), folder) ||
           (fs::status(folder, error).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

// The nearest folder above the path that holds a file of this name. Empty if there is none.
fs::path folder_with(const char* name, fs::path path) {
    std::error_code error;
    while (!is_common_ground(path) && !fs::exists(path / name, error)) path = path.parent_path();
    return is_common_ground(path) ? fs::path() : path;
}

// An installed program, or a compiled one that is named by its whole path, is run where it is.
bool is_tool(const fs::path& file, const fs::path& folder) {
    return can_execute(file) && !is_within(file, folder) && !std::ranges::count(file, "..") &&
           (on_path(file.filename().string()) || std::ifstream(file).peek() != '#');
}

// Adds the widest of the folders that fits, and then the path itself.
Result<void> add_within(CopyPlan& plan, const fs::path& path, const std::vector<fs::path>& wider) {
    for (const fs::path& folder : wider) {
        if (!is_common_ground(folder) && plan.add(folder)) break;
    }
    return plan.add(path);
}

} // namespace

Result<CopyPlan> plan_copy(const Program& program, const OwnInput& own, const fs::path& scratch) {
    CopyPlan plan(scratch);
    std::error_code error;
    const fs::path folder = known_path(program.folder);
    fs::path with_input = folder;
    while (!own.path.empty() && !is_within(own.path, with_input) && with_input.has_relative_path())
        with_input = with_input.parent_path();
    Result<void> added = add_within(plan, program.folder, {folder_with(".git", folder), with_input});
    if (added && fs::is_regular_file(own.path, error)) added = plan.add(own.path);
    if (added && !program.input.empty()) added = plan.add(program.folder / program.input);
    for (const fs::path& named : program.named_paths()) {
        const fs::path real = known_path(named);
        const bool is_file = fs::is_regular_file(real, error);
        if (!added || !can_write(real)) continue;
        if (is_file ? is_tool(named, program.folder) : !fs::is_directory(real, error) || is_common_ground(real))
            continue;
        added = add_within(plan, named, {folder_with("CMakeCache.txt", real), is_file ? real.parent_path() : ""});
    }
    if (added) return plan;
    return refuse(added.error().cause + "; run it from a smaller folder" +
                  (conventions.has_bubblewrap ? ", or install bubblewrap, which needs no copy" : ""));
}

std::map<std::string, std::string> variables_for_copy(const CopyPlan& plan, const fs::path& base) {
    std::map<std::string, std::string> all = variables();
    // Cargo's settings, too, can give all projects one build folder.
    const fs::path cargo = all.contains("CARGO_HOME") ? fs::path(all["CARGO_HOME"]) : home_folder() / ".cargo";
    for (const char* name : {"config.toml", "config"}) {
        if (read_file(cargo / name).value_or("").contains("target-dir"))
            all.emplace("CARGO_TARGET_DIR", (cargo / "target").string());
    }
    for (auto& [name, value] : all) {
        const bool is_build_folder =
            (name.ends_with("TARGET_DIR") || name.ends_with("BUILD_DIR")) && fs::path(value).is_absolute();
        value = is_build_folder ? CopyPlan::in_copy(base, value).string() : plan.pointed_into(base, value);
    }
    std::error_code error;
    const fs::path temporary = base / ".tmp";
    remove_tree(temporary, error);
    fs::create_directory(temporary, error);
    for (const char* name : {"TMPDIR", "TEMP", "TMP"}) all[name] = temporary.string();
    return all;
}

} // namespace searchlight
