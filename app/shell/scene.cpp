#include "app/shell/scene.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "solvers/events/states/any_search.hpp"

namespace searchlight::shell {
namespace {

void label_side(const Frame& frame, Rect strip) {
    const Painter painter;
    strip = strip.inset(px(10), 0);
    paint_swatch(painter, strip.cut_left(px(24)).point(0.35F, 0.3F), side_swatch(frame.side), theme().text);
    painter.label({strip.min, strip.point(1, 0.6F)}, algorithm_label(frame, frame.algorithm_run.algorithm()),
                  strong(theme().text));
    std::string counts = work_text(frame);
    if (const std::string best = best_text(frame); !best.empty()) counts += "  ·  " + best;
    painter.label({strip.point(0, 0.5F), strip.max}, counts, small(theme().muted));
}

void caption_side(const Frame& frame, const View& view, Rect strip) {
    const TextStyle style = small(theme().text).wrapped(strip.width() - px(20));
    const std::string inexact = frame.solved ? inexact_text(frame) : "";
    const std::string words = inexact.empty() ? caption_text(frame, view) : inexact;
    const Clip clip(strip);
    Painter().text(strip.point(0, 0.5F) + Vec{px(10), 0}, elided(words, 2.7F * style.wrap, style), style);
}

} // namespace

void Scene::refresh() {
    while (!actions_.empty()) {
        for (const auto& action : std::exchange(actions_, {})) action();
    }
    if (std::exchange(document_number_, model.document_number()) != model.document_number()) views_.clear();
    const Session* session = model.session();
    const std::size_t wanted = session != nullptr ? session->playback.runs().size() : 0;
    if (views_.size() > wanted) views_.resize(wanted);
    const auto make_view = [&](const Puzzle& puzzle, ViewState state) {
        auto made = factory_(puzzle);
        made->persist({state, false});
        return made;
    };
    while (views_.size() < wanted) {
        if (views_.empty()) shows_any_search_ = false;
        views_.push_back(make_view(session->puzzle(), views_.empty() ? model.document().moment.view : view_state()));
    }
    // A puzzle's own view could make nothing of another search's states.
    if (session != nullptr && session->playback.first_run()->run() != nullptr) {
        const events::CheckedLog* log = session->playback.log();
        const bool passes_by = log != nullptr && log->passes_puzzle_by && session->mode() == Mode::watch;
        if (std::exchange(shows_any_search_, passes_by) != passes_by)
            views_[0] = make_view(passes_by ? events::any_search() : session->puzzle(), {});
    }
    for (std::size_t side = 0; side < sides(); ++side) view(side).prepare(frame(side));
}

Frame Scene::frame(std::size_t side) {
    Frame made(model, side, actions_);
    made.standalone = use_ != Use::window;
    made.poster = use_ == Use::poster;
    return made;
}

Result<void> Scene::settle() {
    for (;;) {
        model.settle();
        if (model.notice() && model.notice()->problem) return refuse(model.notice()->text);
        const auto seen = model.workers().updates();
        const bool acted = !actions_.empty();
        refresh();
        if (!acted && model.workers().idle() && model.workers().updates() == seen) return {};
    }
}

Rect Scene::picture_area(Rect area, std::size_t side) const {
    if (sides() == 1) return area;
    // Both pictures are equally wide, so that they get the same layout.
    const float width = std::floor((area.width() - 1) / 2);
    Rect part = side == 0 ? area.cut_left(width) : area.cut_right(width);
    part.cut_top(px(44));    // for its name
    part.cut_bottom(px(46)); // and its sentence
    return part;
}

void Scene::pictures(Rect area, const std::function<void(Frame&)>& adjust) {
    for (std::size_t side = 0; side < sides(); ++side) {
        Frame shown = frame(side);
        if (adjust) adjust(shown);
        const Rect part = picture_area(area, side);
        if (side > 0) Painter().fill({{part.min.x - 1, area.min.y}, {part.min.x, area.max.y}}, theme().border);
        if (sides() > 1) {
            label_side(shown, {{part.min.x, area.min.y}, {part.max.x, part.min.y}});
            caption_side(shown, view(side), {part.point(0, 1), {part.max.x, area.max.y}});
        }
        if (part.width() < px(40) || part.height() < px(40)) continue;
        const Clip clip(part);
        ImGui::PushID(static_cast<int>(side));
        view(side).picture(shown, part);
        ImGui::PopID();
    }
}

ViewState Scene::view_state() const {
    ViewState state;
    if (!views_.empty()) view().persist({state, true});
    return state;
}

} // namespace searchlight::shell
