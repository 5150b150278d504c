#include "formulas/description.hpp"
#include "formulas/self_test.hpp"
#include "hash/sha512.hpp"
#include "read/roll_list.hpp"
#include "read/settings.hpp"
#include "report/codes.hpp"
#include "text/unicode.hpp"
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

Expected<Roller> roller_for(const Receipt& terms, std::uint64_t first_turn, std::uint64_t count) {
  if (!self_test_passed()) return refuse(code::self_test_failed);
  auto derivation = read_derivation(terms);
  if (!derivation) return std::unexpected(derivation.error());
  derivation->first_turn = first_turn;
  return check_extent(derivation->first, count, derivation->shape).transform([&] {
    return Roller(*derivation, static_cast<std::size_t>(count));
  });
}

Expected<std::string> derive(const Receipt& terms, std::uint64_t first_turn, std::uint64_t position,
                             std::uint64_t count) {
  return roller_for(terms, first_turn, count).transform([=](const Roller& roller) {
    return spaced_rolls(roller.rolls(position, static_cast<std::size_t>(count)));
  });
}

Expected<Working> working(const Receipt& terms, std::uint64_t first_turn, std::uint64_t position) {
  return roller_for(terms, first_turn, 1).transform([=](const Roller& roller) {
    const Derivation& d = roller.derivation();
    const Index index = roller.index_at(position);
    std::vector<std::uint8_t> roll(d.shape.dice);
    std::vector<Attempt> attempts;
    const bool gives = roller.roll(index, roll, &attempts);
    return Working{format_index(*terms_of(d).scheme, index), gives ? format_roll(roll, d.shape) : "", attempts,
                   describe(*d.formula), d.shape.sides};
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
    return read_settings(terms).transform([](const Derivation& d) { return *d.formula; });
  }>("formulaOf");
  define<+[](Bytes message) { return to_hex(sha512(message)); }>("sha512");
  define<+[] { return self_test(); }>("selfTest");
  define<escape_hidden>("escapeHidden");
}

}  // namespace fairdice::binding
