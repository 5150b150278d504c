#include "read/keys.hpp"

#include "read/link.hpp"
#include "support.hpp"

namespace fairdice::testing {
namespace {

std::string gathered(const std::vector<Entry>& entries, const std::optional<std::string>& site = "") {
  const auto carried = gather(entries, site);
  if (!carried) return std::string(carried.error().code.name);
  return carried->damaged ? "damaged" : fragment_of(carried->receipt).substr(15);
}

}  // namespace

TEST_CASE("two values for one thing must agree, and two kinds of check never mix") {
  CHECK(gathered({{"Roll", "4-5"}, {"game.rolls", "45"}, {"meta.hash", "x"}, {"next.serverSeed", "y"}}) ==
        "&rolls=4-5");
  CHECK(gathered({{"rolls", "45"}, {"game.rolls", "66"}}) == "conflicting-keys");
  CHECK(gathered({{"serverSeed", "s"}, {"operatorSeed", "o"}}) == "two-kinds");
  CHECK(gathered({{"operatorSeed", "o"}, {"rolls", "45"}, {"roll", "66"}}) == "conflicting-keys");
}

TEST_CASE("a link's check and its site are read") {
  CHECK(gathered({{"check", "00000000"}, {"rolls", "45"}}) == "damaged");
  CHECK(gathered({{"check", "00000000"}, {"rolls", "45"}}, std::nullopt) == "&rolls=45");
  CHECK(gathered({{"nonce", "1"}}, "www.stake1001.com") == "&scheme=stake&firstIndex=1");
  CHECK(gathered({{"nonce", "1"}}, "stakeholder.example") == "&firstIndex=1");
  CHECK(gathered({{"game", "limbo"}}, "stake.com") == "not-dice");
}

}  // namespace fairdice::testing
