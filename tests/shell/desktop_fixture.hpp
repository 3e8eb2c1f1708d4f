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
    void have_desktop_choose(std::string_view name) {
        ui.app().shell().desktop.choose_file = [file = folder / name](const auto&, const auto&) { return file; };
    }
    std::string rendered(const std::filesystem::path& source) {
        const std::string picture = source.string() + ".png";
        EXPECT_EQ(Process::start({SEARCHLIGHT_PROGRAM, "render", source.string(), "-o", picture})->wait(), 0);
        return file_text(picture);
    }

    Scratch folder;
    Driver ui;
};

} // namespace searchlight::test
