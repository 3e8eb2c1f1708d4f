#include "app/ui/changed_tiles.hpp"

#include "solvers/registry.hpp"
#include "tests/driver/driver.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

TEST(ChangedTiles, GiveThePictureThatDrawingEverythingGives) {
    for (const std::string& input :
         {all_puzzles()[0]->generate({1, 61, "corridor"}), std::string("ihgpwlah"), case_text("examples/valves.txt")}) {
        Driver ui(900, 600);
        ui.open(input);
        ui::ChangedTiles tiles;
        Image patched{900, 600, std::vector<std::uint8_t>(std::size_t{4} * 900 * 600)};
        float drawn = 0;
        const auto expect_same = [&] {
            ui.settle();
            const Image whole = ui.image();
            const auto parts = tiles.keep_only_changes();
            ui.app().render();
            for (const ui::Rect& part : parts) {
                ui::read_pixels(part, patched.width, patched.height, patched.rgba);
                drawn += part.width() * part.height();
            }
            EXPECT_TRUE(patched == whole) << ui.session().puzzle().info.name << " at step " << ui.playback().position();
        };
        expect_same();
        constexpr int stops = 12;
        for (int stop = 0; stop < 2 * stops; ++stop) {
            ui.model.session()->playback.go_to(ui.playback().total() * (stop / 2) / stops + stop % 2);
            expect_same();
        }
        ui.model.session()->playback.show_solved();
        expect_same();
        EXPECT_LT(drawn, 0.8F * 2 * stops * 900 * 600);
    }
}

} // namespace
} // namespace searchlight::test
