// What the vault adds to the properties of any way.
#include "solvers/space/patterns.hpp"

#include <array>

#include "solvers/space/puzzle.hpp"
#include "solvers/vault/paths.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {
namespace {

const Paths& paths_of(const space::Trip& trip) { return dynamic_cast<const Paths&>(trip.space); }

// The hashes are made afresh, since a whole tree's would take longer to look up.
template <class Test>
int passes_hash(const space::Trip& trip, const Test& test) {
    Md5 hash;
    hash.append(paths_of(trip).maze.passcode);
    for (const space::Move& move : trip.moves) {
        if (test(hash.so_far(), static_cast<Door>(door_of(move.name[0]) % all_doors.size()))) return 1;
        hash.append(move.name);
    }
    return 0;
}

template <int Digit>
int takes_digit(const space::Trip& trip) {
    return passes_hash(trip, [](const Digest& digest, Door door) { return digest.digit(door) == Digit; });
}

} // namespace

const Patterns& patterns() {
    using T = const space::Trip&;
    static const auto own = std::to_array<space::WayPatterns::Row>({
        {{"take a door whose digit is b"}, takes_digit<0xb>},
        {{"take a door whose digit is f"}, takes_digit<0xf>},
        {{"pass a room whose hash begins with 0"},
         [](T t) { return passes_hash(t, [](const Digest& digest, Door) { return digest.digit(0) == 0; }); }},
        {{"need the hash of a text of at least {} bytes"},
         [](T t) { return static_cast<int>(paths_of(t).maze.passcode.size() + t.moves.size()) - 1; }},
    });
    static const space::WayPatterns all(puzzle(), space::make_space<Paths>, "path", own);
    return all;
}

} // namespace searchlight::vault
