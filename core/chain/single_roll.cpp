#include "../read/roll_list.hpp"
#include "audit.hpp"
#include "chain_proof.hpp"

namespace fairdice {
namespace {

constexpr std::size_t integer = 0;

std::string_view claimed(const RollClaim& claim, std::string_view field) {
  const auto found = std::ranges::find(claim, field, &Entry::key);
  return found == claim.end() ? std::string_view() : found->text;
}

// `bytes` of hex, or an integer.
Word read_input(const RollClaim& claim, const char* field, std::size_t bytes, Findings& findings) {
  const std::string text = squeeze(unwrap(claimed(claim, field).substr(0, 1000)));
  const auto word = bytes == integer ? read_integer_word(text) : read_hex_word(text, bytes);
  const char* hex_kind = bytes == 20 ? "address" : "hash";
  if (!word) findings.add(wrong_value(field, text, bytes == integer ? "number" : hex_kind));
  return word.value_or(Word{});
}

void walk_to_root(Word link, const RollClaim& claim, Findings& findings) {
  const Word root = read_input(claim, "root", 32, findings);
  const std::string_view index_text = unwrap(claimed(claim, "index"));
  const auto index = read_number(index_text, UINT64_MAX);
  if (!index && !index_text.empty()) findings.add(wrong_value("index", index_text, "number"));
  if (findings.gravest() == Severity::error) return;

  const std::uint64_t most = std::min(index.value_or(most_hidden_links), most_hidden_links);
  std::uint64_t steps = 0;
  for (; steps < most && link != root; ++steps) link = keccak256(link);
  if (link == root && steps == 0) {
    findings.add(code::chain_reuse, {{"index", steps}});
  } else if (link == root && steps == index.value_or(steps)) {
    findings.add(code::root_reached, {{"count", steps}});
  } else if (index && *index <= most_hidden_links) {
    findings.add(code::chain_link, {{"index", *index}});
  } else {
    findings.add(code::link_unchecked, {{"limit", most_hidden_links}});
  }
}

// Returns the dice shown, or zeros.
Faces compare_dice(std::string_view text, Faces derived, Findings& findings) {
  const auto shown = read_rolls(text, two_dice);
  if (!shown) findings.add(shown.error());
  const std::size_t count = shown ? shown->size() : 0;
  if (count > 1) findings.add(code::too_many_rolls, {{"field", "rolls"}, {"limit", std::uint64_t{1}}});
  if (shown && count == 0) findings.add(code::no_shown_dice);
  if (count != 1) return {};
  const Faces faces{static_cast<std::uint8_t>(shown->cells[0] + 1), static_cast<std::uint8_t>(shown->cells[1] + 1)};
  if (faces != derived)
    findings.add(code::dice_mismatch, {{"shown", format_faces(faces)}, {"derived", format_faces(derived)}});
  return faces;
}

}  // namespace

RollReport check_roll(const RollClaim& claim, const StatedRules& stated, bool confirmed) {
  Findings findings;
  if (!self_test_passed()) findings.add(code::self_test_failed);
  const auto rules = apply_rules({}, stated);
  if (!rules) findings.add(rules.error());
  const RollInputs inputs{
      read_input(claim, "operatorSeed", 32, findings), read_input(claim, "blockHash", 32, findings),
      read_input(claim, "clientSeed", 32, findings),   read_input(claim, "player", 20, findings),
      read_input(claim, "nonce", integer, findings),
  };
  RollReport report;
  std::optional<ChainProof> proof;
  if (findings.gravest() != Severity::error) {
    const Word seed = roll_seed(inputs, *rules);
    report.encoded = hex_of(encode_roll(inputs, *rules));
    report.seed = hex_of(seed);
    report.faces = faces_of(seed, *rules);
    proof = prove(inputs, compare_dice(claimed(claim, "rolls"), report.faces, findings), *rules);
    const bool degraded = inputs.operator_seed.is_zero();
    if (degraded) findings.add(code::degraded_roll, {{"shown", format_faces(report.faces)}});
    if (!degraded && unwrap(claimed(claim, "root")).empty()) findings.add(code::no_root, {{"field", "root"}});
    if (!degraded && !unwrap(claimed(claim, "root")).empty()) walk_to_root(inputs.operator_seed, claim, findings);
    report_rules(*rules, {}, true, findings);
    findings.add(code::single_roll);
  }
  report.findings = findings.list();
  report.verdict = verdict_of(proof, findings);
  report.accuses = report.verdict == Verdict::mismatch && confirmed;
  return report;
}

}  // namespace fairdice
