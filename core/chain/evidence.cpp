#include "evidence.hpp"

namespace fairdice {
namespace {

constexpr auto announced = std::to_array<std::string_view>({"chainNo", "root", "activeFrom"});
constexpr auto seed_set = std::to_array<std::string_view>({"player", "clientSeed"});
constexpr auto committed = std::to_array<std::string_view>({"rollId", "player", "clientSeed", "nonce"});
constexpr auto revealed = std::to_array<std::string_view>({"chainNo", "index", "seed"});
constexpr auto resolved =
    std::to_array<std::string_view>({"rollId", "operatorSeed", "die1", "die2", "degraded", "total", "player", "nonce"});

constexpr auto layouts = std::to_array<EventLayout>({
    {"ChainAnnounced", announced},
    {"ClientSeedSet", seed_set},
    {"RollCommitted", committed},
    {"SeedRevealed", revealed},
    {"RollResolved", resolved},
});

}  // namespace

bool Event::shows(Faces derived) const {
  return lacks(Lack::dice) ? total == derived[0] + derived[1] : faces == derived;
}

std::string Event::shown() const { return lacks(Lack::dice) ? decimal(total) : format_faces(faces); }

std::span<const EventLayout> event_layouts() { return layouts; }

}  // namespace fairdice
