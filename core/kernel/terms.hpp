#pragma once

// A game's terms: the seeds and settings that fix its dice, and the formula that makes dice of them.

#include <memory>

#include "rolls.hpp"

namespace fairdice {

// A roll's index, or nonce. Some formulas count backgammon's opening rolls apart, as `open:k`, from the later
// ones, `turn:k`.
struct Index {
  std::uint64_t number = 0;
  bool opening = false;

  bool operator==(const Index&) const = default;
};

// How a seed is hashed: as it is written, hex-decoded, or as the four bytes of its number.
enum class Form : std::uint8_t { text, bytes, u32 };

struct Formula;
struct Terms;

// A formula, as the judge sees it. This class is our own formula. formulas/scheme.cpp overrides it for the others.
class Scheme {
 public:
  virtual ~Scheme() = default;

  // None if this seed can have no commitment.
  [[nodiscard]] virtual std::optional<std::string> commitment(const Terms& terms, const std::string& seed) const;
  // `count` rolls, from this far after the start of the terms.
  [[nodiscard]] virtual Rolls rolls(const Terms& terms, Shape kind, std::uint64_t position, std::size_t count) const;
  [[nodiscard]] virtual Index index_at(const Terms& terms, std::uint64_t position) const;
  // Whether a player would tell this seed from every other.
  [[nodiscard]] virtual bool is_recognisable(std::string_view seed) const;
  // False where another seed, or another salt, could have the same commitment and give other dice.
  [[nodiscard]] virtual bool binds_seed(const Terms&) const { return true; }
  [[nodiscard]] virtual bool binds_salt(const Terms&) const { return true; }
  // The rolls are a site's bets. The player sees the nonce of each, so nobody chooses it.
  [[nodiscard]] virtual bool counts_bets(const Terms&) const { return false; }

  std::string name = "fairdice";
  // Of a formula that is not built in: its description, in its one spelling.
  std::string description;
  std::shared_ptr<const Formula> formula;

  // What holds where a receipt does not say.
  Index first_index;
  Form commit_over = Form::text;
  std::size_t dice = 2;
  Shape shape;

  bool has_fixed_shape = false;
  bool takes_index = true;
  bool takes_client_seed = true;
  bool takes_client_seed2 = false;
  // False where no receipt from the site has shown how it makes its commitment.
  bool has_known_commitment = true;
};

std::shared_ptr<const Scheme> own_scheme();
// Our own formula, used once for each turn.
std::shared_ptr<const Scheme> live_scheme();

// Whether it has only ASCII letters, digits and signs, and no quotes. No other such text looks like it.
bool is_plain(std::string_view text);

// What a source does not state is absent.
struct Terms {
  std::optional<std::string> commitment = std::nullopt;
  std::optional<std::string> server_seed = std::nullopt;
  std::optional<std::string> client_seed = std::nullopt;
  std::optional<std::string> client_seed2 = std::nullopt;
  std::optional<std::string> salt = std::nullopt;

  // The five settings, which have defaults. The first is the name or the description of `scheme`.
  std::optional<std::string> formula = std::nullopt;
  std::optional<Index> first_index = std::nullopt;
  std::optional<Form> commit_over = std::nullopt;
  std::optional<std::size_t> dice = std::nullopt;
  std::optional<unsigned> sides = std::nullopt;

  std::shared_ptr<const Scheme> scheme = own_scheme();
  // Where opening rolls are counted apart: the turn that follows them.
  std::uint64_t first_turn = 1;

  // As stated, or else by default.
  [[nodiscard]] Index start() const { return first_index.value_or(scheme->first_index); }
  [[nodiscard]] Form form() const { return commit_over.value_or(scheme->commit_over); }
  [[nodiscard]] Shape shape() const;

  [[nodiscard]] bool is_live() const { return formula == "live"; }
  [[nodiscard]] bool counts_bets() const { return scheme->counts_bets(*this); }
  // False from a `turn:k` index, where the opening ties are already past.
  [[nodiscard]] bool includes_opening() const { return !scheme->first_index.opening || start().opening; }

  void name_scheme(std::shared_ptr<const Scheme> named);
  // Every setting at its default, and nothing else.
  [[nodiscard]] Terms defaults() const;
  [[nodiscard]] Terms with_defaults() const;
  [[nodiscard]] Terms without_defaults() const;
};

// Calls `visit` with the key and the member of each setting.
void each_setting(const auto& visit) {
  visit("scheme", &Terms::formula);
  visit("firstIndex", &Terms::first_index);
  visit("commitOver", &Terms::commit_over);
  visit("dice", &Terms::dice);
  visit("sides", &Terms::sides);
}

}  // namespace fairdice
