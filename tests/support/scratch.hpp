#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "app/io/folders.hpp"
#include "app/io/system.hpp"
#include "tests/support/this_system.hpp"

namespace searchlight::test {

// A temporary folder, with shorthands for its files.
class Scratch : public TemporaryFolder {
public:
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }

    // Makes a file, and gives its path.
    std::filesystem::path put(std::string_view name, std::string_view text) const {
        std::ofstream(path() / name, std::ios::binary) << text;
        return path() / name;
    }

    // Makes a program of the script for this system's shell, and gives its path.
    std::filesystem::path put_script(const std::string& name, const std::string& sh, const std::string& bat) const {
        const auto file = is_linux ? put(name, "#!/bin/sh\n" + sh) : put(name + ".bat", "@echo off\n" + bat);
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
        return file;
    }

    // Of all that it holds, sorted.
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const auto& entry : std::filesystem::directory_iterator(path()))
            all.push_back(entry.path().filename().string());
        std::ranges::sort(all);
        return all;
    }
};

// Sets an environment variable while it lives.
class Variable {
public:
    Variable(const char* name, const std::filesystem::path& value) : name_(name) {
        if (const auto all = variables(); all.contains(name)) before_ = all.at(name);
        set_variable(name, value.string().c_str());
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { set_variable(name_, before_ ? before_->c_str() : nullptr); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

} // namespace searchlight::test
