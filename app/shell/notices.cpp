#include "app/shell/notices.hpp"

#include <fmt/format.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"

namespace searchlight::shell {

void draw_notices(Shell& shell, Rect area) {
    const float width = std::min(area.width() - px(16), px(380));
    if (width < px(80)) return;
    Vec corner = area.max - Vec{width + px(8), px(8)}; // the bottom left of the next banner
    // Gives whether its button was clicked.
    const auto banner = [&](const std::string& id, std::string_view words, Colour edge, float progress,
                            const char* action) {
        const TextStyle style{theme().text, align::left, px(body_text), Face::body, width - px(56)};
        Rect box{corner - Vec{0, measure(words, style).y + px(20)}, corner + Vec{width, 0}};
        corner.y = box.min.y - px(6);
        const Region region(id.c_str(), box, Region::Kind::fixed, {0, 0});
        const Painter painter;
        painter.fill(box, theme().panel, px(7));
        if (progress > 0) painter.fill({box.min, box.point(progress, 1)}, fade(edge, 0.25F), px(7));
        painter.outline(box, edge, 1, px(7));
        painter.text(box.point(0, 0.5F) + Vec{px(12), 0}, words, style);
        place_right(box, px(32));
        return icon_button(icon::close, action);
    };
    for (int number = 0; FileTask & task : shell.model.file_tasks()) {
        const std::string words = fmt::format("Writing {}: {:.0f}%", task.file(), task.progress() * 100);
        if (banner(fmt::format("file task {}", number++), words, theme().accent, task.progress(), "Cancel writing"))
            task.cancel();
    }
    if (const auto& notice = shell.model.notice()) {
        if (banner("notice", notice->text, notice->problem ? theme().cut : theme().accent, 0, "Dismiss")) {
            shell.later([&shell] { shell.model.dismiss_notice(); });
        }
    }
}

} // namespace searchlight::shell
