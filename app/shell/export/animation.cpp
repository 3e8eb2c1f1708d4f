#include "app/shell/export/animation.hpp"

#include <future>

#include "app/shell/export/poster.hpp"
#include "app/ui/changed_tiles.hpp"

namespace searchlight::shell {
namespace {

constexpr double longest_rest = 2;

class FrameRenderer {
public:
    FrameRenderer(Scene& scene, const ExportOptions& options, const Screen& screen)
        : scene_(scene), options_(options), screen_(screen) {}

    Result<void> draw(const FrameTiming& timing) {
        // A view may need several frames to upload a texture, and starts some work only when it has been drawn.
        constexpr int most_passes = 600;
        for (int pass = 0; pass < most_passes; ++pass) {
            if (const auto settled = scene_.settle(); !settled) return std::unexpected(settled.error());
            const auto seen = scene_.model.workers().updates();
            gui_.compose(screen_, 0.05F, [&](Rect area) { paint_export_frame(scene_, options_, timing, area); });
            if (gui_.lacks_glyphs()) continue;
            if (scene_.model.workers().idle() && scene_.model.workers().updates() == seen) break;
        }
        target_.bind(screen_.width, screen_.height);
        changes_ = tiles_.keep_only_changes();
        gui_.render();
        gfx::flush();
        return {};
    }

    [[nodiscard]] bool is_moving() const { return gui_.is_moving(); }

    // Brings the image of the frame before up to date.
    void read_changes(Image& image) {
        // Not before the first frame is drawn, since the driver crashes if it is the one to run out of memory.
        image.rgba.resize(std::size_t{4} * image.width * image.height);
        for (const Rect& part : std::exchange(changes_, {})) read_pixels(part, image.width, image.height, image.rgba);
    }

private:
    Scene& scene_;
    const ExportOptions& options_;
    Screen screen_;
    Gui gui_;
    gfx::Framebuffer target_;
    ChangedTiles tiles_;
    std::vector<Rect> changes_; // drawn, but not yet read
};

} // namespace

Result<void> render_animation(Scene& scene, const ExportOptions& options, const std::function<void(float)>& report) {
    const auto format = picture_format(options.output);
    if (!format) return refuse("its name must end in .png, .gif or .mp4");
    const bool still = format == PictureFormat::png;
    const int rate = format == PictureFormat::gif ? 20 : 30;
    const Screen screen = screen_for(scene, options, *format);
    auto sink = open_sink(options.output, screen.width, screen.height, rate);
    if (!sink) return std::unexpected(sink.error());

    FrameRenderer renderer(scene, options, screen);
    const auto frames = still ? 1 : std::max(2L, std::lround(options.seconds * rate));
    const auto frames_in = [&](double most_seconds, double share) {
        return std::lround(std::min(most_seconds, options.seconds * share) * rate);
    };
    // A poster never stands still for a second, even across the end of its loop.
    const bool poster = options.style == Style::poster && !still;
    const long covered = poster ? frames_in(0.3, 0.03) : 0;
    const long opening = poster ? std::max(frames_in(0.7, 0.1), 1L) : 0;
    const long resting = std::clamp(poster ? frames_in(0.5, 0.04) : frames_in(longest_rest, 1.0 / 6), 1L, frames);
    const long moving = frames - resting - covered;
    const double seconds = static_cast<double>(moving) / rate;

    Image image{screen.width, screen.height, {}};
    Image cover;
    if (poster) {
        if (auto drawn = renderer.draw(move_through(scene, options, 1, seconds)); !drawn) return drawn;
        renderer.read_changes(image);
        cover = image;
    }
    // Each frame is encoded while the next is drawn.
    std::future<Result<void>> encoding;
    const auto encoded = [&] { return encoding.valid() ? encoding.get() : Result<void>(); };
    for (long frame = 0; frame < frames; ++frame) {
        const long step = frame - covered;
        if (step >= 0 && (step <= moving || renderer.is_moving())) {
            FrameTiming timing =
                still ? FrameTiming()
                      : move_through(scene, options, static_cast<double>(step) / static_cast<double>(moving), seconds);
            if (!still) timing.now = static_cast<double>(frame) / rate;
            if (auto drawn = renderer.draw(timing); !drawn) return drawn;
        }
        if (auto added = encoded(); !added) return added;
        renderer.read_changes(image);
        encoding = std::async(std::launch::async, [&, step] {
            if (step >= opening) return (*sink)->add(image);
            return (*sink)->add(
                open_cover(cover, image, static_cast<double>(std::max(step, 0L)) / static_cast<double>(opening)));
        });
        report(static_cast<float>(frame) / static_cast<float>(frames));
    }
    if (auto added = encoded(); !added) return added;
    if (auto finished = (*sink)->finish(); !finished) return finished;
    report(1);
    return {};
}

} // namespace searchlight::shell
