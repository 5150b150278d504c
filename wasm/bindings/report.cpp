// The report of one game, for a receipt and for a witness.

#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<Commitment> = std::array{"absent", "match", "mismatch"};
template <>
inline constexpr auto names_of<Strength> = std::array{"typed", "link", "pinned", "watched"};

void bind_report() {
  Object<RollPlace>("RollPlace").out<&RollPlace::game, &RollPlace::move, &RollPlace::player>();
  Object<Mismatch>("Mismatch")
      .out<&Mismatch::index, &Mismatch::shown, &Mismatch::derived, &Mismatch::place, &Mismatch::seat,
           &Mismatch::shape>();
  Object<Shape>("Shape").out<&Shape::dice, &Shape::sides, &Shape::decimal, &Shape::places, &Shape::summed>();
  Object<Compared>("Compared")
      .out<[](const Compared& c) { return shape_name(c.shown.shape); }>("name")
      .out<[](const Compared& c) { return c.shown.size(); }>("count")
      .out<&Compared::terms>()
      .out<[](const Compared& c) { return c.shown.shape; }>("shape")
      .out<[](const Compared& c) { return Bytes(c.shown.cells); }>("shown")
      .out<[](const Compared& c) {
        return Bytes(reinterpret_cast<const std::uint8_t*>(c.marks.data()), c.marks.size());
      }>("marks");
  Object<SeatReport>("SeatReport").out<&SeatReport::name, &SeatReport::seal, &SeatReport::seed, &SeatReport::rolls>();
  Object<TurnReport>("TurnReport")
      .out<[](const TurnReport& t) { return t.turn.seat; }>("seat")
      .out<[](const TurnReport& t) { return t.turn.shape; }>("shape")
      .out<[](const TurnReport& t) { return seats_of(t.turn.without); }>("without")
      .out<[](const TurnReport& t) { return t.turn.note; }>("note")
      .out<&TurnReport::number, &TurnReport::shown, &TurnReport::derived, &TurnReport::server_seed,
           &TurnReport::client_seed>();
  Object<Report>("RawReport")
      .out<&Report::verdict, &Report::accuses, &Report::is_firm, &Report::strength, &Report::beyond_link,
           &Report::findings, &Report::signed_by, &Report::signer, &Report::pin_number, &Report::commitment,
           &Report::stated_hash, &Report::seed_hash, &Report::checked, &Report::mismatched, &Report::mismatches,
           &Report::rolls, &Report::first_turn, &Report::seats, &Report::own_seat, &Report::is_live, &Report::turns>();
}

}  // namespace fairdice::binding
