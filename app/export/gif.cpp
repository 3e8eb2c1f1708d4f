// Each frame holds only the pixels that changed, with a palette of its own for just those. So what stands still never
// flickers, and what moves gets all 255 colours. A scene too busy for the byte budget keeps its colours, and is
// repainted less often instead.
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <optional>

#include "app/export/encoders.hpp"
#include "app/export/palette.hpp"

namespace searchlight {
namespace {

constexpr Rgb unpainted = ~Rgb{0};
constexpr int unchanged = -1;

Rgb colour_at(const std::vector<std::uint8_t>& rgba, std::size_t pixel) {
    return Rgb{rgba[4 * pixel]} << 16 | Rgb{rgba[4 * pixel + 1]} << 8 | rgba[4 * pixel + 2];
}

// The rectangle that a frame repaints.
struct Patch {
    int left = 0;
    int top = 0;
    int width = 1;
    int height = 1;
    std::vector<Rgb> colours; // the index after the last is transparent
    std::vector<GifPixelType> indices;
};

// Follows what a viewer shows, to find what each frame must repaint.
class PatchFinder {
public:
    explicit PatchFinder(const FrameFormat& format)
        : width_(format.width), shown_(std::size_t{1} * width_ * format.height, unpainted) {}

    Patch next(const Image& frame) {
        const bool first = source_.empty();
        if (first) source_ = frame.rgba;
        changed_.clear();
        wanted_.clear();
        constexpr std::size_t run = 32; // pixels compared at once, since most stand still
        for (std::size_t from = 0; from < shown_.size(); from += run) {
            const std::size_t count = std::min(run, shown_.size() - from);
            if (!first && std::memcmp(&source_[4 * from], &frame.rgba[4 * from], 4 * count) == 0) continue;
            for (std::size_t at = from; at < from + count; ++at) {
                const Rgb colour = colour_at(frame.rgba, at);
                if (!first && colour == colour_at(source_, at)) continue;
                changed_.push_back(static_cast<int>(at));
                wanted_.push_back(colour);
            }
            std::memcpy(&source_[4 * from], &frame.rgba[4 * from], 4 * count);
        }
        if (changed_.empty()) return {.indices = {0}};
        return repaint(quantise(wanted_, 255));
    }

private:
    Patch repaint(const Palette& palette) {
        const auto column = [&](int at) { return at % width_; };
        const auto [leftmost, rightmost] = std::ranges::minmax(changed_, {}, column);
        Patch patch{.left = column(leftmost), .top = changed_.front() / width_, .colours = palette.colours};
        patch.width = column(rightmost) - patch.left + 1;
        patch.height = changed_.back() / width_ - patch.top + 1;
        const auto transparent = static_cast<GifPixelType>(palette.colours.size());
        patch.indices.assign(std::size_t{1} * patch.width * patch.height, transparent);

        GifPixelType previous = transparent;
        changed_.push_back(std::numeric_limits<int>::max());
        std::size_t seen = 0;
        for (int y = 0; y < patch.height; ++y) {
            const int start = (patch.top + y) * width_ + patch.left;
            for (int at = start; at < start + patch.width; ++at) {
                if (previous == transparent) at = changed_[seen]; // it stays so up to there
                if (at >= start + patch.width) break;
                const int index = changed_[seen] == at ? palette.indices[seen++] : unchanged;
                if (index != unchanged && improves(at, palette.colours[index])) {
                    shown_[at] = palette.colours[index];
                    previous = static_cast<GifPixelType>(index);
                } else if (previous != transparent && palette.colours[previous] != shown_[at]) {
                    previous = transparent; // otherwise the run goes on, which compresses better
                }
                patch.indices[y * patch.width + at - start] = previous;
            }
        }
        return patch;
    }

    [[nodiscard]] bool improves(int at, Rgb colour) const {
        const Rgb wanted = colour_at(source_, at);
        return shown_[at] == unpainted || colour_error(colour, wanted) < colour_error(shown_[at], wanted);
    }

    int width_;
    std::vector<std::uint8_t> source_; // the last frame as given
    std::vector<Rgb> shown_;           // and as quantised
    std::vector<int> changed_;         // the pixels in which it differs from the one before
    std::vector<Rgb> wanted_;          // their colours
};

class GifEncoder final : public FrameSink {
public:
    GifEncoder(AtomicFile file, const FrameFormat& format)
        : FrameSink(std::move(file)), format_(format), patches_(format), gif_(EGifOpen(&pending_, collect, nullptr)) {}

    Result<void> add(const Image& frame) override {
        if (std::exchange(held_, std::nullopt)) {
            if (auto repeated = write(Patch{.indices = {0}}); !repeated) return repeated;
        }
        constexpr int most_held_in_a_row = 2;
        if (over_budget() && held_in_a_row_ < most_held_in_a_row) {
            ++held_in_a_row_;
            held_ = frame;
            return {};
        }
        held_in_a_row_ = 0;
        return write(patches_.next(frame));
    }

    Result<void> finish() override {
        if (held_) {
            if (auto last = write(patches_.next(*held_)); !last) return last;
        }
        gif_.reset();                        // adds the trailer
        std::ignore = file_.write(pending_); // a failure makes the commit fail
        return file_.commit();
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    static int collect(GifFileType* gif, const GifByteType* bytes, int size) {
        static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), size);
        return size;
    }

    // The budget keeps 15 seconds under 10 MB at up to 1080x720, and grows with the area beyond that.
    [[nodiscard]] bool over_budget() const {
        const std::int64_t bytes_a_second = std::int64_t{std::max(format_.width * format_.height, 1080 * 720)} * 4 / 5;
        return bytes_ > bytes_a_second * (frames_ + format_.per_second) / format_.per_second;
    }

    Result<void> write(Patch patch) {
        if (!gif_ || (frames_ == 0 && !put_header()) || !put(std::move(patch))) {
            return refuse("cannot encode the GIF: out of memory");
        }
        ++frames_;
        bytes_ += std::ssize(pending_);
        return file_.write(std::exchange(pending_, {}));
    }

    bool put_header() {
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
        GifFileType* gif = gif_.get();
        EGifSetGifVersion(gif, true);
        return EGifPutScreenDesc(gif, format_.width, format_.height, 8, 0, nullptr) == GIF_OK &&
               EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
               EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
               EGifPutExtensionBlock(gif, loop_for_ever.size(), loop_for_ever.data()) == GIF_OK &&
               EGifPutExtensionTrailer(gif) == GIF_OK;
    }

    bool put(Patch patch) {
        // Delays are whole hundredths of a second. Rounding the running total keeps the animation's length.
        const auto hundredths = [&](std::int64_t frames) { return frames * 100 / format_.per_second; };
        const int colours = static_cast<int>(patch.colours.size());
        const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                           .DelayTime = static_cast<int>(hundredths(frames_ + 1) - hundredths(frames_)),
                                           .TransparentColor = frames_ == 0 ? NO_TRANSPARENT_COLOR : colours};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());

        std::array<GifColorType, 256> table{};
        std::ranges::transform(patch.colours, table.begin(), [](Rgb colour) {
            const auto channel = [&](int shift) { return static_cast<GifByteType>(colour >> shift); };
            return GifColorType{channel(16), channel(8), channel(0)};
        });
        const int bits = std::max(1, static_cast<int>(std::bit_width(patch.colours.size())));
        const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table.data()};

        GifFileType* gif = gif_.get();
        return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
               EGifPutImageDesc(gif, patch.left, patch.top, patch.width, patch.height, false, &map) == GIF_OK &&
               EGifPutLine(gif, patch.indices.data(), static_cast<int>(patch.indices.size())) == GIF_OK;
    }

    FrameFormat format_;
    PatchFinder patches_;
    std::int64_t frames_ = 0;
    std::int64_t bytes_ = 0;
    std::optional<Image> held_; // shown only if it turns out to be the last
    int held_in_a_row_ = 0;
    std::string pending_;
    std::unique_ptr<GifFileType, Close> gif_;
};

} // namespace

Encoder gif_encoder(AtomicFile file, const FrameFormat& format) {
    return std::make_unique<GifEncoder>(std::move(file), format);
}

} // namespace searchlight
