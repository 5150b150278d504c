// Gives each of the judge's faults its public code, and the facts that its sentence needs.

#include "../kernel/writer.hpp"
#include "report.hpp"

namespace fairdice {
namespace {

class Naming {
 public:
  Naming(const Inquiry& inquiry, const Judgement& judgement, const Fault& fault)
      : inquiry_(inquiry), judgement_(judgement), fault_(fault) {}

  // None if another finding says it better.
  [[nodiscard]] std::optional<Finding> finding() const {
    if (std::ranges::contains(std::array{conflict, other_bet, doubles_left_out}, fault_.kind) && is_of_slip())
      return std::nullopt;
    switch (fault_.kind) {
      case conflict: return conflict_finding();
      case unfit_secret: return unfit_finding();
      case wrong_roll: return std::nullopt;
      case self_test: return code::self_test_failed;
      case not_for_table:
        // A receipt that cannot be checked can still contradict a pin.
        if (std::ranges::any_of(judgement_.faults, [](const Fault& f) { return f.kind == conflict && f.account > 0; }))
          break;
        return Finding{code::not_for_table, {{"field", key_}}};
      case missing: return missing_finding();
      case cut_short: return cut_short_finding();
      case open_choice: return choice_finding();
      case not_offered: return offer_finding();
      case renamed: return seated({code::seat_renamed, {{"text", excerpt(other_.seats[fault_.seat - 1].name)}}});
      case other_bet: return Finding{code::late_start, {{"field", key_}, {"value", said_}, {"pinned", pinned_}}};
      case excerpt_of_game: return code::pinned_rolls_differ;
      case doubles_left_out: return Finding{code::doubles_left_out, {{"roll", 1}}};
      case unsure_ties: return Finding{code::game_unfinished, {{"roll", fault_.at + 1}}};
      case absence: return Finding{code::seats_left_out, {{"count", fault_.at}}};
      case open_ask: return Finding{code::ask_left_open, {{"asked", fault_.at}, {"ended", game_.has_ended ? 1U : 0U}}};
    }
    return std::nullopt;
  }

 private:
  using enum Fault::Kind;

  [[nodiscard]] std::string value_in(const Terms& terms) const {
    const Term field = field_with_key(key_);
    return field == nullptr ? "" : escape_hidden(write_terms(terms).*field);
  }

  [[nodiscard]] Finding seated(const Finding& finding) const {
    const bool is_seated = fault_.seat > 0 && fault_.seat <= game_.seats.size();
    return is_seated ? at_seat(finding, fault_.seat, game_.seats[fault_.seat - 1].name) : finding;
  }

  // A setting that is stated as it was pinned, but fits otherwise, has its own finding, with a fix.
  [[nodiscard]] bool is_of_slip() const {
    return !key_.starts_with("clientSeed") && !pinned_.empty() &&
           pinned_ == value_in(inquiry_.stated.with_defaults()) && key_ != "commitment";
  }

  [[nodiscard]] std::optional<Finding> conflict_finding() const {
    const Shown* list =
        key_ == "rolls" && !game_.is_live() && fault_.list < other_.lists.size() ? &other_.lists[fault_.list] : nullptr;
    const RollPlace place = list != nullptr && fault_.at < list->places.size() ? list->places[fault_.at] : RollPlace{};
    if (source_ == Source::match && list != nullptr) {
      const Shown* own = game_.find_list(list->seat, list->rolls.shape);
      return Finding{code::rolls_disagree,
                     {{"game", place.game},
                      {"move", place.move},
                      {"player", place.player},
                      {"shown", format_roll(list->rolls[fault_.at], list->rolls.shape)},
                      {"listed", own == nullptr ? "" : format_roll(own->rolls[fault_.first_at], own->rolls.shape)}}};
    }
    const bool are_signed = resting_on({}, inquiry_, fault_.account).rests_on == Origin::signature;
    // Where two lists of rolls differ, the seeds may tell which was false.
    if (key_ == "rolls" && has_wrong_roll_ && !are_signed) return std::nullopt;

    Finding finding = are_signed || source_ == Source::witness
                          ? Finding{are_signed ? code::statements_conflict : code::story_changed}
                          : pin_finding();
    if (game_.is_live() && fault_.at > 0) add_turn(finding);
    if (list != nullptr && fault_.seat > 0) finding.with({{"shape", shape_name(list->rolls.shape)}});
    return seated(finding.with({{"field", game_.is_live() && key_ == "rolls" ? "turns" : key_}}));
  }

  // Says whose the turn was to be, and whose it became.
  void add_turn(Finding& finding) const {
    const auto seat_in = [this](const Game& game) {
      return fault_.at <= game.last_turn() ? game.turns[fault_.at - 1 - game.turns_before()].seat
                                           : game.ask.value_or(Turn{}).seat;
    };
    finding.with({{"turn", fault_.at}});
    if (key_ == "end" || seat_in(game_) == seat_in(other_)) return;
    finding.with({{"askedSeat", seat_in(other_)},
                  {"askedName", excerpt(other_.seats[seat_in(other_) - 1].name)},
                  {"givenSeat", seat_in(game_)},
                  {"givenName", excerpt(game_.seats[seat_in(game_) - 1].name)}});
  }

  [[nodiscard]] Finding pin_finding() const {
    if (key_ == "commitment") {
      const bool has_other_seed = other_.terms.client_seed && other_.terms.client_seed != game_.terms.client_seed;
      Finding swap{code::commitment_swapped, {{"pinned", pinned_}, {"seed", has_other_seed ? 1U : 0U}}};
      // Nobody can make a second hash that is a keystroke from the first.
      return is_mistyped(pinned_, said_) ? swap.resting_on(source_, Origin::typed) : swap;
    }
    if (game_.is_live() || other_.is_live() || key_ == "rolls") return code::pinned_game_differs;
    if (key_ == "seal") return code::pinned_seal_differs;
    if (key_ == "name") {
      const std::string& name = other_.seats[fault_.seat - 1].name;
      const auto moved =
          std::ranges::find(game_.seats, lower_case(name), [](const Seat& s) { return lower_case(s.name); });
      return {code::seat_moved,
              {{"text", excerpt(name)}, {"otherSeat", static_cast<std::size_t>(moved - game_.seats.begin()) + 1}}};
    }
    if (key_ == "seed" || (game_.is_table() && key_ == "clientSeed")) return code::pinned_seed_unused;
    if (game_.is_table() && key_ == "seats")
      return {code::pinned_seats_differ, {{"pinned", other_.seats.size()}, {"stated", game_.seats.size()}}};
    // One seat's own client seed is a hash, its number and a shape.
    const std::string seed = game_.terms.client_seed.value_or("");
    if (key_ == "seats")
      return seed.size() > 65 && seed[64] == ':' && is_hex(seed.substr(0, 64)) ? code::one_seat_only
                                                                               : code::pinned_table;
    if (key_ == "scheme" && (said_.empty() || pinned_.empty())) return code::pinned_formula_differs;

    Finding finding{code::pin_differs,
                    {{"pinned", pinned_}, {"stated", said_}, {"assumed", origin_ == Origin::assumed ? 1U : 0U}}};
    // A phone's keyboard, or a finger, does that much to a seed that is typed into a pin.
    const bool may_be_typo =
        key_.starts_with("clientSeed") && is_mistyped(lower_case(squeeze(pinned_)), lower_case(squeeze(said_)));
    return source_ == Source::pin && may_be_typo ? finding.resting_on(source_, Origin::typed) : finding;
  }

  [[nodiscard]] Finding unfit_finding() const {
    if (game_.is_live()) {
      Finding finding{code::link_differs, {{"count", game_.last_turn_with(fault_.seat)}}};
      return fault_.seat == 0 ? finding.with({{"field", "serverSeed"}}) : seated(finding);
    }
    if (fault_.seat > 0) return seated(code::seal_differs);
    const bool is_known = game_.terms.scheme->has_known_commitment;
    return Finding{code::commitment_differs}.resting_on(source_, is_known ? origin_ : Origin::assumed);
  }

  [[nodiscard]] std::optional<Finding> missing_finding() const {
    if (key_ == "commitment") return code::no_commitment;
    if (key_ == "seal") return seated(code::no_seal);
    if (key_ == "root") return code::house_alone;
    if (key_ == "turns") return Finding{code::not_for_live, {{"field", "firstIndex"}}};
    if (key_ == "result") return code::no_result;
    if (key_ == "rolls" && std::ranges::contains(inquiry_.slips, code::no_nonce, &Finding::code)) return std::nullopt;
    if (key_ == "rolls") return game_.is_live() || source_ == Source::witness ? code::no_turns : code::no_rolls;
    if (game_.is_live()) return seated(code::no_link);
    if (key_ == "serverSeed") return code::no_server_seed;
    if (key_ == "seed") return seated(code::no_seat_seed);
    Finding finding{code::no_client_seed, {{"field", key_}}};
    if (key_ == "clientSeed" && !inquiry_.tools.pinned_seed.empty())
      finding.fix = {{"clientSeed", inquiry_.tools.pinned_seed}};
    return finding;
  }

  [[nodiscard]] std::optional<Finding> cut_short_finding() const {
    if (source_ == Source::witness) return code::no_link;
    if (source_ != Source::match)
      return Finding{code::receipt_behind, {{"listed", game_.rolls()}, {"pinned", other_.rolls()}}};
    if (fault_.seat == 0) return Finding{code::lengths_differ, {{"listed", game_.rolls()}, {"played", other_.rolls()}}};
    const Rolls& played = other_.lists[fault_.list].rolls;
    const std::size_t listed = game_.find_list(fault_.seat, played.shape)->rolls.size();
    return seated(
        {code::lengths_differ, {{"listed", listed}, {"played", played.size()}, {"shape", shape_name(played.shape)}}});
  }

  [[nodiscard]] Finding offer_finding() const {
    if (!other_.seats.empty()) {
      const auto own = std::ranges::find_if(other_.seats, has_seal);
      return {code::own_seal_missing, {{"number", static_cast<std::size_t>(own - other_.seats.begin()) + 1}}};
    }
    Finding finding{code::seed_not_offered,
                    {{"field", key_}, {"pinned", pinned_}, {"stated", said_}, {"value", said_}}};
    if (game_.seats.empty()) finding.fix = {{"clientSeed", other_.terms.client_seed.value_or("")}};
    return finding;
  }

  // Why a term could have been one of many.
  [[nodiscard]] std::optional<Finding> choice_finding() const {
    if (key_ == "seats") return code::seals_unpinned;
    const auto is_asked_elsewhere = [this](const Fault& fault) { return fault.key == key_ && fault.account > 0; };
    if (std::ranges::any_of(judgement_.faults, is_asked_elsewhere)) return std::nullopt;
    const auto was_sent = [this](const Account& a) {
      return a.origin == Origin::sent && !value_in(a.game.terms).empty();
    };
    if (!inquiry_.confirmed && std::ranges::any_of(inquiry_.accounts, was_sent)) return code::senders_pin;

    const Scheme& scheme = *game_.terms.scheme;
    const auto about = [this](const Code& code, std::string_view value) {
      return Finding{code, {{"field", key_}, {"value", value}}};
    };
    // A whole description is too long for a sentence.
    if (key_ == "formula") return about(code::operators_formula, escape_hidden(scheme.name));
    if (key_ == "firstIndex") return about(code::late_start, said_);
    if (!key_.starts_with("clientSeed")) return about(code::loose_commitment, said_);
    if (!(key_ == "clientSeed" ? scheme.takes_client_seed : scheme.takes_client_seed2))
      return about(code::unused_client_seed, said_);

    // Whether a seed could have been chosen matters only once the rolls fit it.
    if (judgement_.lists.empty() || has_wrong_roll_) return std::nullopt;
    const std::string seed = (key_ == "clientSeed" ? game_.terms.client_seed : game_.terms.client_seed2).value_or("");
    if (seed.empty()) return about(code::empty_client_seed, said_);
    if (has_hidden(seed)) return about(code::hidden_characters, said_);
    if (has_look_alikes(seed)) return about(code::look_alike_letters, said_);
    // One question covers both of two seeds.
    const auto is_second = [](const Fault& fault) { return fault.kind == open_choice && fault.key == "clientSeed2"; };
    const bool is_asked_next =
        key_ == "clientSeed" &&
        std::ranges::any_of(inquiry_.confirmed ? judgement_.settled : judgement_.faults, is_second);
    return is_asked_next ? std::nullopt : std::optional(about(code::other_players_seed, said_));
  }

  const Inquiry& inquiry_;
  const Judgement& judgement_;
  const Fault& fault_;
  std::string_view key_ = fault_.key;
  const Game& game_ = inquiry_.game();
  const Game& other_ = inquiry_.accounts[fault_.account].game;
  Source source_ = inquiry_.accounts[fault_.account].source;
  Origin origin_ = inquiry_.accounts[fault_.account].origin;
  bool has_wrong_roll_ = std::ranges::contains(judgement_.faults, wrong_roll, &Fault::kind);
  // What the two accounts say under the fault's key.
  std::string said_ = value_in(game_.terms.with_defaults());
  std::string pinned_ = value_in(other_.terms);
};

}  // namespace

Finding resting_on(Finding finding, const Inquiry& inquiry, std::size_t account) {
  for (const std::size_t at : {std::size_t{0}, inquiry.lender, account})
    finding.resting_on(inquiry.accounts[at].source, inquiry.accounts[at].origin);
  return inquiry.accounts[account].origin == Origin::sent ? finding.with({{"sent", 1}}) : finding;
}

void name_faults(const Inquiry& inquiry, const Judgement& judgement, Findings& findings) {
  // Each place is told once, by the first account that has it, which is the one that weighs most.
  std::vector<std::pair<std::string_view, std::size_t>> told;
  for (const bool is_settled : {false, true}) {
    for (const Fault& fault : is_settled ? judgement.settled : judgement.faults) {
      const auto finding = Naming(inquiry, judgement, fault).finding();
      if (!finding || (fault.account > 0 && std::ranges::contains(told, std::pair{fault.key, fault.seat}))) continue;
      if (fault.account > 0) told.emplace_back(fault.key, fault.seat);
      Finding weighed = resting_on(*finding, inquiry, fault.account);
      // The player's answer confirms that much and no more, and only of a receipt that they did not type.
      if (inquiry.is_said_to_be_pinned && weighed.code == code::commitment_swapped && weighed.rests_on >= Origin::copy)
        weighed.rests_on = Origin::device;
      findings.add(unless_confirmed(weighed, is_settled));
    }
  }
}

}  // namespace fairdice
