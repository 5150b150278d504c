#include "given.hpp"

#include <utility>

#include "../formulas/description.hpp"
#include "../read/commitment.hpp"
#include "../read/settings.hpp"

namespace fairdice {
namespace {

Expected<void> take_match(std::string_view file, const VerifyOptions& options, Given& given) {
  const bool is_utf16 = file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff");
  auto read = read_match(is_utf16 ? from_utf16(bytes_of(file)) : file);
  if (!read) return std::unexpected(read.error());
  const Match& match = given.match.emplace(std::move(*read));
  if (options.game > match.games.size())
    return refuse(code::match_no_such_game, {{"field", "game"}, {"game", options.game}, {"games", match.games.size()}});

  Receipt& receipt = given.receipt;
  Findings& findings = given.findings;
  const auto stated = read_commitment(receipt.commitment);
  const auto recorded = read_commitment(match.header("dice seed hash"));
  if (stated && recorded && *stated != *recorded) return refuse(code::commitments_differ, {{"field", "match"}});
  const auto fill = [&](std::string& field, const char* header) {
    if (field.empty() && !match.header(header).empty()) given.lender.add(Source::match, Origin::copy);
    if (field.empty()) field = match.header(header);
  };
  // A signed receipt with no scheme has the default one.
  if (receipt.operator_signature.empty()) fill(receipt.scheme, "dice formula");
  fill(receipt.commitment, "dice seed hash");
  fill(receipt.server_seed, "dice seed");

  const auto differs = [&](const char* header) {
    const Finding unused{code::unused_value, {{"key", header}, {"text", excerpt(match.header(header))}}};
    findings.add(unless_confirmed(unused, options.confirmed));
  };
  const std::string seed = lower_case(squeeze(unwrap(match.header("dice seed"))));
  if (!is_placeholder(seed) && !lower_case(squeeze(receipt.server_seed)).contains(without_0x(seed)))
    differs("dice seed");
  const Formula* named = find_formula(lower_case(unwrap(match.header("dice formula"))));
  if (const auto settings = read_settings(receipt); named != nullptr && settings && &formula_of(*settings) != named)
    differs("dice formula");
  if (!read_rolls(match.header("opening roll"), two_dice)) differs("opening roll");

  for (const std::size_t line : match.unread_lines) findings.add(code::match_unread, {{"line", line}});
  for (std::size_t number = 1; number <= match.games.size(); ++number) {
    const MatchGame& game = match.games[number - 1];
    const auto twice = std::ranges::adjacent_find(game.turns, {}, &MatchTurn::player);
    if (twice == game.turns.end()) continue;
    findings.add(code::turns_out_of_order,
                 {{"game", number}, {"move", twice[1].move}, {"player", game.players[twice->player]}});
  }
  return {};
}

void borrow_from(const Pin& pin, bool is_for_this_game, Given& given) {
  Receipt& receipt = given.receipt;
  const bool lacks_commitment = is_for_this_game && is_blank(receipt.commitment);
  if (lacks_commitment) receipt.commitment = pin.terms.commitment;
  const bool lacks_formula =
      is_blank(receipt.scheme) && !is_description(receipt.formula) && is_description(pin.terms.formula) &&
      read_commitment(pin.terms.commitment).value_or("?") == read_commitment(receipt.commitment).value_or("");
  if (lacks_formula) receipt.formula = pin.terms.formula;
  if (lacks_commitment || lacks_formula)
    given.lender.add(Source::pin, is_for_this_game ? Origin::typed : Origin::device);
}

// Only one formula counts "open:0" and "turn:1".
void infer_scheme_from_index(Given& given) {
  const std::string index = lower_case(unwrap(given.receipt.first_index).substr(0, 5));
  if (index != "open:" && index != "turn:") return;
  const auto scheme = read_scheme(given.receipt);
  if (!scheme || !(*scheme)->description.empty() || (*scheme)->first_index.opening) return;
  given.receipt.scheme = std::ranges::find_if(formulas(), &Formula::opens_apart)->name;
  given.slips.push_back({code::other_formula, {{"scheme", given.receipt.scheme}}});
  given.slips.back().fix = {{"scheme", given.receipt.scheme}};
}

// What cannot be read as dice may be the results of a formula that the receipt does not name.
Finding why_unread(const Receipt& receipt, const Game& game, const Finding& error) {
  const auto reads_results = [&](const Formula& f) {
    return f.shape().decimal && read_rolls(receipt.rolls, f.shape());
  };
  // A comma may be a decimal mark. A list of dice with a typo still has some whole roll.
  std::string joined = receipt.rolls;
  std::erase(joined, ',');
  const bool are_no_dice = error.code == code::roll_face && game.terms.shape() == two_dice && !could_hold_roll(joined);
  const bool are_results = game.is_final() && !game.terms.shape().decimal && (joined.contains('.') || are_no_dice) &&
                           std::ranges::any_of(formulas(), reads_results);
  return are_results ? Finding{code::needs_formula, {{"field", "scheme"}}} : error;
}

}  // namespace

Expected<Given> complete(Receipt receipt, const VerifyOptions& options) {
  Given given{std::move(receipt), {}, {}, {}, {}};
  const auto taken = options.match ? take_match(*options.match, options, given) : Expected<void>{};
  if (!taken) return std::unexpected(taken.error());
  constexpr std::array usual{&Receipt::commitment, &Receipt::server_seed, &Receipt::client_seed,
                             &Receipt::rolls,      &Receipt::totals,      &Receipt::seats};
  if (!given.match && std::ranges::all_of(usual, [&given](Term field) { return is_blank(given.receipt.*field); }))
    return refuse(code::empty_receipt);

  if (options.formula && !is_description(*options.formula))
    return std::unexpected(read_description(*options.formula).error());
  if (options.formula && given.receipt.formula != *options.formula) given.lender.add(Source::addition, Origin::typed);
  given.receipt.formula = options.formula.value_or(given.receipt.formula);
  if (options.pin) borrow_from(*options.pin, true, given);
  // Whoever sent the file cannot change what was signed.
  if (options.sent_pin && given.receipt.operator_signature.empty()) borrow_from(*options.sent_pin, true, given);
  for (const Pin& pin : options.pins) borrow_from(pin, false, given);
  infer_scheme_from_index(given);
  return given;
}

Expected<void> refusal_of(const Receipt& receipt, const Game& game, const Report& report,
                          const Expected<RollList>& list) {
  const bool is_invalid = report.verdict == Verdict::invalid;
  if (is_invalid && report.findings.front().fix.empty()) return std::unexpected(report.findings.front());
  // Two signed statements contradict each other, though one of them cannot be checked.
  if (is_invalid || report.has(code::statements_conflict)) return {};

  const Terms& terms = game.terms;
  const auto commitment = terms.commitment ? read_commitment(*terms.commitment) : "";
  if (!commitment) return std::unexpected(commitment.error());
  const bool is_long = commitment->size() > 64;
  if (terms.commitment && is_long != (formula_of(terms).commitment.back().hash == Hash::sha512))
    return refuse(code::commitment_other_hash,
                  {{"field", "commitment"}, {"length", commitment->size()}, {"hash", is_long ? "SHA-512" : "SHA-256"}});

  const std::string_view seed = unwrap(receipt.server_seed);
  if (game.is_final() && report.commitment != Commitment::match) {
    if (read_commitment(seed).value_or("?") == *commitment)
      return refuse(code::commitment_as_seed, {{"field", "serverSeed"}});
    if (looks_rounded(seed)) return refuse(code::seed_as_number, {{"field", "serverSeed"}, {"text", seed}});
    if (is_undecodable(seed)) return refuse(code::not_utf8, {{"field", "serverSeed"}});
    if (report.seed_hash.empty()) return refuse(code::seed_not_hex, {{"field", "serverSeed"}});
  }
  if (const auto usable = check_fields(terms); !usable && game.is_final()) return usable;
  if (!list && game.lists.empty()) return std::unexpected(why_unread(receipt, game, list.error()));
  if (report.mismatched == 0) return {};
  if (looks_rounded(receipt.client_seed))
    return refuse(code::seed_as_number, {{"field", "clientSeed"}, {"text", unwrap(receipt.client_seed)}});
  if (is_undecodable(receipt.client_seed + receipt.client_seed2))
    return refuse(code::not_utf8, {{"field", "clientSeed"}});
  return {};
}

}  // namespace fairdice
