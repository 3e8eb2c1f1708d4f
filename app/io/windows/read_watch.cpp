#include "app/io/read_watch.hpp"

#include <algorithm>
#include <fstream>

#include "app/io/windows/win32.hpp"

namespace searchlight {
namespace {

// Windows tells of a read only by the file's time of last access, so that is set to long ago.
constexpr std::int64_t long_ago = 125'911'584'000'000'000; // 2000, in tenths of a microsecond from 1601

bool forget_reads(const std::filesystem::path& file) {
    FILE_BASIC_INFO times{};
    times.LastAccessTime.QuadPart = long_ago;
    return SetFileInformationByHandle(open_existing(file, FILE_WRITE_ATTRIBUTES).get(), FileBasicInfo, &times,
                                      sizeof times);
}

bool shows_a_read(const std::filesystem::path& file) {
    FILE_BASIC_INFO times{};
    GetFileInformationByHandleEx(open_existing(file, FILE_READ_ATTRIBUTES).get(), FileBasicInfo, &times, sizeof times);
    return times.LastAccessTime.QuadPart != long_ago;
}

// Many disks keep no such times.
bool keeps_track_of_reads(const std::filesystem::path& file) {
    return forget_reads(file) && std::ifstream(file).get() != EOF && shows_a_read(file);
}

} // namespace

ReadWatch watch_for_reading(const std::vector<std::filesystem::path>& files) {
    const bool can_tell = keeps_track_of_reads(files.at(0)) && std::ranges::all_of(files, forget_reads);
    return [can_tell, files] { return !can_tell || std::ranges::any_of(files, shows_a_read); };
}

} // namespace searchlight
