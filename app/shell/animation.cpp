#include "app/shell/animation.hpp"

#include <fmt/format.h>

#include "app/shell/captions.hpp"
#include "app/ui/gui.hpp"

namespace searchlight::shell {
namespace {

constexpr int base_side = 720; // the picture's height at a scale of 1
constexpr double longest_rest = 2;

// What one frame shows besides the model's state.
struct FrameTiming {
    double rate = 0;
    float ease = 1;
    std::optional<float> progress;
    std::optional<double> seconds_in_phase;
};

std::string title_of(const Session& session) {
    if (!session.puzzle().has_solver()) return std::string(session.puzzle().info.title);
    return fmt::format("{}, part {}", session.puzzle().info.title, session.task().part);
}

void paint_title(const Frame& frame, bool compared, Rect strip) {
    const Painter painter;
    const Session& session = frame.session;
    strip = strip.inset(px(18), 0);
    const bool over = frame.solved || (frame.algorithm_run.finished() && !compared);
    std::string answer = over ? answer_text(frame, frame.task.part) : best_text(frame);
    if (!frame.solved && over) answer = frame.spoilers.text(secret(to_text(frame.index->outcome->answer)));
    if (over) answer = "Answer: " + answer;
    // A program's answer is its own business; its claims are what is known.
    const bool judged = frame.log != nullptr && frame.log->claims_made > 0 && (over || frame.discrepancy != nullptr);
    if (frame.log != nullptr) answer = judged ? capitalised(frame.log->verdict()) : best_text(frame);
    if (judged && frame.log->false_claims.empty() && frame.log->unclaimed.count > 0)
        answer = fmt::format("Some {}s are missing", frame.log->unclaimed.noun);
    if (compared && !over) answer.clear();
    const Colour ink = judged && !frame.log->correct() ? theme().cut : over ? theme().found : theme().text;
    const TextStyle big{ink, align::right, px(large_text), Face::strong};
    const Rect figure = painter.text(strip.point(1, 0.36F), elided(answer, strip.width() * 0.55F, big), big);
    const TextStyle small{theme().muted, align::left, px(small_text)};
    const Rect counter = painter.text(strip.point(1, 0.74F), compared ? "" : steps_text(frame),
                                      {theme().muted, align::right, px(small_text)});

    const TextStyle title{theme().text, align::left, px(large_text), Face::strong};
    painter.text(strip.point(0, 0.36F), elided(title_of(session), figure.min.x - strip.min.x - px(12), title), title);
    std::string about = session.input()->summary();
    const bool is_trace = frame.log != nullptr && frame.log->text.is_trace;
    if (!compared) about += "  ·  " + (is_trace ? "a saved trace" : algorithm_label(frame.algorithm_run.algorithm()));
    if (!frame.solved && !compared && !frame.algorithm_run.finished() && (frame.log == nullptr || is_trace)) {
        about += fmt::format("  ·  {}", phase_of(frame).title);
    }
    painter.text(strip.point(0, 0.74F), elided(about, counter.min.x - strip.min.x - px(12), small), small);
}

class FrameRenderer {
public:
    FrameRenderer(Scene& scene, const AnimationOptions& options, const Screen& screen)
        : scene_(scene), options_(options), screen_(screen) {}

    Result<Image> draw(const FrameTiming& timing) {
        // A view may need several frames to upload a texture, and starts some work only when it has been drawn.
        constexpr int most_passes = 600;
        target_.bind(screen_.width, screen_.height);
        for (int pass = 0; pass < most_passes; ++pass) {
            if (const auto settled = scene_.settle(); !settled) return std::unexpected(settled.error());
            const auto seen = scene_.model.workers().updates();
            gui_.compose(screen_, 0.05F, scene_.frame().places.alphabet, [&](Rect area) { compose(area, timing); });
            if (!scene_.animating() && scene_.model.workers().idle() && scene_.model.workers().updates() == seen) break;
        }
        gui_.render();
        return Image{screen_.width, screen_.height, gfx::read_pixels(screen_.width, screen_.height)};
    }

private:
    void compose(Rect area, const FrameTiming& timing) {
        const auto adjust = [&](Frame& frame) {
            frame.rate = frame.algorithm_run.finished() ? 0 : timing.rate;
            frame.ease = timing.ease;
            if (!frame.readable()) frame.hide_discrepancy();
            frame.seconds_in_phase = timing.seconds_in_phase;
        };
        Frame frame = scene_.frame();
        adjust(frame);
        if (options_.bare) return scene_.pictures(area, adjust);

        const Painter painter;
        const Rect head = area.cut_top(px(56));
        painter.fill(head, theme().panel);
        paint_title(frame, scene_.sides() > 1, head);
        paint_phase_card(frame, head, title_of(frame.session) + "  ·  ");

        Rect foot = area.cut_bottom(px(44));
        painter.fill(foot, theme().panel);
        if (timing.progress)
            painter.fill({foot.min, {foot.point(*timing.progress, 0).x, foot.min.y + px(3)}}, theme().accent);
        painter.text(foot.centre() + Vec{0, px(1)}, caption(frame),
                     {theme().text, align::centre, px(body_text), Face::body, foot.width() - px(36)});
        // The room for the legend is fixed, so that the picture does not jump when it changes.
        Rect key = area.cut_bottom(px(44)).inset(px(8), px(2));
        strip_legend(scene_.view().legend(frame), key);
        scene_.pictures(area, adjust);
    }

    [[nodiscard]] std::string caption(const Frame& frame) const {
        if (frame.is_compared() && !frame.result_progress) return comparison_text(frame);
        const bool over = frame.solved || frame.algorithm_run.finished();
        if (over && !frame.result_progress && !frame.algorithm_run.algorithm().exact) return inexact_text(frame);
        if (frame.solved && scene_.view().caption(frame).full.empty()) {
            return std::string(frame.session.puzzle().info.questions[frame.session.task().part - 1]);
        }
        return caption_text(frame, scene_.view());
    }

    Scene& scene_;
    const AnimationOptions& options_;
    Screen screen_;
    Gui gui_;
    gfx::Framebuffer target_;
};

Screen screen_for(const Scene& scene, const AnimationOptions& options, PictureFormat format) {
    Screen screen{options.width, options.height, 1, options.light};
    if (options.width == 0) {
        screen.height = format == PictureFormat::gif ? base_side : base_side * 3 / 2;
        screen.width = scene.view().traits.square && scene.sides() == 1 ? screen.height : screen.height * 3 / 2;
    }
    screen.scale = std::clamp(static_cast<float>(std::min(screen.width, screen.height)) / base_side, 0.7F, 4.0F);
    return screen;
}

// Moves the playback to a share of the way through the animation's action, which takes `seconds`.
FrameTiming move_to(Playback& playback, const AnimationOptions& options, double share, double seconds) {
    FrameTiming timing{.progress = static_cast<float>(std::min(share, 1.0))};
    if (options.result) {
        playback.set_result_progress(*timing.progress);
        return timing;
    }
    const std::int64_t last = std::min(options.to, playback.total());
    if (share >= 1) {
        last == playback.total() ? playback.show_solved() : playback.go_to(last);
        return timing;
    }
    const Pace pace = teaching_pace(playback.outline(), seconds, options.from, last);
    const double position = std::max(pace.position_at(share), static_cast<double>(options.from));
    timing.rate = pace.speed_at(std::max(position, 1.0)) * pace.length() / seconds;
    timing.seconds_in_phase = playback.seconds_in_phase(pace, position);
    if (timing.rate < 8) timing.ease = static_cast<float>(std::min(1.0, 3 * (position - std::floor(position))));
    playback.go_to(static_cast<std::int64_t>(position));
    return timing;
}

} // namespace

Result<void> render_animation(Scene& scene, const AnimationOptions& options, const std::function<void(float)>& report) {
    const auto format = picture_format(options.output);
    if (!format) return refuse("its name must end in .png, .gif or .mp4");
    const bool still = format == PictureFormat::png;
    const int rate = format == PictureFormat::gif ? 20 : 30;
    const Screen screen = screen_for(scene, options, *format);
    gfx::check_room_to_draw(screen.width, screen.height);
    auto sink = open_sink(options.output, screen.width, screen.height, rate);
    if (!sink) return std::unexpected(sink.error());

    FrameRenderer renderer(scene, options, screen);
    const auto frames = still ? 1 : std::max(2L, std::lround(options.seconds * rate));
    const auto resting = std::clamp(std::lround(std::min(longest_rest, options.seconds / 6) * rate), 1L, frames);
    const auto moving = frames - resting;
    Result<Image> image;
    for (long frame = 0; frame < frames; ++frame) {
        if (frame <= moving) {
            FrameTiming timing;
            if (!still) {
                const auto span = static_cast<double>(moving);
                timing =
                    move_to(scene.model.session()->playback, options, static_cast<double>(frame) / span, span / rate);
            }
            image = Image(); // never two at once
            image = renderer.draw(timing);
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
