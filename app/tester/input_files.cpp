#include "app/tester/input_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/io/files.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> lines_of_input(std::string_view input) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; (at = input.find_first_not_of("\r\n", at)) != std::string_view::npos;)
        at += lines.emplace_back(input.substr(at, input.find_first_of("\r\n", at) - at)).size();
    return lines;
}

std::optional<Embedding> embedding_in(const fs::path& file, const OwnInput& own) {
    constexpr std::uintmax_t largest_source = 1 << 20;
    std::error_code error;
    if (!fs::is_regular_file(file, error) || fs::file_size(file, error) > largest_source) return std::nullopt;
    const std::string text = read_file(file).value_or("");
    return text.contains('\0') ? std::nullopt : Embedding::find(text, own.text);
}

std::vector<fs::path> files_below(const fs::path& folder) {
    constexpr std::size_t most_files = 20'000;
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry) && files.size() < most_files; entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
        files.push_back(*entry);
    }
    return files;
}

} // namespace

std::optional<Embedding> Embedding::find(std::string_view text, std::string_view input) {
    constexpr std::size_t widest_gap = 80;
    const std::vector<std::string_view> lines = lines_of_input(input);
    if (lines.empty()) return std::nullopt;
    const auto joins_a_word = [&](std::size_t at) { return at < text.size() && is_letter_or_digit(text[at]); };
    Embedding found;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find(lines[0], std::max(at, copied))) != std::string_view::npos; ++at) {
        const std::string_view after = text.substr(at + lines[0].size());
        const std::size_t gap = lines.size() > 1 ? after.substr(0, widest_gap + lines[1].size()).find(lines[1]) : 0;
        if (gap == std::string_view::npos) continue;
        const std::string whole = fmt::to_string(fmt::join(lines, after.substr(0, gap)));
        if (!text.substr(at).starts_with(whole) || joins_a_word(at - 1) || joins_a_word(at + whole.size())) continue;
        found.between_lines_ = after.substr(0, gap);
        found.around_.emplace_back(text.substr(copied, at - copied));
        copied = at + whole.size();
    }
    found.around_.emplace_back(text.substr(copied));
    return copied > 0 ? std::optional(found) : std::nullopt;
}

std::string Embedding::with(std::string_view input) const {
    return fmt::to_string(fmt::join(around_, fmt::to_string(fmt::join(lines_of_input(input), between_lines_))));
}

bool Embedding::is_quoted() const {
    const std::string_view before =
        std::string_view(around_[0]).substr(0, around_[0].find_last_not_of(" \t\r\n\\") + 1);
    // The bracket opens a raw string of C++.
    return before.ends_with("\"(") || (!before.empty() && std::string_view("\"'`").contains(before.back()));
}

bool Embedding::is_all() const {
    return std::ranges::all_of(around_, [](const std::string& text) { return lines_of_input(text).empty(); });
}

std::vector<ReplacedFile> input_files(const Program& program, const OwnInput& own) {
    std::vector<ReplacedFile> files;
    std::error_code error;
    const auto add = [&](const fs::path& path, std::optional<Embedding> embedding) {
        const fs::path real = known_path(path);
        if (embedding && embedding->is_all()) embedding.reset();
        if (std::ranges::count(files, real, &ReplacedFile::path) == 0) files.push_back({real, std::move(embedding)});
    };
    if (!program.input.empty()) add(program.folder / program.input, embedding_in(program.folder / program.input, own));
    if (fs::is_regular_file(own.path, error)) {
        // Text round the input is kept only if it is source code. A program cannot be expected to read a web page, say.
        const auto embedding = embedding_in(own.path, own);
        add(own.path, embedding && embedding->is_quoted() ? embedding : std::nullopt);
        // Some people keep one copy of the input for each part.
        const std::uintmax_t size = fs::file_size(own.path, error);
        for (const auto& other : fs::directory_iterator(own.path.parent_path(), error)) {
            const auto twin = other.file_size(error) == size ? embedding_in(other, own) : std::nullopt;
            if (twin && twin->is_all()) add(other, std::nullopt);
        }
    }
    std::vector<fs::path> sources = program.patched == Patched::none ? std::vector<fs::path>() : program.named_paths();
    if (program.patched == Patched::all) std::ranges::move(files_below(program.folder), std::back_inserter(sources));
    for (const fs::path& source : sources) {
        if (auto embedding = embedding_in(source, own)) add(source, std::move(embedding));
    }
    return files;
}

} // namespace searchlight
