#include "solvers/events/log_text.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace searchlight::events {

std::string_view LogText::line_at(Offset offset) const {
    const char* start = blocks_[offset / block_size]->data() + offset % block_size;
    return {start, static_cast<const char*>(std::memchr(start, '\n', LogLimits::line_bytes + 1))};
}

std::string_view LogText::take_line(Offset& offset) const {
    const std::string_view line = line_at(offset);
    offset = after(offset, line);
    return line;
}

LogText::Offset LogText::after(Offset offset, std::string_view line) {
    offset += line.size() + 1;
    const Offset room = block_size - offset % block_size;
    return room > LogLimits::line_bytes ? offset : offset + room;
}

LogText::Offset LogText::line_near(Offset byte) const {
    const std::size_t line_end = std::string_view(blocks_[byte / block_size]->data(), byte % block_size).rfind('\n');
    const Offset block = byte - byte % block_size;
    return line_end == std::string_view::npos ? block : after(block + line_end, {});
}

void LogText::save(const std::function<bool(std::string_view)>& write) const {
    const bool whole = ending && ending->kind == Ending::Kind::finished;
    std::string piece;
    if (is_trace && !line_at(0).starts_with(trace_heading))
        piece.append(trace_heading).append(origin ? origin->json_text() : "").append("\n");
    for (Offset offset = 0; offset < end_;) {
        const std::string_view line = take_line(offset);
        const bool is_open = offset == end_ && last_line_open;
        if (whole || !is_open) piece.append(line).append(is_open ? "" : "\n");
        if (piece.size() > block_size && !write(std::exchange(piece, {}))) return;
    }
    if (!whole)
        piece.append(cut_short_mark).append(ending ? ending->cause : "the program was still running").append("\n");
    write(piece);
}

void LogText::add(std::string_view line) {
    if (end_ % block_size == 0) blocks_.push_back(std::make_shared<std::array<char, block_size>>());
    *std::ranges::copy(line, blocks_.back()->data() + end_ % block_size).out = '\n';
    end_ = after(end_, line);
}

} // namespace searchlight::events
