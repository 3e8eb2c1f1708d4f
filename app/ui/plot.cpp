#include "app/ui/plot.hpp"

#include <fmt/format.h>

#include <vector>

#include "solvers/text/words.hpp"

namespace searchlight::ui {
namespace {

double scaled(const PlotAxis& axis, double value) {
    return axis.logarithmic ? std::log1p(std::max(value, 0.0)) : value;
}

double share(const PlotAxis& axis, double value) {
    const double span = scaled(axis, axis.high) - scaled(axis, axis.low);
    return span > 0 ? (scaled(axis, value) - scaled(axis, axis.low)) / span : 0;
}

std::vector<double> ticks(const PlotAxis& axis, float room) {
    const double most = std::max(1.0F, std::floor(room));
    std::vector<double> values;
    if (axis.logarithmic) {
        const double decades = std::log10(std::max(axis.high, 1.0));
        const auto stride = static_cast<int>(std::max(1.0, std::ceil(decades / most)));
        for (int power = 0; power <= decades; power += stride) values.push_back(std::pow(10, power));
        return values;
    }
    const double rough = std::max(1.0, (axis.high - axis.low) / most);
    const double unit = std::pow(10, std::floor(std::log10(rough)));
    const double gap = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
    const double first = std::ceil(axis.low / gap);
    for (int i = 0; i <= most && (first + i) * gap <= axis.high; ++i) values.push_back((first + i) * gap);
    return values;
}

std::string tick_text(double value) {
    return std::abs(value) < 1e4 ? grouped(std::llround(value)) : abbreviated(value);
}

} // namespace

std::string abbreviated(double number) {
    for (const char* suffix : {"", "k", "M", "G", "T"}) {
        if (std::abs(number) < 999.5) return fmt::format("{:.3g}{}", number, suffix);
        number /= 1000;
    }
    return fmt::format("{:.3g}P", number);
}

Plot::Plot(const Painter& painter, Rect area, const PlotAxis& across, const PlotAxis& up)
    : painter_(painter), across_(across), up_(up), inner_(area.inset(px(12), px(6))) {
    const auto style = [](Vec at) { return small(theme().muted, at); };
    painter.text(inner_.cut_top(px(21)).min, up.label, style(align::top_left));
    inner_.cut_left(px(40));
    inner_.cut_right(px(6));
    const Rect foot = inner_.cut_bottom(px(20));
    const Rect name = painter.text(foot.max, across.label, style({1, 1}));

    for (const double value : ticks(up, inner_.height() / px(30))) {
        const float level = std::round(y(value));
        painter.fill({{inner_.min.x, level}, {inner_.max.x, level + 1}}, fade(theme().border, 0.55F));
        if (up.numbered) painter.text({inner_.min.x - px(6), level}, tick_text(value), style(align::right));
    }
    for (const double value : ticks(across, inner_.width() / px(72))) {
        const float at = std::round(x(value));
        painter.fill({{at, inner_.max.y}, {at + 1, inner_.max.y + px(4)}}, theme().done);
        const std::string text = tick_text(value);
        const bool clear_of_name = at + measure(text, style(align::bottom)).x / 2 + px(8) < name.min.x;
        if (across.numbered && clear_of_name) painter.text({at, foot.max.y}, text, style(align::bottom));
    }
    painter.fill({{inner_.min.x, inner_.max.y}, {inner_.max.x, inner_.max.y + 1}}, theme().done);
}

float Plot::x(double value) const { return inner_.min.x + inner_.width() * static_cast<float>(share(across_, value)); }

float Plot::y(double value) const { return inner_.max.y - inner_.height() * static_cast<float>(share(up_, value)); }

double Plot::value_at(float pixel_x) const {
    const double along = std::clamp((pixel_x - inner_.min.x) / std::max(inner_.width(), 1.0F), 0.0F, 1.0F);
    const double value = std::lerp(scaled(across_, across_.low), scaled(across_, across_.high), along);
    return across_.logarithmic ? std::expm1(value) : value;
}

void Plot::rule(double value, std::string_view label, Colour colour, int row) const {
    const float at = std::round(x(value));
    painter_.dashed({at, inner_.min.y}, {at, inner_.max.y}, colour, px(1.2F), px(3));
    if (label.empty()) return;
    const bool leftwards = at > inner_.centre().x;
    painter_.tag({at + px(leftwards ? -5 : 5), inner_.min.y + px(23) * static_cast<float>(row)}, label,
                 {colour, {leftwards ? 1.0F : 0.0F, 0}, px(small_text)});
}

} // namespace searchlight::ui
