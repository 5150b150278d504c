#include "check/verify.hpp"
#include "read/keys.hpp"
#include "read/link.hpp"
#include "read/signature.hpp"
#include "report/limits.hpp"
#include "wire.hpp"

namespace fairdice::binding {

constexpr std::array status_names{"absent", "match", "mismatch"};
template <>
inline constexpr std::span<const char* const> names_of<Reveal::Status> = status_names;

template <>
struct Wire<SignatureCheck> {
  static std::string name() { return "(key: string, message: Uint8Array, signature: string) => boolean"; }
  static val out(const SignatureCheck&) { return val::undefined(); }
  static SignatureCheck in(const val& function) {
    return [function](std::string_view key, std::string_view message, std::string_view signature) {
      using Text = Wire<std::string>;
      return function(Text::out(key), Wire<Bytes>::out(bytes_of(message)), Text::out(signature)).isTrue();
    };
  }
};

namespace {

struct Limits {
  std::size_t file_bytes = limit::file_bytes;
  std::size_t receipt_bytes = limit::receipt_bytes;
  std::size_t seed_bytes = limit::seed_bytes;
  std::size_t match_bytes = limit::match_bytes;
  std::size_t rolls = limit::rolls;
  std::size_t events = limit::events;
  std::size_t seats = limit::seats;
};

struct Options {
  std::optional<Pin> pin;
  std::vector<Pin> pins;
  bool confirmed = false;
  std::optional<std::string> match;
  std::size_t game = 0;
  // Whether the rolls come back, for drawing.
  bool drawing = false;
  std::optional<std::string> formula;
  SignatureCheck signature_holds;
  std::optional<Pin> sent_pin;
};

Report verify_game(Receipt receipt, const Options& given) {
  Report report = check_game(std::move(receipt), {given.pin, given.confirmed, given.match, given.game, true, normalize,
                                                  given.pins, given.formula, given.signature_holds, given.sent_pin});
  if (!given.drawing) {
    report.shown.cells = {};
    report.marks = {};
  }
  return report;
}

std::optional<std::string> key_named(const std::string& key) {
  const auto field = field_named(key);
  return field == nullptr ? std::nullopt : std::optional<std::string>(key_of(field));
}

Expected<std::string> commit_seed(const Receipt& receipt) {
  return read_settings(receipt).and_then([](const Derivation& d) { return commit(d.server_seed, d); });
}

Expected<std::size_t> count_games(const std::string& file) {
  return read_match(file).transform([](const Match& match) { return match.games.size(); });
}

Bytes bytes_of_marks(const std::vector<Mark>& marks) {
  return {reinterpret_cast<const std::uint8_t*>(marks.data()), marks.size()};
}

// The seats as a pin keeps them: names and seals alone.
Expected<Receipt> terms_to_pin(Receipt receipt) {
  if (receipt.seats.empty()) return pin_terms(receipt);
  return read_seats(receipt.seats).and_then([&receipt](std::vector<Seat>&& seats) {
    for (Seat& seat : seats) seat = {seat.name, seat.seal, "", {}};
    receipt.seats = write_seats(seats);
    return pin_terms(receipt);
  });
}

void bind_values() {
  Object<Finding>("Finding")
      .out<[](const Finding& f) { return f.code.name; }>("code")
      .out<[](const Finding& f) { return f.code.severity; }>("severity")
      .out<[](const Finding& f) { return f.code.confirmable; }>("confirmable")
      .out<&Finding::details>("facts")
      .out<[](const Finding& f) { return f.fix.empty() ? std::nullopt : std::optional(f.fix); }>("fix");
  Object<Limits>("Limits")
      .out<&Limits::file_bytes>("fileBytes")
      .out<&Limits::receipt_bytes>("receiptBytes")
      .out<&Limits::seed_bytes>("seedBytes")
      .out<&Limits::match_bytes>("matchBytes")
      .out<&Limits::rolls>("rolls")
      .out<&Limits::events>("events")
      .out<&Limits::seats>("seats");
  Object<Entry>("Entry").in<&Entry::key>("key").in<&Entry::text>("text");
  Object<Carried>("Carried")
      .out<&Carried::receipt>("fields")
      .out<&Carried::damaged>("damaged")
      .out<&Carried::chain_roll>("chainRoll");
  Object<Pin>("Pin")
      .in<&Pin::terms>("terms")
      .in<&Pin::has_client_seed>("hasClientSeed")
      .in<&Pin::offered_seed>("offeredSeed")
      .in<&Pin::pinned_at>("pinnedAt")
      .in<&Pin::accepted_at>("acceptedAt")
      .in<&Pin::revealed_at>("revealedAt")
      .in<&Pin::seat>("seat")
      .in<&Pin::signed_terms>("signed");
  Object<Options>("Options")
      .in<&Options::pin>("pin")
      .in<&Options::pins>("pins")
      .in<&Options::confirmed>("confirmed")
      .in<&Options::match>("match")
      .in<&Options::formula>("formula")
      .in<&Options::signature_holds>("signatureHolds")
      .in<&Options::sent_pin>("sentPin")
      .in<&Options::game>("game")
      .in<&Options::drawing>("drawing");
}

void bind_report() {
  Object<Origin>("Origin").out<&Origin::game>("game").out<&Origin::move>("move").out<&Origin::player>("player");
  Object<Mismatch>("Mismatch")
      .out<[](const Mismatch& m) { return m.index.number; }>("index")
      .out<[](const Mismatch& m) { return m.index.opening; }>("opening")
      .out<&Mismatch::shown>("shown")
      .out<&Mismatch::derived>("derived")
      .out<&Mismatch::origin>("origin")
      .out<&Mismatch::seat>("seat")
      .out<&Mismatch::shape>("shape");
  Object<Shape>("Shape")
      .out<&Shape::dice>("dice")
      .out<&Shape::sides>("sides")
      .out<&Shape::decimal>("decimal")
      .out<&Shape::places>("places")
      .out<&Shape::summed>("summed");
  Object<SeatRolls>("SeatRolls")
      .out<[](const SeatRolls& r) { return shape_name(r.shown.shape); }>("name")
      .out<[](const SeatRolls& r) { return r.shown.size(); }>("count")
      .out<[](const SeatRolls& r) { return r.reading.transform(spell_out); }>("terms")
      .out<[](const SeatRolls& r) { return r.shown.shape; }>("shape")
      .out<[](const SeatRolls& r) { return Bytes(r.shown.cells); }>("shown")
      .out<[](const SeatRolls& r) { return bytes_of_marks(r.marks); }>("marks");
  Object<SeatReport>("SeatReport")
      .out<&SeatReport::name>("name")
      .out<&SeatReport::seal>("seal")
      .out<&SeatReport::seed>("seed")
      .out<&SeatReport::rolls>("rolls");
  Object<Report>("Report")
      .out<&Report::verdict>("verdict")
      .out<[](const Report& r) { return r.opening.status; }>("commitment")
      .out<[](const Report& r) { return r.opening.commitment; }>("statedHash")
      .out<[](const Report& r) { return r.opening.seed_hash; }>("seedHash")
      .out<&Report::checked>("checked")
      .out<&Report::mismatched>("mismatched")
      .out<&Report::mismatches>("mismatches")
      .out<&Report::findings>("findings")
      .out<&Report::pin_number>("pinNumber")
      .out<[](const Report& r) { return r.reading.transform(spell_out); }>("terms")
      .out<[](const Report& r) { return r.reading ? r.reading->first_turn : 1; }>("firstTurn")
      .out<[](const Report& r) { return r.shown.shape; }>("shape")
      .out<[](const Report& r) { return Bytes(r.shown.cells); }>("shown")
      .out<[](const Report& r) { return bytes_of_marks(r.marks); }>("marks")
      .out<&Report::seats>("seats")
      .out<&Report::own_seat>("ownSeat")
      .out<&Report::signed_by>("signedBy");
}

}  // namespace

void bind_games() {
  bind_values();
  bind_report();
  define<+[] { return Limits{}; }>("limits");
  define<key_named>("fieldNamed");
  define<+[](const std::vector<Entry>& entries, const std::optional<std::string>& site) {
    return gather(entries, site);
  }>("gather");
  define<verify_game>("verify");
  define<commit_seed>("commit");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page); }>("link");
  define<fragment_of>("fragmentOf");
  define<terms_to_pin>("pinTerms");
  define<merge_records>("mergePins");
  define<statement>("statement");
  define<is_void>("isVoid");
  define<count_games>("countGames");
}

}  // namespace fairdice::binding
