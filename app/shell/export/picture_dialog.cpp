// The dialog that exports a picture or an animation, and its preview.
#include "app/io/process.hpp"
#include "app/shell/captions.hpp"
#include "app/shell/export/export_dialogs.hpp"
#include "app/shell/export/render_process.hpp"
#include "app/shell/file_dialogs.hpp"
#include "app/shell/form.hpp"
#include "app/ui/recorder.hpp"

namespace searchlight::shell {
namespace {

class ExportPreview : Miniature {
public:
    explicit ExportPreview(const Shell& shell) : Miniature(shell) {
        model.settings = shell.model.settings;
        model.budget = shell.model.budget;
    }

    // Draws the frame that is `share` of the way through the animation or, with none, the picture on show.
    void draw(Shell& shell, const ExportOptions& options, std::optional<double> share, Rect area) {
        if (model.session() == nullptr || (moved_ && !share)) start(shell);
        scene.set_use(use_for(options.style));
        Playback& playback = model.session()->playback;
        const bool moves = share && playback.total() > 0;
        const FrameTiming timing = moves ? move_through(scene, options, *share, options.seconds) : FrameTiming();
        moved_ = share.has_value();
        update(shell.model.now());
        shell.wants_frame |= !playback.settled();

        const Screen screen = screen_for(scene, options, *picture_format(options.output));
        const Vec size(screen.width, screen.height);
        const float shrink = std::min(area.width() / size.x, area.height() / size.y);
        const Rect page = Rect::at((area.centre() - size * shrink / 2).rounded(), (size * shrink).rounded());
        Painter().outline(page.inset(-1), theme().border);
        if (page.width() < px(40) || page.height() < px(40)) return;
        const Region region("preview", page, Region::Kind::fixed, {0, 0});
        record_area("Preview", page);
        Painter().fill(page, theme().canvas);
        const ViewOnly view_only;
        const Rescaled smaller(shrink * screen.scale / px(1));
        paint_export_frame(scene, options, timing, page);
    }

private:
    void start(const Shell& shell) {
        Bookmark picture = bookmark_of(shell.model, shell.scene.view_state());
        picture.input.path.clear(); // so that the preview does not watch the file
        model.adopt(document_of(picture));
        Session& session = *model.session();
        session.answers.drop(3 - session.task().part);
        if (!shows_log(shell.session())) return;
        model.feed.set_read_options(shell.model.feed.read_options());
        model.feed.set_log(shell.model.feed.log());
        session.restart_at(picture.moment);
    }

    bool moved_ = false;
};

class PictureForm {
public:
    explicit PictureForm(const Shell& shell)
        : what_(shell.session().playback.result_progress() ? result : search),
          compared_(shell.scene.sides() > 1),
          poster_(!compared_ && shell.model.lesson.shown_bookmark() == nullptr),
          offered_(shell.scene.view().traits.export_views),
          preview_(shell) {
        included_.assign(offered_.size(), true);
        if (const Bookmark* bookmark = shell.model.lesson.shown_bookmark()) {
            title_ = bookmark->annotation.title;
            note_ = bookmark->annotation.note;
        }
    }

    bool draw(Shell& shell) {
        Rect right = Rect::at(ImGui::GetCursorScreenPos(), {room_across(), px(430)});
        const Rect left = right.cut_left(std::min(px(420), right.width() * 0.6F));
        right.cut_left(px(24));
        Rect scrubber = right.cut_bottom(px(30));
        preview_.draw(shell, options(shell), what_ == picture ? std::nullopt : std::optional(share_), right.inset(1));
        if (what_ != picture) {
            Painter().text(scrubber.cut_left(px(60)).point(0, 0.6F), "Preview", small(theme().muted));
            ImGui::SetCursorScreenPos(scrubber.point(0, 0.6F) - Vec{0, px(8)});
            if (const auto slide = slider("Preview time", share_, scrubber.width())) share_ = slide->fraction;
        }
        const bool possible = ending() != ".mp4" || on_path("ffmpeg");
        {
            const Region region("form", left, Region::Kind::scrolling, {0, 0});
            draw_content(shell);
            draw_look();
            hint("The picture shows your input, which Advent of Code asks you not to republish. Ctrl+G generates one.");
            if (!possible) text("An MP4 needs ffmpeg, which is not installed. A GIF needs nothing.", theme().cut);
        }
        const auto go = confirm_buttons("Export…", possible);
        if (go == true) ask(shell);
        return !go;
    }

private:
    enum What { search, result, picture };

    [[nodiscard]] bool is_poster() const { return poster_ && what_ != picture; }
    [[nodiscard]] std::string_view ending() const { return what_ == picture ? ".png" : format_ == 0 ? ".gif" : ".mp4"; }

    [[nodiscard]] ExportOptions options(const Shell& shell) const {
        ExportOptions made{.output = "preview" + std::string(ending()),
                           .width = sized_ == 1 ? static_cast<int>(width_) : 0,
                           .height = sized_ == 1 ? static_cast<int>(height_) : 0,
                           .style = is_poster() ? Style::poster : Style::lesson,
                           .light = shell.model.settings.light_theme,
                           .bare = !captioned_,
                           .result = what_ == result,
                           .from = steps_.first,
                           .to = steps_.last,
                           .seconds = static_cast<double>(seconds_),
                           .title = title_.empty() ? std::nullopt : std::optional(title_),
                           .note = noted_ ? note_ : ""};
        if (is_poster() || std::ranges::count(included_, false) == 0) return made;
        for (std::size_t view = 0; view < offered_.size(); ++view) {
            if (included_[view]) made.views.emplace_back(offered_[view].name);
        }
        return made;
    }

    void draw_content(const Shell& shell) {
        form_label("What");
        if (shows_log(shell.session())) {
            const auto picked = segmented("what", {"Your search", "This picture"}, what_ == picture ? 1 : 0);
            what_ = picked.value_or(what_ == picture ? 1 : 0) == 1 ? picture : search;
        } else {
            what_ = segmented("what", {"The search", "The result", "This picture"}, what_).value_or(what_);
        }
        if (what_ != picture && !compared_) {
            form_label("Style");
            poster_ = segmented("style", {"Poster", "Lesson"}, poster_ ? 0 : 1).value_or(poster_ ? 0 : 1) == 0;
            tooltip("A poster is for a feed. A lesson has slow steps, a legend and a caption");
        }
        if (what_ != picture) {
            form_label("Format");
            format_ = segmented("format", {"GIF", "MP4"}, format_).value_or(format_);
            form_label("Seconds");
            number_box("Seconds", seconds_, 1, 3600);
        }
        if (const int part = shell.scene.view().traits.poster_part; is_poster() && part > shell.session().task().part)
            hint(fmt::format("Part {0} makes the better poster. To draw it, cancel and press {0}.", part));
        if (what_ == search) steps_.draw(0, shell.session().playback.total());
    }

    void draw_look() {
        form_label("Size");
        sized_ = segmented("size", {"Ready to post", "Custom"}, sized_).value_or(sized_);
        if (sized_ == 1) {
            form_label("Pixels");
            number_box("Width", width_, 64, 8192);
            between("×");
            number_box("Height", height_, 64, 8192);
        }
        if (!offered_.empty() && !is_poster()) draw_views();
        {
            const Disabled bare(!captioned_);
            form_label("Title");
            text_box("Title", title_, "The puzzle's own");
        }
        gap();
        checkbox(is_poster() ? "With title and counter" : "With title, caption, legend and counters", captioned_);
        if (captioned_ && !note_.empty() && !is_poster()) checkbox("With the bookmark's note", noted_);
    }

    void draw_views() {
        form_label("Views");
        const float top = ImGui::GetCursorPosY() + px(4);
        for (std::size_t view = 0; view < offered_.size(); ++view) {
            if (view > 0) ImGui::SameLine(0, px(12));
            ImGui::SetCursorPosY(top);
            bool included = included_[view];
            checkbox(offered_[view].label, included);
            if (included || std::ranges::count(included_, true) > 1) included_[view] = included;
        }
    }

    void ask(Shell& shell) const {
        ask_to_write(shell, "Export", ending(), [&shell, chosen = options(shell)](const auto& path) mutable {
            chosen.output = path;
            return render_work(shell, chosen);
        });
    }

    int what_;
    bool compared_;
    bool poster_;
    int format_ = 0;
    int sized_ = 0;
    std::int64_t width_ = 1280;
    std::int64_t height_ = 720;
    std::int64_t seconds_ = 15;
    StepRange steps_;
    bool captioned_ = true;
    std::string title_;
    std::string note_; // of the bookmark on show
    bool noted_ = true;
    std::vector<ExportView> offered_;
    std::vector<bool> included_;        // of each that is offered
    double share_ = poster_ ? 1 : 0.75; // of the animation, for the preview
    ExportPreview preview_;
};

} // namespace

Dialog picture_dialog(const Shell& shell) {
    return {"Export", 1000, [form = std::make_shared<PictureForm>(shell)](Shell& s) { return form->draw(s); }};
}

} // namespace searchlight::shell
