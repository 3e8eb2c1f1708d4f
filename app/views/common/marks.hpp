// What all the common views make of marks.
#pragma once

#include "app/ui/view.hpp"
#include "app/views/common/cell_bytes.hpp"

namespace searchlight::ui {

inline Colour colour_of(const PathMark& path) {
    return path.category >= 0 ? category(path.category) : colour_of(path.role);
}

// Of a whole cell. The green of a find is paler there, since the ramp passes through it.
inline Colour fill_colour(Role role) {
    return role == Role::found ? mix(theme().found, rgb(0xFFFFFF), 0.6F) : colour_of(role);
}

// Of the frontier's light.
inline Colour glow_colour() { return theme().light ? theme().frontier : mix(theme().frontier, theme().text, 0.35F); }

// A line of light through the points.
inline std::vector<Spark> glow_along(std::span<const Vec> points, float radius, Colour colour) {
    std::vector<Spark> sparks;
    // All the halos lie under all the cores, or each would dull the core before it.
    for (const auto& [size, ink] : {std::pair{radius, fade(colour, 0.55F)}, {radius * 0.55F, colour}}) {
        for (std::size_t i = 1; i < points.size(); ++i) sparks.push_back({points[i - 1], points[i], size, ink});
    }
    return sparks;
}

// Without what would flash while steps pass too fast.
inline Marks steady(const Frame& frame, Marks marks) {
    if (frame.poster && !frame.solved && !frame.result_progress) {
        std::erase_if(marks.paths, [&](const PathMark& path) {
            return path.role == Role::current || !frame.algorithm_run.finished();
        });
    }
    if (!frame.too_fast()) return marks;
    std::erase_if(marks.places,
                  [&](const PlaceMark& mark) { return mark.role != Role::frontier || frame.log != nullptr; });
    std::erase_if(marks.paths,
                  [&](const PathMark& path) { return path.role == Role::current && frame.log != nullptr; });
    marks.pairs.clear();
    return marks;
}

inline LegendEntry ramp_entry(const Numbers& numbers, std::function<Colour(float)> colours = ramp) {
    return ramp_entry(std::string(numbers.label), "0", grouped(numbers.top()), std::move(colours));
}

// It has each role that the search's steps can take, so that it holds still.
inline Legend legend_of(const Frame& frame, const Marks& marks) {
    constexpr std::array roles{"Waiting", "This step", "Done", "Found", "Ruled out"};
    Legend legend;
    if (frame.run == nullptr) return legend;
    if (!marks.numbers.values.empty()) legend.push_back(ramp_entry(marks.numbers));
    for (const PathMark& path : marks.paths) {
        if (!path.label.empty()) legend.push_back({path.label, colour_of(path), Swatch::line});
    }
    if (frame.log != nullptr && frame.log->events.empty()) return legend;
    if (frame.discrepancy != nullptr) {
        const events::Contradiction* seen = frame.contradiction();
        if (!marks.places.empty())
            legend.push_back(
                {std::string(seen != nullptr ? seen->title : "False claim"), theme().cut, Swatch::outline});
        return legend;
    }
    const bool filled = !marks.roles.empty() && !frame.places.open.empty();
    if (filled) legend.push_back({"This step", theme().current, Swatch::outline});
    if (!marks.headings.empty()) legend.push_back({"Heading", theme().text, Swatch::triangle});
    if (filled && frame.run->search().info().has_tree())
        legend.push_back({"Way to this step", theme().current, Swatch::line});
    for (std::size_t role = 0; role < roles.size(); ++role) {
        if (filled && std::ranges::count(filling_roles, static_cast<Role>(role)) == 0) continue;
        if (std::ranges::count(frame.run->search().info().kinds, static_cast<Role>(role), &KindInfo::role) == 0)
            continue;
        legend.push_back({roles[role],
                          filled ? fill_colour(static_cast<Role>(role)) : colour_of(static_cast<Role>(role)),
                          filled ? Swatch::square : Swatch::disc});
    }
    return legend;
}

} // namespace searchlight::ui
