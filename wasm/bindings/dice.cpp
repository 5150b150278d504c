#include "formulas/description.hpp"
#include "formulas/self_test.hpp"
#include "read/roll_list.hpp"
#include "read/settings.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<Step::Use> = std::array{"start", "dropped", "kept", "fallback"};
template <>
inline constexpr auto names_of<Hash> = std::array{"sha256", "sha512"};
template <>
inline constexpr auto names_of<Basis> = std::array{"brought",      "own-vectors",     "live-bets",   "one-live-bet",
                                                   "site-vectors", "site-calculator", "third-party", "made-up-seeds"};

namespace {

struct Working {
  std::string index;
  std::string roll;
  std::vector<Attempt> digests;
  std::string description;
  unsigned sides = 0;
};

Expected<Terms> terms_to_roll(const Receipt& receipt, std::uint64_t first_turn, std::uint64_t count) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  return read_usable_terms(receipt).and_then([=](Terms terms) {
    terms.first_turn = first_turn;
    return check_extent(terms.start(), count, terms.shape()).transform([&terms] { return terms; });
  });
}

Expected<std::string> derive(const Receipt& receipt, std::uint64_t first_turn, std::uint64_t position,
                             std::uint64_t count) {
  return terms_to_roll(receipt, first_turn, count).transform([&](const Terms& terms) {
    return spaced_rolls(
        terms.scheme->rolls(terms, listed_shape(receipt, terms), position, static_cast<std::size_t>(count)));
  });
}

Expected<Working> working(const Receipt& receipt, std::uint64_t first_turn, std::uint64_t position) {
  return terms_to_roll(receipt, first_turn, 1).transform([&](const Terms& terms) {
    const Shape shape = listed_shape(receipt, terms);
    const Roller roller(terms, shape);
    const Index index = roller.index_at(position);
    std::vector<std::uint8_t> roll(shape.dice);
    std::vector<Attempt> attempts;
    const bool gives = roller.roll(index, roll, &attempts);
    return Working{format_index(*terms.scheme, index), gives ? format_roll(roll, shape) : "", attempts,
                   describe(formula_of(terms)), shape.sides};
  });
}

}  // namespace

void bind_dice() {
  Object<Step>("Step")
      .out<&Step::at, &Step::length>()
      .out<[](const Step& s) { return decimal(s.value); }>("value")
      .out<&Step::use>()
      .out<[](const Step& s) { return decimal(s.result); }>("result");
  Object<Hashed>("Hashed").out<&Hashed::hash, &Hashed::key, &Hashed::message, &Hashed::digest>();
  Object<Attempt>("Attempt").out<&Attempt::hashes, &Attempt::steps>();
  Object<Working>("Working")
      .out<&Working::index, &Working::roll, &Working::digests, &Working::description, &Working::sides>();
  Object<Formula>("Formula")
      .out<&Formula::name>("scheme")
      .out<describe>("description")
      .out<[](const Formula& f) { return f.uses(Field::client_seed); }>("takesClientSeed")
      .out<[](const Formula& f) {
        const std::uint64_t bias = bias_of(f, f.shape()).value_or(0);
        return bias > bias_worth_saying ? bias : 0;
      }>("biasPerBillion")
      .out<&Formula::site, &Formula::commitment_confirmed, &Formula::basis>();
  Object<KnownAnswer>("KnownAnswer")
      .out<&KnownAnswer::algorithm, &KnownAnswer::input, &KnownAnswer::expected, &KnownAnswer::computed,
           &KnownAnswer::passed>();
  define<derive>("derive");
  define<working>("working");
  define<+[] { return std::vector(formulas().begin(), formulas().end()); }>("formulas");
  define<+[](const Receipt& terms) {
    return read_settings(terms).transform([](const Terms& stated) { return formula_of(stated); });
  }>("formulaOf");
  define<+[](Bytes message) { return to_hex(sha512(message)); }>("sha512");
  define<self_test>("selfTest");
  define<escape_hidden>("escapeHidden");
}

}  // namespace fairdice::binding
