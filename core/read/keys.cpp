#include "keys.hpp"

#include <utility>

#include "roll_list.hpp"
#include "seats.hpp"

namespace fairdice {
namespace {

// The names that sites give a field, besides its own key.
struct Aliases {
  Term field;
  std::string_view anywhere;
  // So common that, inside another object, they are likelier to mean something else.
  std::string_view at_top;
};

constexpr auto aliases = std::to_array<Aliases>({
    {&Receipt::commitment, "serverseedhash serverseedhashed hashedserverseed serverhash seedhash", "commit hash"},
    {&Receipt::server_seed, "unhashedserverseed revealedserverseed serverseedunhashed serverseedrevealed", "server"},
    {&Receipt::client_seed, "", "client seed1"},
    {&Receipt::client_seed2, "", "seed2"},
    {&Receipt::first_index, "nonce", ""},
    {&Receipt::rolls, "roll", ""},
});

Term field_with_plain_key(std::string_view name) {
  const auto own = std::ranges::find(all_fields, name, [](const ReceiptField& f) { return lower_case(f.key); });
  return own == all_fields.end() ? nullptr : own->text;
}

constexpr auto chain_keys =
    std::to_array<std::string_view>({"operatorSeed", "blockHash", "clientSeed", "player", "nonce", "rolls", "root",
                                     "index", "encoding", "dice", "degradedSeed"});

const Entry* entry_named(std::span<const Entry> entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, [](const Entry& entry) { return plain_key(entry.key); });
  return found == entries.end() ? nullptr : &*found;
}

Expected<Contents> gather_chain_roll(std::span<const Entry> entries) {
  Contents contents;
  for (const std::string_view key : chain_keys) {
    const Entry* first = nullptr;
    for (const Entry& entry : entries) {
      const std::string name = plain_key(entry.key);
      const bool is_rolls = key == "rolls" && field_named(name) == &Receipt::rolls;
      if (name != lower_case(key) && name != "rules." + lower_case(key) && !is_rolls) continue;
      if (first != nullptr && first->text != entry.text) return refuse_conflict(key, first->key, entry.key);
      if (first == nullptr) contents.chain_roll.push_back({std::string(key), entry.text});
      first = &entry;
    }
  }
  return contents;
}

// One bet's `result` is its roll. Beside a list of rolls it is something else, such as the score.
Expected<void> take_result(std::vector<Entry>& entries, Receipt& receipt) {
  if (!receipt.rolls.empty() || !receipt.totals.empty() || !receipt.seats.empty()) return {};
  const Entry* first = nullptr;
  const Entry* game = nullptr;
  for (const Entry& entry : entries) {
    const std::string path = "." + plain_key(entry.key);
    if (path.ends_with(".game") || path.ends_with(".gamename")) game = &entry;
    if (!path.ends_with(".result")) continue;
    const bool is_number = has_digit(entry.text) && entry.text.find_first_not_of("0123456789., ") == std::string::npos;
    if (!is_number && !read_result(trim(entry.text), 4)) continue;
    if (first != nullptr && first->text != entry.text) return refuse_conflict("rolls", first->key, entry.key);
    first = &entry;
  }
  if (first == nullptr) return {};
  if (game != nullptr && is_other_game(game->text)) return refuse(code::not_dice, {{"text", excerpt(game->text)}});
  receipt.rolls = first->text;
  entries.erase(entries.begin() + (first - entries.data()));
  return {};
}

// Games also list their players, or count their chairs, under `seats`. That is no table unless it has something to
// check.
bool is_table(const Receipt& receipt) {
  const bool is_alone = receipt.client_seed.empty() && receipt.rolls.empty() && receipt.seats.contains('[');
  return is_alone || seats_have_dice(receipt.seats);
}

// Stake's calculator links name a game, and no formula.
Expected<void> read_site(std::span<const Entry> entries, const std::string& site, Receipt& receipt) {
  const std::size_t at = ("." + lower_case(site)).find(".stake");
  const std::size_t end = at == std::string::npos ? at : site.find_first_not_of("0123456789", at + 5);
  const bool on_stake = end != std::string::npos && site[end] == '.';
  const Entry* game = entry_named(entries, "game");
  const bool of_dice = game != nullptr && lower_case(game->text) == "dice";
  if (on_stake && game != nullptr && !of_dice) return refuse(code::not_dice, {{"text", excerpt(game->text)}});
  const bool like_stake = of_dice && !receipt.first_index.empty() && receipt.commitment.empty();
  if (receipt.scheme.empty() && (on_stake || like_stake)) receipt.scheme = "stake";
  return {};
}

// The keys that speak of the link itself.
Expected<void> read_link_keys(std::span<const Entry> entries, const std::string& site, Contents& contents) {
  const std::string check = link_check(contents.receipt);
  contents.arrival.damaged = std::ranges::any_of(entries, [&check](const Entry& entry) {
    return plain_key(entry.key) == "check" && lower_case(entry.text) != check;
  });
  std::erase_if(contents.arrival.unused,
                [](const Entry& entry) { return entry.key == "check" || entry.key == "typed"; });
  contents.arrival.typed = entry_named(entries, "typed") != nullptr;
  const bool had_scheme = !contents.receipt.scheme.empty();
  auto read = read_site(entries, site, contents.receipt);
  contents.arrival.intact = entry_named(entries, "check") != nullptr && !contents.arrival.damaged &&
                            !contents.arrival.typed && (had_scheme || contents.receipt.scheme.empty());
  return read;
}

}  // namespace

std::string plain_key(std::string_view key) {
  std::string plain = lower_case(squeeze(key.substr(0, longest_key)));
  std::erase_if(plain, [](char c) { return std::string_view("_-():\"").contains(c); });
  return plain;
}

Term field_named(std::string_view key) {
  const std::string path = plain_key(key);
  const std::size_t name_at = path.rfind('.') + 1;
  // It may belong to the game before or after, so it is left for `report_unused` to judge.
  if (name_at > 0 && (path.contains("next") || path.contains("prev"))) return nullptr;
  if (path.ends_with("serverseed.seed")) return &Receipt::server_seed;
  if (path.ends_with("clientseed.seed")) return &Receipt::client_seed;
  if (path.ends_with("clientseed.seedhash")) return nullptr;
  const std::string name = path.substr(name_at);
  if (is_among("turns ask end", name) || (name_at > 0 && is_among("formula scheme dice sides gameid", name)))
    return nullptr;
  for (const auto& [field, anywhere, at_top] : aliases) {
    if (is_among(anywhere, name) || (name_at == 0 && is_among(at_top, name))) return field;
  }
  return field_with_plain_key(name);
}

bool says_live(std::string_view key, std::string_view text) {
  return text.size() < longest_key && lower_case(unwrap(text)) == "live" && field_named(key) == &Receipt::scheme;
}

Term live_field_named(std::string_view key) {
  const Term own = field_with_plain_key(plain_key(key));
  return own != nullptr ? own : field_named(key);
}

bool seats_have_dice(std::string_view json) {
  const auto holds = [seats = lower_case(json)](std::string_view key) { return seats.contains(key); };
  return std::ranges::any_of(std::array{"\"seal\"", "\"seed\"", "\"roll", "\"totals\""}, holds);
}

bool names_dice(std::string_view game) {
  return game.size() < 30 &&
         is_among(
             "dice classicdice dicegame backgammon tavla narde nardy würfel wu\u0308rfel dados dés de\u0301s dadi "
             "zar кости Кости кубики Кубики kości ζάρια Ζάρια تاس 骰子 ダイス 주사위",
             plain_key(game));
}

bool names_game(std::string_view game) {
  // Sites seldom translate these.
  return names_dice(game) || is_among("limbo plinko mines crash keno hilo roulette blackjack", plain_key(game));
}

bool is_other_game(std::string_view game) {
  if (game.empty() || game == "dice") return false;
  const std::string name = plain_key(game);
  return !name.empty() && std::ranges::count_if(name, [](char c) { return is_digit(c); }) * 3 < std::ssize(name) &&
         !(name.starts_with("game") && has_digit(name)) && !names_dice(game);
}

std::unexpected<Finding> refuse_conflict(std::string_view field, std::string_view key, std::string_view other_key) {
  return refuse(code::conflicting_keys, {{"field", field}, {"key", excerpt(key)}, {"otherKey", excerpt(other_key)}});
}

bool agree(Term field, std::string_view one, std::string_view other) {
  return one == other || (field == &Receipt::rolls && joined(split(one, " -"), "") == joined(split(other, " -"), ""));
}

Expected<Contents> gather(std::span<const Entry> entries, const std::optional<std::string>& site) {
  if (entries.size() > most_keys)
    return refuse(code::too_many_values, {{"what", "receipt"}, {"limit", most_keys}, {"of", "keys"}});
  const bool on_chain = entry_named(entries, "operatorseed") != nullptr;
  Contents contents;
  std::vector<Entry>& unused = contents.arrival.unused;
  const bool live = std::ranges::any_of(entries, [](const Entry& entry) { return says_live(entry.key, entry.text); });
  Receipt given_as;
  for (const Entry& entry : entries) {
    const Term field = live ? live_field_named(entry.key) : field_named(entry.key);
    contents.names_client_seed |= field == &Receipt::client_seed;
    if (field == nullptr && !entry.text.empty()) unused.push_back(entry);
    if (field == nullptr || entry.text.empty()) continue;
    if (on_chain && (field == &Receipt::commitment || field == &Receipt::server_seed || field == &Receipt::seats))
      return refuse(code::two_kinds);
    std::string& text = contents.receipt.*field;
    if (text.empty()) {
      text = entry.text;
      given_as.*field = entry.key;
    } else if (!agree(field, text, entry.text)) {
      return refuse_conflict(key_of(field), given_as.*field, entry.key);
    }
  }
  if (on_chain) return gather_chain_roll(entries);
  if (live || is_table(contents.receipt)) {
    list_unused_in_seats(contents.receipt.seats, unused);
  } else if (!contents.receipt.seats.empty()) {
    unused.push_back({given_as.seats, std::exchange(contents.receipt.seats, "")});
  }
  return take_result(unused, contents.receipt)
      .and_then([&] { return site ? read_link_keys(entries, *site, contents) : Expected<void>{}; })
      .transform([&] { return std::move(contents); });
}

}  // namespace fairdice
