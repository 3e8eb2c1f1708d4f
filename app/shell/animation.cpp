#include "app/shell/animation.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/ui/gui.hpp"

namespace searchlight::shell {
namespace {

constexpr int base_side = 720; // the poster's height at a scale of 1
constexpr double longest_rest = 2.5;

// What one frame shows besides the model's state.
struct Moment {
    double time = 0;
    double rate = 0;
    float ease = 1;
    std::optional<float> progress;
};

void paint_title(const Stage& stage, bool compared, Rect strip) {
    const Painter painter;
    const Session& session = stage.session;
    strip = strip.inset(px(18), 0);
    const bool over = stage.solved || (stage.lane.finished() && !compared);
    std::string answer = over ? answer_text(session, session.task().part, stage.spoilers) : best_text(stage);
    if (!stage.solved && over && stage.spoilers) answer = to_text(stage.index->outcome->answer);
    if (over) answer = "Answer: " + answer;
    if (compared && !over) answer.clear();
    const TextStyle big{over ? theme().found : theme().text, align::right, px(large_text), Face::strong};
    const Rect figure = painter.text(strip.point(1, 0.36F), elided(answer, strip.width() * 0.55F, big), big);
    const TextStyle small{theme().muted, align::left, px(small_text)};
    const Rect counter = painter.text(strip.point(1, 0.74F), compared ? "" : steps_text(stage),
                                      {theme().muted, align::right, px(small_text)});

    const PuzzleInfo& info = session.puzzle().info();
    const TextStyle title{theme().text, align::left, px(large_text), Face::strong};
    const std::string name = fmt::format("{}, part {}", info.title, session.task().part);
    painter.text(strip.point(0, 0.36F), elided(name, figure.min.x - strip.min.x - px(12), title), title);
    std::string about = session.input()->summary();
    if (!compared) about += "  ·  " + algorithm_label(stage.lane.algorithm());
    if (!stage.solved && !compared && !stage.lane.finished()) {
        about += fmt::format("  ·  {}", stage.run->search().script().phases[stage.run->step().phase]);
    }
    painter.text(strip.point(0, 0.74F), elided(about, counter.min.x - strip.min.x - px(12), small), small);
}

class Poster {
public:
    Poster(Scene& scene, const FilmPlan& plan, const Screen& screen) : scene_(scene), plan_(plan), screen_(screen) {}

    Result<Image> draw(const Moment& moment) {
        // A view may need several frames to upload a texture, and starts some work only when it has been drawn.
        constexpr int most_passes = 600;
        target_.bind(screen_.width, screen_.height);
        for (int pass = 0; pass < most_passes; ++pass) {
            if (const auto settled = scene_.settle(); !settled) return std::unexpected(settled.error());
            const auto seen = scene_.model.workers().news();
            gui_.compose(screen_, 0.05F, {}, [&](Rect area) { compose(area, moment); });
            if (!scene_.animating() && scene_.model.workers().idle() && scene_.model.workers().news() == seen) break;
        }
        gui_.render();
        return Image{screen_.width, screen_.height, gfx::read_pixels(screen_.width, screen_.height)};
    }

private:
    void compose(Rect area, const Moment& moment) {
        const auto adjust = [&](Stage& stage) {
            stage.rate = stage.lane.finished() ? 0 : moment.rate;
            stage.ease = moment.ease;
        };
        Stage stage = scene_.stage();
        adjust(stage);
        if (!plan_.bare) {
            const Painter painter;
            const Rect head = area.cut_top(px(56));
            painter.fill(head, theme().panel);
            paint_title(stage, scene_.lanes() > 1, head);

            Rect foot = area.cut_bottom(px(44));
            painter.fill(foot, theme().panel);
            if (moment.progress)
                painter.fill({foot.min, {foot.point(*moment.progress, 0).x, foot.min.y + px(3)}}, theme().accent);
            painter.text(foot.centre() + Vec{0, px(1)}, caption(stage, moment),
                         {theme().text, align::centre, px(body_text), Face::body, foot.width() - px(36)});
            // The room for the legend is fixed, so that the picture does not jump when it changes.
            Rect key = area.cut_bottom(px(44)).inset(px(8), px(2));
            strip_legend(scene_.view().legend(stage), key);
        }
        scene_.pictures(area, adjust);
    }

    std::string caption(const Stage& stage, const Moment& moment) {
        const bool over = stage.solved || stage.lane.finished();
        if (over && !stage.tour && !stage.lane.algorithm().exact) return inexact_text(stage);
        if (stage.solved && scene_.view().caption(stage).empty()) {
            return std::string(stage.session.puzzle().info().questions[stage.session.task().part - 1]);
        }
        // No sentence could keep up with the picture.
        if (stage.blurred()) return std::string(stage.lane.algorithm().summary);
        return caption_.at(moment.time, stage, scene_.view());
    }

    Scene& scene_;
    const FilmPlan& plan_;
    Screen screen_;
    Gui gui_;
    gfx::Framebuffer target_;
    Caption caption_;
};

Screen screen_for(const Scene& scene, const FilmPlan& plan, PictureFormat format) {
    Screen screen{plan.width, plan.height, 1, plan.light};
    if (plan.width == 0) {
        screen.height = format == PictureFormat::gif ? base_side : base_side * 3 / 2;
        screen.width = scene.view().square() && scene.lanes() == 1 ? screen.height : screen.height * 3 / 2;
    }
    screen.scale = std::clamp(static_cast<float>(std::min(screen.width, screen.height)) / base_side, 0.7F, 4.0F);
    return screen;
}

// Moves the playback to a share of the way through the film's action, which takes `seconds`.
Moment move_to(Playback& playback, const FilmPlan& plan, double share, double seconds) {
    Moment moment{.progress = static_cast<float>(std::min(share, 1.0))};
    if (plan.result) {
        playback.set_tour(*moment.progress);
        return moment;
    }
    const std::int64_t last = std::min(plan.to, playback.total());
    if (share >= 1) {
        last == playback.total() ? playback.show_solved() : playback.go_to(last);
        return moment;
    }
    const Pace pace = playback.pace();
    const auto position_at = [&](double along) {
        return pace.position_at(std::lerp(pace.fraction_at(static_cast<double>(plan.from)),
                                          pace.fraction_at(static_cast<double>(last)), along));
    };
    constexpr double sliver = 1e-3;
    const double position = position_at(share) + 1e-6;
    moment.rate = (position_at(share + sliver) - position_at(share)) / sliver / seconds;
    if (moment.rate < 8) moment.ease = static_cast<float>(std::min(1.0, 2 * (position - std::floor(position))));
    playback.go_to(static_cast<std::int64_t>(position));
    return moment;
}

} // namespace

Result<void> make_film(Scene& scene, const FilmPlan& plan, const std::function<void(float)>& report) {
    const auto format = picture_format(plan.output);
    if (!format) return refuse("its name must end in .png, .gif or .mp4");
    const bool still = format == PictureFormat::png;
    const int rate = format == PictureFormat::gif ? 20 : 30;
    const Screen screen = screen_for(scene, plan, *format);
    auto sink = open_sink(plan.output, screen.width, screen.height, rate);
    if (!sink) return std::unexpected(sink.error());

    Poster poster(scene, plan, screen);
    const auto frames = still ? 1 : std::max(2L, std::lround(plan.seconds * rate));
    const auto resting = std::clamp(std::lround(std::min(longest_rest, plan.seconds / 6) * rate), 1L, frames);
    const auto moving = frames - resting;
    Result<Image> image;
    for (long frame = 0; frame < frames; ++frame) {
        if (frame <= moving) {
            Moment moment;
            if (!still) {
                const auto span = static_cast<double>(moving);
                moment = move_to(scene.model.session()->playback, plan, static_cast<double>(frame) / span, span / rate);
                moment.time = static_cast<double>(frame) / rate;
            }
            image = Image(); // never two at once
            image = poster.draw(moment);
        }
        if (!image) return std::unexpected(image.error());
        if (auto added = (*sink)->add(*image); !added) return added;
        report(static_cast<float>(frame) / static_cast<float>(frames));
    }
    if (auto finished = (*sink)->finish(); !finished) return finished;
    report(1);
    return {};
}

} // namespace searchlight::shell
