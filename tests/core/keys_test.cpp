#include "read/keys.hpp"

#include "support.hpp"

namespace fairdice::testing {
namespace {

std::string gathered(const std::vector<Entry>& entries, const std::optional<std::string>& site = "") {
  const auto contents = gather(entries, site);
  if (!contents) return std::string(contents.error().code.name);
  return contents->arrival.damaged ? "damaged" : fragment_of(contents->receipt).substr(15);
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

TEST_CASE("only a link whose check holds, and that nobody typed, arrives intact") {
  Receipt receipt;
  receipt.server_seed = "s";
  receipt.rolls = "45";
  const auto is_intact = [](const std::string& text) { return read_contents(text).value().arrival.intact; };
  const std::string link = "https://dice.example/" + fragment_of(receipt);
  CHECK(is_intact(link));
  CHECK(is_intact("Look (" + link + "&utm_source=chat) and tell me"));
  CHECK_FALSE(is_intact(link + "6"));
  CHECK_FALSE(is_intact("#serverSeed=s&rolls=45"));
  CHECK_FALSE(is_intact(fragment_of(receipt, true)));
  // The host adds a formula that the check does not cover.
  CHECK_FALSE(is_intact("https://stake.com/" + fragment_of(receipt)));
  CHECK_FALSE(is_intact(R"({"serverSeed": "s", "rolls": "45", "check": ")" + link_check(receipt) + "\"}"));
  CHECK_FALSE(is_intact(R"({"format": "fairdice-dispute", "pin": {}, "receipt": ")" + link + "\"}"));
  CHECK(read_contents(fragment_of(receipt, true)).value().arrival.unused.empty());
}

TEST_CASE("every value that no field took is listed with its place") {
  const auto contents = read_contents(R"({"rolls": "45", "a": {"b": [1, 2]}, "c": [{"d": "x"}, {"d": "y"}]})");
  std::string listed;
  for (const auto& [key, text] : contents.value().arrival.unused)
    listed.append(key).append("=").append(text).append(";");
  CHECK(listed == "a.b=1 2;c.d=x y;");
}

}  // namespace fairdice::testing
