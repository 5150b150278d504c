#include "derivation.hpp"

#include "../text/bytes.hpp"
#include "hasher.hpp"
#include "search.hpp"

namespace fairdice {
namespace {

bool is_secret(const Part& part) { return part.field == Field::server_seed || part.field == Field::salt; }

// The receipt's `commitOver` says how a commitment's steps take the seed.
Form committed_form(const Part& part, const Derivation& d) {
  return part.field == Field::server_seed ? d.commit_over : part.form;
}

// With nothing between a seed and a salt, or a separator that either may hold, the boundary can be moved.
bool has_loose_boundary(const Template& parts, const Derivation& d) {
  const auto seed = std::ranges::find(parts, Field::server_seed, &Part::field);
  const auto salt = std::ranges::find(parts, Field::salt, &Part::field);
  if (seed == parts.end() || salt == parts.end()) return false;
  const Part& between = *(std::min(seed, salt) + 1);
  const bool as_text = d.commit_over == Form::text && salt->form == Form::text;
  return between.field != Field::literal || !as_text ||
         (d.server_seed + d.salt).find_first_of(between.text) != std::string::npos;
}

// HMAC pads its key with zeros, so any number of them at the end give one commitment.
bool has_loose_end(const Template& key, const Derivation& d) {
  if (key.empty() || !is_secret(key.back())) return false;
  const std::string& text = d.text_of(key.back().field);
  return committed_form(key.back(), d) == Form::bytes ? text.ends_with("00") : text.ends_with('\0');
}

// HMAC hashes a key that is longer than a block, so such a key and its hash give one commitment.
bool has_long_key(const HashStep& step, const Derivation& d) {
  if (!step.key || std::ranges::none_of(*step.key, is_secret)) return false;
  std::size_t length = 0;
  for (const Part& part : *step.key) {
    const bool as_bytes = committed_form(part, d) == Form::bytes;
    const std::size_t written = is_secret(part) ? d.text_of(part.field).size() : part.text.size();
    length += (part.field == Field::previous ? Sha512::block_size : written) / (as_bytes ? 2 : 1);
  }
  return length > (step.hash == Hash::sha256 ? Sha256::block_size : Sha512::block_size);
}

}  // namespace

const std::string& Derivation::text_of(Field field) const {
  if (field == Field::server_seed || field == Field::salt) return field == Field::salt ? salt : server_seed;
  return field == Field::client_seed ? client_seed : client_seed2;
}

bool Derivation::counts_bets() const {
  // A result with so few outcomes could be a game's dice under another name.
  constexpr std::uint64_t outcomes_of_two_dice = 36;
  return formula->counts_bets() && in_faces(shape) == formula->shape() &&
         (!shape.decimal || formula->mapper.range > outcomes_of_two_dice);
}

std::optional<std::string> commitment_of(std::string_view server_seed, const Derivation& derivation) {
  const Formula& formula = *derivation.formula;
  const bool of_bytes = derivation.commit_over == Form::bytes;
  if (of_bytes && (!is_hex(server_seed) || server_seed != lower_case(server_seed))) return std::nullopt;
  bytes_hashed += server_seed.size() + Sha256::block_size;
  if (formula.commits_plainly()) return sha256_hex(of_bytes ? decode_hex(server_seed).value_or("") : server_seed);

  std::vector<HashStep> steps = formula.commitment;
  const auto restate = [&derivation](Template& parts) {
    for (Part& part : parts) part.form = committed_form(part, derivation);
  };
  for (HashStep& step : steps) {
    restate(step.message);
    if (step.key) restate(*step.key);
  }
  Derivation values = derivation;
  values.server_seed = server_seed;
  return to_hex(Hasher(steps, values).digest({}, 0).bytes());
}

bool seed_is_bound(const Derivation& derivation) {
  return std::ranges::none_of(derivation.formula->commitment, [&](const HashStep& step) {
    return (step.key && has_loose_end(*step.key, derivation)) || has_long_key(step, derivation);
  });
}

bool salt_is_bound(const Derivation& derivation) {
  const Formula& formula = *derivation.formula;
  if (!formula.commits_to(Field::salt)) return !formula.uses(Field::salt);
  const auto decodes_salt = [](const Part& part) { return part.field == Field::salt && part.form != Form::text; };
  for (const HashStep& step : formula.commitment) {
    for (const Template& parts : {step.key.value_or(Template{}), step.message}) {
      if (has_loose_boundary(parts, derivation)) return false;
      // Hex has many spellings for the same bytes.
      if (formula.uses(Field::salt) && std::ranges::any_of(parts, decodes_salt)) return false;
    }
  }
  return true;
}

std::optional<Part> unusable_field(const Derivation& derivation) {
  const auto unusable = [&derivation](const Part& part) {
    if (part.form == Form::text || part.field > Field::salt) return false;
    const std::string& text = derivation.text_of(part.field);
    return !text.empty() && !(part.form == Form::bytes ? is_hex(without_0x(text))
                                                       : std::ranges::all_of(bytes_of(without_minus(text)), is_digit));
  };
  for (const HashStep& step : derivation.formula->digest) {
    for (const Template* parts : {step.key ? &*step.key : &step.message, &step.message}) {
      if (const auto part = std::ranges::find_if(*parts, unusable); part != parts->end()) return *part;
    }
  }
  return std::nullopt;
}

}  // namespace fairdice
