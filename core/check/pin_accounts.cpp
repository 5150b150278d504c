// A pin is up to four accounts, since its parts are not all worth the same: what the operator signed, what the player
// recorded, the defaults that nobody stated, and the seed that was only on offer.

#include "../read/commitment.hpp"
#include "verify.hpp"

namespace fairdice {
namespace {

class PinReader {
 public:
  PinReader(const Pin& pin, const VerifyOptions& options, Inquiry& inquiry, Findings& closing)
      : pin_(pin), options_(options), inquiry_(inquiry), closing_(closing) {}

  Expected<void> read() {
    auto game = read_game(pin_.terms, read_scheme, inquiry_.game().terms.shape());
    if (!game) return std::unexpected(game.error());
    // An empty client seed leaves the operator every choice. Such a pin vouches for nothing, but still binds.
    const bool has_empty_seed =
        pin_.has_client_seed && game->terms.scheme->takes_client_seed && trim(pin_.seed()).empty();
    if (pin_.is_too_late() || has_empty_seed) closing_.add(code::pin_void);
    if (pin_.is_too_late()) return {};
    vouches_ = !is_sent_ && !has_empty_seed;
    report_unused(pin_.unused, pin_.terms, inquiry_.confirmed, closing_);

    // A game starts at its beginning, unless the pin says otherwise. Each bet has a nonce of its own.
    if (!inquiry_.game().terms.counts_bets()) assumed_.first_index = inquiry_.stated.defaults().first_index;
    if (const auto added = add_statement(); !added) return added;
    add_recorded(std::move(*game));
    add({assumed_}, Source::pin, Origin::assumed, false);
    add_offer();
    return {};
  }

 private:
  Expected<void> add_statement() {
    if (pin_.statement().operator_signature.empty()) {
      if (is_sent_) closing_.add(code::pin_unsigned);
      return {};
    }
    auto read = read_game(pin_.statement());
    const auto holds =
        read.and_then([this](const Game& game) { return check_signature(game, options_.signature_holds); });
    if (!holds) return holds;
    Account& receipt = inquiry_.accounts.front();
    const bool is_signed = !receipt.game.signature.empty();
    const bool has_same_key = is_signed && receipt.game.operator_key == read->operator_key;
    const std::string key = fingerprint_of(read->operator_key);
    closing_.add(code::pin_signed, {{"key", has_same_key ? "" : key}, {"count", read->rolls()}});
    if (!has_same_key) closing_.add(is_signed ? Finding{code::other_key, {{"key", key}}} : code::signature_dropped);
    // Anyone can make a key, so a receipt under a second one is no better than an unsigned one.
    if (!has_same_key && !is_sent_) receipt.origin = std::min(receipt.origin, Origin::link);

    // Under another key, it shows only that the player kept it. For another bet, it shows nothing about this one.
    const Origin own = has_same_key ? Origin::typed : Origin::device;
    const Origin kept = is_sent_ ? Origin::sent : own;
    const bool is_proof = has_same_key && is_same_signed_game(receipt.game, *read);
    Game statement = as_signed(std::move(*read));
    if (!is_proof && !statement.lists.empty()) statement.terms.first_index = statement.terms.start();
    assume_defaults(statement.terms.defaults(), statement.terms);
    add(std::move(statement), Source::statement, is_proof ? Origin::signature : kept, false);
    return {};
  }

  void add_recorded(Game game) {
    Terms& terms = game.terms;
    if (trim(pin_.terms.client_seed).empty()) terms.client_seed.reset();
    // Signed rolls are the statement's.
    if (!game.signature.empty()) game = {terms, game.seats};
    if (!spell_server_seed(game) && !game.is_live()) terms.server_seed.reset();
    game.has_every_roll = game.is_final() && !game.lists.empty();
    // The page spells out every default of the game that it pins.
    const Terms written = terms;
    if (pin_.pinned_at > 0) terms = terms.without_defaults();
    assume_defaults(written, terms);
    const Origin own = pin_.pinned_at > 0 ? Origin::device : Origin::typed;
    add(std::move(game), Source::pin, is_sent_ ? Origin::sent : own, vouches_);
  }

  // Takes each of the settings in `usual` as assumed, unless `stated` has it.
  void assume_defaults(const Terms& usual, const Terms& stated) {
    each_setting([&](auto, auto setting) {
      if (!(assumed_.*setting)) assumed_.*setting = usual.*setting;
      if (stated.*setting) (assumed_.*setting).reset();
    });
    if (inquiry_.game().terms.counts_bets()) assumed_.first_index.reset();
  }

  void add_offer() {
    if (pin_.has_client_seed || pin_.offered_seed.empty()) return;
    Game offer;
    if (pin_.seat == 0) offer.terms.client_seed = pin_.offered_seed;
    if (pin_.seat > 0) {
      // With an empty seat after it, so that it does not say how many there are.
      offer.seats.resize(pin_.seat + 1);
      offer.hash_of(pin_.seat) =
          seal_of(read_commitment(pin_.terms.commitment).value_or(""), pin_.seat, pin_.offered_seed);
    }
    add(std::move(offer), Source::offer, is_sent_ ? Origin::sent : Origin::device, vouches_);
  }

  void add(Game game, Source source, Origin origin, bool vouches) {
    Terms& terms = game.terms;
    const Terms& used = inquiry_.game().terms;
    // The seed is read in the spelling that the receipt's was.
    if (terms.client_seed && cleaned(*terms.client_seed) == used.client_seed) terms.client_seed = used.client_seed;
    // The player cannot contradict their own pin.
    if (options_.formula) terms.formula.reset();
    const auto start = terms.first_index ? terms.first_index : assumed_.first_index;
    for (Shown& list : game.lists) {
      if (!start || start == used.start()) continue;
      list.start = start;
      // Where a slip moved the receipt's start, the pin's rolls may share the slip.
      const bool has_dice = inquiry_.game().is_final() && inquiry_.game().seats.empty();
      if (start == inquiry_.stated.start() && !(has_dice && follow(list, Dice(inquiry_.game()), true).holds))
        list.start.reset();
    }
    inquiry_.accounts.push_back({std::move(game), source, origin, vouches});
  }

  const Pin& pin_;
  const VerifyOptions& options_;
  Inquiry& inquiry_;
  Findings& closing_;
  bool is_sent_ = options_.sent_pin && &pin_ == &*options_.sent_pin;
  bool vouches_ = false;
  Terms assumed_{.scheme = inquiry_.stated.scheme};
};

}  // namespace

Expected<void> add_pin_accounts(const Pin& pin, const VerifyOptions& options, Inquiry& inquiry, Findings& closing) {
  return PinReader(pin, options, inquiry, closing).read();
}

}  // namespace fairdice
