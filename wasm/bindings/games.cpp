#include "check/verify.hpp"
#include "read/link.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<Reveal::Status> = std::array{"absent", "match", "mismatch"};

namespace {

struct Options : VerifyOptions {
  // What `match` is a view of.
  std::optional<std::string> match_file;
  // Whether the rolls come back, for drawing.
  bool drawing = false;
};

Report verify_game(Receipt receipt, Options options) {
  options.match = options.match_file;
  options.normalize = normalize;
  Report report = check_game(std::move(receipt), options);
  if (!options.drawing) {
    report.shown.cells = {};
    report.marks = {};
    report.turns = {};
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

void bind_report() {
  Object<Origin>("Origin").out<&Origin::game, &Origin::move, &Origin::player>();
  Object<Mismatch>("Mismatch")
      .out<[](const Mismatch& m) { return m.index.number; }>("index")
      .out<[](const Mismatch& m) { return m.index.opening; }>("opening")
      .out<&Mismatch::shown, &Mismatch::derived, &Mismatch::origin, &Mismatch::seat, &Mismatch::shape>();
  Object<Shape>("Shape").out<&Shape::dice, &Shape::sides, &Shape::decimal, &Shape::places, &Shape::summed>();
  Object<SeatRolls>("SeatRolls")
      .out<[](const SeatRolls& r) { return shape_name(r.shown.shape); }>("name")
      .out<[](const SeatRolls& r) { return r.shown.size(); }>("count")
      .out<[](const SeatRolls& r) { return r.reading.transform(spell_out); }>("terms")
      .out<[](const SeatRolls& r) { return r.shown.shape; }>("shape")
      .out<[](const SeatRolls& r) { return Bytes(r.shown.cells); }>("shown")
      .out<[](const SeatRolls& r) { return bytes_of_marks(r.marks); }>("marks");
  Object<SeatReport>("SeatReport").out<&SeatReport::name, &SeatReport::seal, &SeatReport::seed, &SeatReport::rolls>();
  Object<TurnReport>("TurnReport")
      .out<[](const TurnReport& t) { return t.shown.seat; }>("seat")
      .out<[](const TurnReport& t) { return t.shown.shape; }>("shape")
      .out<[](const TurnReport& t) { return format_roll(t.shown.roll, t.shown.shape); }>("shown")
      .out<[](const TurnReport& t) { return format_roll(t.working.roll, t.shown.shape); }>("derived")
      .out<[](const TurnReport& t) { return seats_of(t.shown.without); }>("without")
      .out<[](const TurnReport& t) { return t.shown.note; }>("note")
      .out<[](const TurnReport& t) { return t.working.server_seed; }>("serverSeed")
      .out<[](const TurnReport& t) { return t.working.client_seed; }>("clientSeed");
  Object<Report>("RawReport")
      .out<&Report::verdict, &Report::accuses>()
      .out<[](const Report& r) { return r.opening.status; }>("commitment")
      .out<[](const Report& r) { return r.opening.commitment; }>("statedHash")
      .out<[](const Report& r) { return r.opening.seed_hash; }>("seedHash")
      .out<&Report::checked, &Report::mismatched, &Report::mismatches, &Report::findings, &Report::pin_number>()
      .out<[](const Report& r) { return r.reading.transform(spell_out); }>("terms")
      .out<[](const Report& r) { return r.reading ? r.reading->first_turn : 1; }>("firstTurn")
      .out<[](const Report& r) { return r.shown.shape; }>("shape")
      .out<[](const Report& r) { return Bytes(r.shown.cells); }>("shown")
      .out<[](const Report& r) { return bytes_of_marks(r.marks); }>("marks")
      .out<&Report::seats, &Report::own_seat, &Report::signed_by, &Report::is_live, &Report::turns>();
}

}  // namespace

void bind_games() {
  Object<Options>("Options")
      .in<&Options::pin, &Options::pins, &Options::confirmed, &Options::formula, &Options::signature_holds,
          &Options::sent_pin, &Options::arrival, &Options::game, &Options::drawing>()
      .in<&Options::match_file>("match");
  bind_report();
  define<verify_game>("verify");
  define<commit_seed>("commit");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page); }>("link");
  define<+[](Receipt receipt, const std::string& page) { return write_link(std::move(receipt), page, true); }>(
      "typedLink");
  define<+[](const Receipt& receipt) { return fragment_of(receipt); }>("fragmentOf");
  define<+[](const Receipt& receipt) { return fragment_of(receipt, true); }>("typedFragmentOf");
  define<statement>("statement");
  define<fingerprint_of>("fingerprint");
  define<count_games>("countGames");
}

}  // namespace fairdice::binding
