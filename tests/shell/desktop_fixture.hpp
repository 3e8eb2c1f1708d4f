#pragma once

#include "app/io/process.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch.hpp"

namespace searchlight::test {

// The window, with a folder for its files.
struct Desktop : testing::Test {
    void name_file(std::string_view name) { ui.enter("File name", (folder / name).string()); }
    // Waits for the file tasks too.
    void export_to(std::string_view name) {
        ui.click("Export…");
        name_file(name);
    }
    void use_fake_zenity(const std::string& script) {
        std::filesystem::permissions(folder.put("zenity", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
        path.emplace("PATH", folder.path().string());
        ui.app().shell().desktop.choose_file = shell::ask_zenity;
    }
    std::string rendered(const std::filesystem::path& source) {
        const std::string picture = source.string() + ".png";
        EXPECT_EQ(Process::start({SEARCHLIGHT_PROGRAM, "render", source, "-o", picture})->wait(), 0);
        return file_text(picture);
    }

    Scratch folder;
    std::optional<Variable> path;
    Driver ui;
};

} // namespace searchlight::test
