#include "app/shell/own_solver/test_preview.hpp"

#include "app/ui/widgets.hpp"

namespace searchlight::shell {
namespace {

constexpr double seconds_on_show = 0.5; // any less would flash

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
        const bool fails = progress.stage == TestProgress::Stage::shrinking;
        captions_[1 - front_] = (fails ? "It fails on: " : "Trying: ") + size_of_tried(progress);
        preparing_ = true;
    }
    for (Miniature& picture : pictures_) {
        picture.model.settings.no_spoilers = model.settings.no_spoilers;
        picture.update(now);
    }
    if (!preparing_ || back.model.session()->answers.working() || back.scene.frame().run == nullptr) return;
    preparing_ = false;
    front_ = 1 - front_;
    next_change_ = now + seconds_on_show;
}

void TestPreview::draw(Rect area) {
    const Painter painter;
    painter.fill(area, theme().canvas);
    Miniature& front = pictures_[front_];
    if (front.scene.sides() == 0) {
        painter.text(area.centre(), "Starting your program…", {theme().muted, align::centre});
        return;
    }
    painter.text(area.cut_top(px(40)).centre(), front.scene.frame().spoilers.text(captions_[front_]),
                 large(theme().text, align::centre));
    Rect key = area.cut_bottom(px(44));
    strip_legend(front.scene.view().legend(front.scene.frame()), key);
    const ViewOnly view_only;
    front.scene.pictures(area);
}

} // namespace searchlight::shell
