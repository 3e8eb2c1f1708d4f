#include "app/shell/own_solver/test_preview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

constexpr double seconds_on_show = 0.5; // any less would flash

// A run that agrees gets a dot, and one that fails a larger square. If they do not all fit, the latest are drawn.
void draw_run_marks(const std::vector<bool>& failed, Rect area) {
    const float pitch = px(12);
    const auto columns = static_cast<std::size_t>(std::max(area.width() / pitch, 1.0F));
    const auto rows = static_cast<std::size_t>(std::max(area.height() / pitch, 1.0F));
    const std::size_t first = (std::max((failed.size() + columns - 1) / columns, rows) - rows) * columns;
    for (std::size_t run = first; run < failed.size(); ++run) {
        const std::size_t row = (run - first) / columns;
        const Vec centre =
            area.min + Vec{static_cast<float>(run % columns) + 0.5F, static_cast<float>(row) + 0.5F} * pitch;
        failed[run] ? Painter().fill(Rect::around(centre, {px(9), px(9)}), theme().cut, px(1))
                    : Painter().disc(centre, px(3), theme().found);
    }
}

} // namespace

Sentence size_of_tried(const TestProgress& progress) {
    return secret(progress.shown_size, progress.shown.input ? progress.shown.input->summary() : "");
}

void TestPreview::update(const AppModel& model, double now) {
    const TestProgress& progress = model.test.progress();
    Miniature& back = pictures_[1 - front_];
    if (!preparing_ && progress.shown.input && progress.shown.input != newest_ && now >= next_change_) {
        newest_ = progress.shown.input;
        back.model.adopt(document_of(progress.shown, ""));
        captions_[1 - front_] = (progress.sizes.empty() ? "Trying: " : "It fails on: ") + size_of_tried(progress);
        preparing_ = true;
    }
    for (Miniature& picture : pictures_) {
        picture.model.settings.no_spoilers = model.settings.no_spoilers;
        picture.update(now);
    }
    if (!preparing_ || back.model.session()->answers.working() || back.scene.frame().run == nullptr ||
        back.scene.animating())
        return;
    preparing_ = false;
    front_ = 1 - front_;
    next_change_ = now + seconds_on_show;
}

void TestPreview::draw_runs(const AppModel& model, Rect area) {
    const TestProgress& progress = model.test.progress();
    area = area.inset(px(14), px(4));
    Rect words = area.cut_top(px(28));
    Painter().take_label(words, "Each run: a dot agrees, a square fails", small(theme().muted), px(24));
    const TextStyle style{theme().text, {1, 0.5F}};
    std::span<const std::string> sizes;
    if (!model.settings.no_spoilers) sizes = progress.sizes;
    for (; !sizes.empty(); sizes = sizes.subspan(1)) {
        const std::string line = fmt::format("Shrinking: {}", fmt::join(sizes, "  >  "));
        if (measure(line, style).x > words.width()) continue;
        Painter().text(words.point(1, 0.5F), line, style);
        break;
    }
    draw_run_marks(progress.failed, area);
}

void TestPreview::draw_input(Rect legend, Rect area) {
    const Painter painter;
    painter.fill(area, theme().canvas);
    Miniature& front = pictures_[front_];
    if (front.scene.sides() == 0) {
        painter.text(area.centre(), "Starting your program…", {theme().muted, align::centre});
        return;
    }
    painter.text(area.cut_top(px(40)).centre(), front.scene.frame().spoilers.text(captions_[front_]),
                 large(theme().text, align::centre));
    if (!legend.empty()) {
        const Region region("legend of the input tried", legend);
        heading("Legend");
        list_legend(front.scene.view().legend(front.scene.frame()));
    }
    const ViewOnly view_only;
    front.scene.pictures(area);
}

} // namespace searchlight::shell
