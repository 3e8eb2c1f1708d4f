#include "tests/driver/driver.hpp"

#include <cstdlib>

#include "app/gfx/opengl.hpp"
#include "app/platform/offscreen.hpp"
#include "app/shell/commands.hpp"
#include "app/views/registry.hpp"

namespace searchlight::test {
namespace {

using namespace ui;

void need_gl() {
    if (glGetString != nullptr) return; // a benchmark has opened a window
    // One context for all tests: glad keeps its function pointers for the whole process.
    static const auto context = platform::Offscreen::create();
    if (!context) throw std::runtime_error(context.error().cause);
}

} // namespace

Driver::Driver(int width, int height, Puzzles puzzles)
    : model(workers, std::move(puzzles)), width_(width), height_(height) {
    need_gl();
    app_ = std::make_unique<shell::App>(model, make_view, shell::Desktop{SEARCHLIGHT_PROGRAM});
    app_->shell().gui.record_to(recorder_);
    app_->shell().gui.clipboard = {[this] { return clipboard; },
                                   [this](const std::string& copied) { clipboard = copied; }};
    frame();
}

void Driver::frame(double seconds) {
    app_->apply_changes();
    recorder_ = {};
    image_.reset();
    now_ += seconds;
    app_->compose(width_, height_, scale_, now_);
}

void Driver::settle() {
    constexpr int most_frames = 2000;
    // Short frames let easing and fading finish without counting as play.
    for (int idle_frames = 0, frames = 0; idle_frames < 3; ++frames) {
        if (frames == most_frames) throw std::runtime_error("the interface does not come to rest");
        const auto seen = workers.updates();
        const bool running = model.session() != nullptr && (playback().playing() || playback().animating_result());
        frame(running ? 0 : 0.04);
        while (!workers.idle()) workers.wait_for_update(workers.updates());
        const bool seeking =
            model.session() != nullptr &&
            (!playback().settled() || (!running && (playback().moving() || app_->shell().gui.is_moving())));
        const bool busy = seeking || workers.updates() != seen || app_->shell().gui.has_input();
        idle_frames = busy ? 0 : idle_frames + 1;
    }
}

void Driver::send(WindowInput input) {
    app_->post(std::move(input));
    settle();
}

void Driver::open(std::string text, const OpenOptions& open_options) {
    model.open(InputSource::named("Pasted text", std::move(text)), open_options);
    settle();
}

void Driver::drop(const std::filesystem::path& path) { send(Drop{path}); }

void Driver::press(Chord chord) { send(chord); }

void Driver::type(std::string_view text) {
    for (const char letter : text) {
        app_->post(letter == '\n' ? WindowInput(Chord{key::enter}) : Character{static_cast<unsigned>(letter)});
    }
    settle();
}

void Driver::enter(std::string_view box, std::string_view text) {
    click(box);
    press({'A', true});
    press(key::backspace);
    type(text);
    press(key::enter);
}

void Driver::hover(Vec at) { send(MouseMove{at.x, at.y}); }

void Driver::click(Vec at, int button, bool shift) {
    // So that this is not the second of a double click.
    if (model.session() == nullptr || !(playback().playing() || playback().animating_result())) frame(0.4);
    app_->post(MouseMove{at.x, at.y});
    app_->post(MouseButton{button, true, shift});
    send(MouseButton{button, false, shift});
}

void Driver::drag(Vec from, Vec to, int button) {
    constexpr int moves = 6;
    frame(0.4);
    app_->post(MouseMove{from.x, from.y});
    send(MouseButton{button, true});
    for (int move = 1; move <= moves; ++move) hover(lerp(from, to, static_cast<float>(move) / moves));
    send(MouseButton{button, false});
}

void Driver::wheel(Vec at, float notches) {
    hover(at);
    send(Wheel{notches});
}

void Driver::layer(std::string_view name) {
    click("Layers");
    click(name);
    press(key::escape);
}

void Driver::submit(std::string_view text) {
    if (!has("Solver box")) click("My solver");
    enter("Solver box", text);
}

void Driver::choose(std::string_view command) {
    click(shell::command(command).menu);
    click(command);
}

void Driver::set_screen(int width, int height, float scale) {
    width_ = width;
    height_ = height;
    scale_ = scale;
}

void Driver::resize(int width, int height, float scale) {
    set_screen(width, height, scale);
    settle();
}

void Driver::pass(double seconds) {
    for (long frames = std::lround(seconds * 20); frames > 0; --frames) {
        frame(0.05);
        settle();
    }
}

bool Driver::has(std::string_view name) const {
    return std::ranges::find(recorder_.areas, name, &Recorder::Area::name) != recorder_.areas.end();
}

Rect Driver::find(std::string_view name) const {
    // What is drawn last is on top.
    const auto found = std::ranges::find(recorder_.areas.rbegin(), recorder_.areas.rend(), name, &Recorder::Area::name);
    if (found == recorder_.areas.rend()) throw std::runtime_error("nothing on screen is named " + std::string(name));
    return found->rect;
}

Rect Driver::reach(std::string_view name) {
    const Vec size{static_cast<float>(width_), static_cast<float>(height_)};
    for (const Vec panel : {Vec{size.x - px(14), px(120)}, Vec{size.x - px(14), size.y - px(100)}}) {
        for (const float notches : {-2.0F, -2.0F, -2.0F, -2.0F, 20.0F}) {
            if (!has(name)) wheel(panel, notches);
        }
    }
    return find(name);
}

std::string Driver::text() const {
    std::string all;
    for (const std::string& piece : recorder_.texts) all += piece + '\n';
    return all;
}

Vec Driver::locate(Place place) { return app_->shell().scene.view().locate(place).value(); }

const Image& Driver::image() {
    if (!image_) {
        target_.bind(width_, height_);
        app_->render();
        image_ = Image{width_, height_, std::vector<std::uint8_t>(std::size_t{4} * width_ * height_)};
        gfx::read_pixels({0, 0, width_, height_}, width_, height_, image_->rgba);
    }
    return *image_;
}

Colour Driver::pixel(Vec at) {
    const int x = std::clamp(static_cast<int>(at.x), 0, width_ - 1);
    const int y = std::clamp(static_cast<int>(at.y), 0, height_ - 1);
    const std::uint8_t* bytes = &image().rgba[4 * (static_cast<std::size_t>(y) * width_ + x)];
    return rgb(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

int Driver::count(Rect area, Colour colour, int tolerance) {
    const auto close = [&](Colour seen) {
        return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
            return std::abs(static_cast<int>(seen >> shift & 0xFF) - static_cast<int>(colour >> shift & 0xFF)) <=
                   tolerance;
        });
    };
    int matching = 0;
    for (int y = static_cast<int>(area.min.y); y < static_cast<int>(area.max.y); ++y) {
        for (int x = static_cast<int>(area.min.x); x < static_cast<int>(area.max.x); ++x) {
            matching += static_cast<int>(close(pixel({static_cast<float>(x), static_cast<float>(y)})));
        }
    }
    return matching;
}

void Driver::shoot(std::string_view name) {
    const char* folder = std::getenv("SEARCHLIGHT_SHOTS");
    if (folder == nullptr) return;
    const auto sink = open_sink(std::filesystem::path(folder) / (std::string(name) + ".png"), width_, height_, 20);
    EXPECT_TRUE(sink && (*sink)->add(image()) && (*sink)->finish());
}

} // namespace searchlight::test
