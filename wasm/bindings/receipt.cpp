#include "convert.hpp"
#include "match/match.hpp"
#include "receipt/link.hpp"
#include "receipt/verify.hpp"

namespace fairdice::binding {
namespace {

val index_to_js(const Formula& formula, Index index) {
  return formula.has_opening() ? to_js(format_index(formula, index)) : to_js(index.number);
}

val reading_to_js(const Derivation& d) {
  Receipt receipt = spell_out({d.formula, d.first, d.formula->key, d.shape});
  receipt.server_seed = d.server_seed;
  receipt.client_seed = d.client_seed;
  receipt.client_seed2 = d.client_seed2;
  val reading = to_js(receipt);
  put(reading, "firstTurn", to_js(d.first_turn));
  return reading;
}

val drawing_of(const Report& report) {
  const Shape shape = report.shown.shape;
  const Bytes marks{reinterpret_cast<const std::uint8_t*>(report.marks.data()), report.marks.size()};
  return record("dice", shape.dice, "sides", shape.sides, "decimal", shape.decimal, "shown",
                copy_of(Bytes(report.shown.cells)), "marks", copy_of(marks), "reading",
                report.reading ? reading_to_js(*report.reading) : val::undefined());
}

val verify_receipt(const val& receipt, const val& given) {
  VerifyOptions options;
  if (const val pin = given["pin"]; !pin.isUndefined())
    options.pin = Pin{receipt_of(pin), !pin["clientSeed"].isUndefined()};
  const std::string match = text_at(given, "match");
  if (!given["match"].isUndefined()) options.match = match;
  options.confirmed = given["confirmed"].isTrue();
  options.game = given["game"].as<std::size_t>();
  options.normalize = normalize;

  const Report report = verify(receipt_of(receipt), options);
  const Formula& formula = report.reading ? *report.reading->formula : default_formula();
  const val mismatches = list_of(report.mismatches, [&formula](const Mismatch& mismatch) {
    const auto& origin = mismatch.origin;
    val object = origin ? record("player", origin->player, "move", origin->move, "game", origin->game) : record();
    put(object, "index", index_to_js(formula, mismatch.index));
    put(object, "shown", to_js(mismatch.shown));
    put(object, "derived", to_js(mismatch.derived));
    return object;
  });
  const Opening& opening = report.opening;
  return record("verdict", name_of(report.verdict), "commitment", name_of(opening.status), "checked", report.checked,
                "mismatched", report.mismatched, "mismatches", mismatches, "findings", report.findings, "statedHash",
                opening.commitment, "seedHash", opening.seed_hash, "drawing",
                given["drawing"].isTrue() ? drawing_of(report) : val::undefined());
}

val commit_seed(const val& receipt) {
  return outcome(read_settings(receipt_of(receipt)).and_then([&](const Settings& settings) {
    return commit(text_at(receipt, "serverSeed"), settings.commit_over);
  }));
}

val link_to(const val& receipt, const val& page_url) {
  return outcome(write_link(receipt_of(receipt), text_of(page_url)));
}

val link_intact(const val& receipt, const val& check) {
  return outcome(check_link(receipt_of(receipt), text_of(check)).transform([] { return true; }));
}

val terms_to_pin(const val& receipt) { return outcome(pin_terms(receipt_of(receipt))); }

val games_in(const val& file) {
  return outcome(read_match(text_of(file)).transform([](const Match& match) {
    return list_of(match.games, [](const Game& game) { return game.turns.size(); });
  }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(receipt) {
  emscripten::function("verify", &verify_receipt);
  emscripten::function("commit", &commit_seed);
  emscripten::function("link", &link_to);
  emscripten::function("checkLink", &link_intact);
  emscripten::function("pinTerms", &terms_to_pin);
  emscripten::function("matchGames", &games_in);
}

}  // namespace fairdice::binding
