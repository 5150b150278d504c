#include "check/verify.hpp"
#include "read/link.hpp"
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
  Arrival arrival;
};

Report verify_game(Receipt receipt, const Options& given) {
  Report report =
      check_game(std::move(receipt), {given.pin, given.confirmed, given.match, given.game, true, normalize, given.pins,
                                      given.formula, given.signature_holds, given.sent_pin, given.arrival});
  if (!given.drawing) {
    report.shown.cells = {};
    report.marks = {};
  }
  return report;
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

void bind_options() {
  Object<Options>("Options")
      .in<&Options::pin>("pin")
      .in<&Options::pins>("pins")
      .in<&Options::confirmed>("confirmed")
      .in<&Options::match>("match")
      .in<&Options::formula>("formula")
      .in<&Options::signature_holds>("signatureHolds")
      .in<&Options::sent_pin>("sentPin")
      .in<&Options::arrival>("arrival")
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
      .out<&Report::accuses>("accuses")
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
  bind_options();
  bind_report();
  define<verify_game>("verify");
  define<commit_seed>("commit");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page); }>("link");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page, true); }>(
      "typedLink");
  define<+[](const Receipt& receipt) { return fragment_of(receipt); }>("fragmentOf");
  define<+[](const Receipt& receipt) { return fragment_of(receipt, true); }>("typedFragmentOf");
  define<statement>("statement");
  define<+[](const std::string& key) { return fingerprint_of(key); }>("fingerprint");
  define<count_games>("countGames");
}

}  // namespace fairdice::binding
