// Finds out how a log writes its cells.
#include <algorithm>
#include <map>
#include <set>

#include "solvers/events/reading.hpp"

namespace searchlight::events {
namespace {

constexpr std::array<WrittenCell, 3> usual_shifts{{{0, 0}, {1, 1}, {-1, -1}}};
// How many misfits a shift has to remove before it is believed.
constexpr int usual_shift_cost = 1;
constexpr int unusual_shift_cost = 8;

struct SampledEvent {
    EventLine line;
    WrittenCells written;
};

// Samples the first events that name cells, and others spread over the log. A later event of the same kind at the same
// place replaces an earlier one, whose distance may be tentative.
std::vector<SampledEvent> sample_of(const LogText& text) {
    constexpr int first_events = 128;
    constexpr LogText::Offset spread_events = 384;
    std::vector<SampledEvent> sample;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> index_of;
    int taken = 0;
    SampledEvent event;
    for (LogText::Offset at = 0; at < text.end();) {
        const std::string_view line = text.take_line(at);
        if (!is_event_line(line)) continue;
        const auto written = event.line.parse(line) ? WrittenCells::in(event.line.places) : std::nullopt;
        if (!written || written->count == 0) continue;
        event.written = *written;
        const auto [entry, is_new] = index_of.try_emplace({event.line.kind, event.line.places}, sample.size());
        (is_new ? sample.emplace_back() : sample[entry->second]) = event;
        if (++taken > first_events && at < text.end())
            at = std::max(at, text.line_near(std::min(at + text.end() / spread_events, text.end() - 1)));
    }
    return sample;
}

bool is_open_cell(const Places& places, WrittenCell cell) {
    const auto [x, y] = cell;
    return x >= 0 && y >= 0 && x < places.columns && y * places.columns + x < places.count &&
           places.open[y * places.columns + x] != 0;
}

// Whether the event may be true, with distances counted from either 0 or 1.
bool may_hold(const Judgement& judgement) {
    using enum StatedDistance::Fit;
    return judgement.outcome != Judgement::Outcome::fails &&
           std::ranges::none_of(judgement.distances, [](const StatedDistance& distance) {
               return distance.fit == too_high || distance.fit == too_low;
           });
}

// If any event makes a claim, drops those that make none, since they may well be about walls. Gives whether any does.
bool keep_claims(std::vector<SampledEvent>& sample, const Claims& claims) {
    const auto checker = claims.checker();
    std::vector<SampledEvent> claiming;
    for (const SampledEvent& event : sample) {
        Location where;
        if (checker && claims.locate(event.line, {}, where) && checker->check(event.line, where, 1).claims_any())
            claiming.push_back(event);
    }
    if (claiming.empty()) return false;
    sample = std::move(claiming);
    return true;
}

// Counts the claims that hold in neither part, and the events that are in a wall or off the map.
int misfits(std::span<const SampledEvent> sample, const CellNotation& notation, PartClaims& claims,
            const Limits& limits) {
    const Claims& own = *claims.own();
    const auto holds_in = [](const Claims* part, const EventLine& event, const Location& where) {
        return part != nullptr && may_hold(part->checker()->check(event, where, 1));
    };
    int count = 0;
    for (const SampledEvent& event : sample) {
        Location where;
        if (!own.locate(event.line, notation, where)) continue;
        const auto checker = own.checker();
        const Judgement judgement = checker ? checker->check(event.line, where, 1) : Judgement();
        if (judgement.claims_any()) {
            const bool fails = judgement.outcome == Judgement::Outcome::fails;
            if (may_hold(judgement) || (fails && holds_in(claims.other(limits), event.line, where))) continue;
            ++count;
        }
        if (!where.stray.empty() || own.places.open[where.place] == 0) ++count;
    }
    return count;
}

// The few smallest shifts that put nearly all of the cells on open ones.
std::vector<WrittenCell> shifts_clear_of_walls(std::span<const SampledEvent> sample, CellOrder order,
                                               const Places& places, const Limits& limits) {
    constexpr std::size_t most_cells = 64;
    constexpr std::size_t most_shifts = 16;
    const CellNotation unshifted{order};
    std::vector<WrittenCell> cells;
    for (std::size_t i = 0; i < sample.size(); i += sample.size() / most_cells + 1)
        cells.push_back(unshifted.to_xy(sample[i].written.cells[0]));
    const auto most_misses = std::ssize(cells) / 8;
    // The shifts along an axis that leave at most `most_misses` cells off the map.
    const auto range = [&](int axis, std::int64_t side) {
        std::ranges::sort(cells, {}, [&](const WrittenCell& cell) { return cell[axis]; });
        return std::pair(cells.rbegin()[most_misses][axis] - side + 1, cells[most_misses][axis]);
    };
    const auto [left, right] = range(0, places.columns);
    const auto [top, bottom] = range(1, places.count / places.columns);

    std::set<std::tuple<std::int64_t, std::int64_t, WrittenCell>> best; // by misses, and then by size
    for (std::int64_t y = top; y <= bottom && !limits.expired(); ++y) {
        for (std::int64_t x = left; x <= right; ++x) {
            const std::int64_t size = std::abs(x) + std::abs(y);
            std::int64_t allowed = most_misses;
            if (best.size() == most_shifts)
                allowed = std::get<0>(*best.rbegin()) - (size < std::get<1>(*best.rbegin()) ? 0 : 1);
            std::int64_t misses = 0;
            for (auto cell = cells.begin(); cell != cells.end() && misses <= allowed; ++cell)
                misses += is_open_cell(places, {(*cell)[0] - x, (*cell)[1] - y}) ? 0 : 1;
            if (misses > allowed) continue;
            best.emplace(misses, size, unshifted.from_xy({x, y}));
            if (best.size() > most_shifts) best.erase(std::prev(best.end()));
        }
    }
    std::vector<WrittenCell> shifts;
    shifts.reserve(best.size());
    for (const auto& [misses, size, shift] : best) shifts.push_back(shift);
    return shifts;
}

// A search begins at the start or at the goal. That gives the shift even where there are few walls to go by.
WrittenCell shift_to(Place place, WrittenCell first, CellOrder order, const Places& places) {
    const WrittenCell cell = CellNotation{order}.from_xy({place % places.columns, place / places.columns});
    return {first[0] - cell[0], first[1] - cell[1]};
}

} // namespace

CellNotation choose_notation(const LogText& text, PartClaims& claims, std::optional<CellOrder> order,
                             const Limits& limits) {
    const Places& places = claims.own()->places;
    if (text.is_trace || !places.is_grid()) return {};
    CellNotation best{order.value_or(CellOrder::xy)};
    if (places.open.empty()) return best;
    std::vector<SampledEvent> sample = sample_of(text);
    const bool has_claims = keep_claims(sample, *claims.own());
    const std::vector<CellOrder> orders = order ? std::vector{*order} : std::vector{CellOrder::xy, CellOrder::rc};

    int lowest = std::numeric_limits<int>::max();
    const auto consider = [&](const CellNotation& notation, int cost) {
        if (cost >= lowest) return;
        const int count = misfits(sample, notation, claims, limits);
        // Walls alone are weak evidence, since a search may be about them.
        if (count + cost >= lowest || (!has_claims && cost > 0 && count > 0)) return;
        lowest = count + cost;
        best = notation;
    };
    for (const WrittenCell& shift : usual_shifts) {
        for (const CellOrder any : orders) consider({any, shift}, shift == WrittenCell{} ? 0 : usual_shift_cost);
    }
    for (const CellOrder any : orders) {
        if (!has_claims || lowest <= unusual_shift_cost) break;
        std::vector<WrittenCell> shifts = shifts_clear_of_walls(sample, any, places, limits);
        for (const Place end : {places.start, places.goal}) {
            if (end != nowhere) shifts.push_back(shift_to(end, sample[0].written.cells[0], any, places));
        }
        for (const WrittenCell& shift : shifts) consider({any, shift}, unusual_shift_cost);
    }
    return best;
}

} // namespace searchlight::events
