#include "app/views/racetrack/view.hpp"

#include <fmt/format.h>

#include "app/io/files.hpp"

namespace searchlight::racetrack {

FileWriter csv_writer(const MapPtr& map, const CheatFilter& filter, const std::filesystem::path& path) {
    return [=](const std::stop_token& stop, const WriterReport& report) -> Result<void> {
        constexpr int rows_a_page = 4'000'000;
        constexpr std::size_t bytes_a_write = 1 << 20;
        const auto cancelled = [] { return refuse("the export was cancelled"); };
        auto file = AtomicFile::create(path, stop);
        if (!file) return std::unexpected(file.error());
        const Limits limits{.cancel = stop};
        const auto measured = MeasuredMap::measure(map, limits);
        const auto table = measured ? CheatTable::build(*measured, filter, limits) : std::nullopt;
        if (!table) return cancelled();

        std::string text = "from_x,from_y,to_x,to_y,length,saving\n";
        for (std::int64_t row = 0; row < table->count;) {
            const auto page = table->page(*measured, row, rows_a_page, limits);
            if (!page) return cancelled();
            for (const Cheat& cheat : *page) {
                text += fmt::format("{},{},{},{}\n", coordinates(cheat.from), coordinates(cheat.to), cheat.length(),
                                    cheat.saving);
                ++row;
                if (text.size() < bytes_a_write) continue;
                if (stop.stop_requested()) return cancelled();
                if (auto written = file->write(text); !written) return written;
                text.clear();
                report.progress(static_cast<float>(row) / static_cast<float>(table->count));
            }
        }
        if (stop.stop_requested()) return cancelled();
        if (auto written = file->write(text); !written) return written;
        return file->commit();
    };
}

} // namespace searchlight::racetrack
