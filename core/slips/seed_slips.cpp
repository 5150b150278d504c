// Slips that a hash proves, whatever the rolls: no search can stumble on a secret that fits its hash.

#include <utility>

#include "../formulas/search.hpp"
#include "../read/commitment.hpp"
#include "slips.hpp"

namespace fairdice {
namespace {

constexpr std::array seed_fields{&Terms::commitment, &Terms::server_seed, &Terms::client_seed, &Terms::client_seed2};
// For each of those fields, the one that its value was typed into.
constexpr auto placements = std::to_array<std::array<std::size_t, 4>>(
    {{0, 1, 2, 3}, {1, 0, 2, 3}, {0, 2, 1, 3}, {2, 1, 0, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}, {0, 3, 2, 1}});

// The game as it stands, and with its commitment over the other form of the seed. Neither needs its rolls.
std::vector<Game> forms_of(const Game& game, std::size_t party) {
  std::vector<Game> both(party == 0 && !game.is_live() ? 2 : 1, {game.terms, game.seats, {}, false, game.turns});
  if (both.size() > 1) both[1].terms.commit_over = game.terms.form() == Form::text ? Form::bytes : Form::text;
  return both;
}

// Values in each other's fields, or copied with their labels.
bool mend_fields(Inquiry& inquiry, const std::array<std::size_t, 4>& from) {
  const Terms& stated = inquiry.stated;
  const std::string commitment = (stated.*seed_fields[from[0]]).value_or("");
  const std::string seed = (stated.*seed_fields[from[1]]).value_or("");
  if (commitment.empty() || seed.empty()) return false;
  std::vector<Game> tried = forms_of(inquiry.game(), 0);
  for (const std::string& bare_commitment : unlabelled(commitment)) {
    for (const std::string& bare_seed : unlabelled(seed)) {
      const auto opens = [&](Game& game) {
        for (std::size_t i = 2; i < from.size(); ++i) game.terms.*seed_fields[i] = stated.*seed_fields[from[i]];
        game.terms.commitment = read_commitment(bare_commitment).value_or("");
        game.terms.server_seed = bare_seed;
        return spell_server_seed(game);
      };
      const auto found = std::ranges::find_if(tried, opens);
      if (found == tried.end()) continue;
      inquiry.game().terms = found->terms;
      if (from != placements.front()) inquiry.slips.emplace_back(code::fields_exchanged);
      if (bare_commitment != commitment) inquiry.slips.push_back({code::label_copied, {{"field", "commitment"}}});
      if (bare_seed != seed) inquiry.slips.push_back({code::label_copied, {{"field", "serverSeed"}}});
      return true;
    }
  }
  return false;
}

// A seal hashes its seat's number, so it tells where a seat belongs that was listed by rank or by name.
void mend_seat_order(Inquiry& inquiry) {
  Game& game = inquiry.game();
  if (!game.is_table()) return;
  std::vector<std::size_t> listed_as;
  for (std::size_t number = 1; number <= game.seats.size(); ++number) {
    const auto belongs = [&](const Seat& seat) {
      return seat.seal && hash_for(game, number, seat.seed.value_or("")) == seat.seal;
    };
    const auto found = std::ranges::find_if(game.seats, belongs);
    if (found == game.seats.end()) return;
    listed_as.push_back(found - game.seats.begin() + 1);
  }
  if (std::ranges::is_sorted(listed_as)) return;
  const std::vector<Seat> seats = std::exchange(game.seats, {});
  const std::vector<Shown> lists = std::exchange(game.lists, {});
  for (const std::size_t listed : listed_as) {
    game.seats.push_back(seats[listed - 1]);
    for (const Shown& list : lists) {
      if (list.seat == listed) game.list_of(game.seats.size(), list.rolls.shape).rolls = list.rolls;
    }
  }
  inquiry.slips.push_back({code::seat_typo, {{"field", "seats"}}});
  inquiry.has_mended_lists = true;
}

// Each of these two puts the party's hash or secret right, and gives the slip as the operator's.
std::optional<Finding> mend_hash(Game& game, std::size_t party) {
  const std::string written = game.hash_of(party).value_or("");
  const std::string typed = with_digits(plain_hex(unlabelled(written).back()));
  for (const std::string& secret : spellings(game.secret_of(party).value_or(""))) {
    const std::string hash = hash_for(game, party, secret).value_or("");
    if (hash.empty() || !is_mistyped(typed, hash)) continue;
    game.hash_of(party) = hash;
    game.secret_of(party) = secret;
    Finding slip{code::commitment_typo, {{"position", first_difference(plain_hex(written), hash)}}};
    if (typed.size() != hash.size()) slip = {code::commitment_length, {{"length", typed.size()}}};
    return slip.with({{"field", "commitment"}});
  }
  return std::nullopt;
}

std::optional<Finding> mend_secret(Game& game, std::size_t party, const Inquiry& inquiry) {
  if (!inquiry.tools.thorough) return std::nullopt;
  const std::string typed(unwrap(unlabelled(game.secret_of(party).value_or("")).back()));
  const auto fits = [&](const std::string& guess) {
    bytes_hashed += 2 * guess.size() * game.last_turn_with(party);
    return hash_for(game, party, guess) == game.hash_of(party);
  };
  const bool may_be_text = party == 0 && game.is_final() && game.terms.form() == Form::text;
  const auto secret = without_typo(typed, plain_hex(typed), may_be_text, fits);
  // Rolls that come from the near miss, and not from the committed seed, make it a swap and no typo.
  if (!secret || inquiry.has_rolls_that_follow()) return std::nullopt;
  game.secret_of(party) = secret;
  return Finding{code::seed_typo, {{"field", "serverSeed"}, {"position", first_difference(typed, *secret)}}};
}

void mend_typo(Inquiry& inquiry, std::size_t party) {
  Game& game = inquiry.game();
  if (!is_unfit(game, party)) return;
  for (const std::string_view field : {game.is_live() ? "root" : "seal", "seed"}) {
    for (Game& tried : forms_of(game, party)) {
      auto slip = field == "seed" ? mend_secret(tried, party, inquiry) : mend_hash(tried, party);
      if (!slip) continue;
      game.terms = tried.terms;
      game.seats = tried.seats;
      if (party > 0) slip = at_seat({code::seat_typo, {{"field", field}}}, party, game.seats[party - 1].name);
      inquiry.slips.push_back(*slip);
      inquiry.has_mended_lists |= party > 0;
      return;
    }
  }
}

}  // namespace

std::vector<std::string> unlabelled(std::string_view text) {
  std::vector<std::string> found{std::string(text)};
  const auto add = [&found](std::string_view guess) {
    if (unwrap(guess) != unwrap(found.front())) add_new(found, unwrap(guess));
  };
  const std::string_view inner = unwrap(text);
  const std::string_view stopped = inner.substr(0, inner.find_last_not_of(")]>.,;!") + 1);
  add(stopped);
  // A label ends in a colon or an equals sign; failing that, it is all but the last word.
  std::size_t label_end = inner.find_first_of(":=");
  if (label_end == std::string_view::npos) label_end = stopped.find_last_of(" \t\n");
  if (label_end < stopped.size()) {
    add(inner.substr(label_end + 1));
    add(stopped.substr(label_end + 1));
  }
  return found;
}

void mend_seeds(Inquiry& inquiry) {
  const Game& game = inquiry.game();
  const bool fits = game.terms.commitment && game.terms.server_seed && !is_unfit(game, 0);
  if (!fits && std::ranges::none_of(placements, std::bind_front(mend_fields, std::ref(inquiry)))) mend_typo(inquiry, 0);
  mend_seat_order(inquiry);
  for (std::size_t seat = 1; seat <= game.seats.size(); ++seat) mend_typo(inquiry, seat);
}

}  // namespace fairdice
