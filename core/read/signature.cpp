#include "signature.hpp"

#include "../report/codes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {

Expected<std::optional<Statement>> read_signed(const Receipt& receipt, const SignatureCheck& holds) {
  const std::string signature = lower_case(without_0x(squeeze(unwrap(receipt.operator_signature))));
  if (signature.empty()) return std::nullopt;
  if (signature.size() != 128 || !is_hex(signature)) {
    return refuse(code::bad_key,
                  {{"field", "operatorSignature"}, {"text", excerpt(signature)}, {"length", std::uint64_t{128}}});
  }
  const auto text = statement(receipt);
  if (!text) return std::unexpected(text.error());
  if (!holds) return refuse(code::signature_unchecked);
  auto read = Statement::read(receipt);
  if (read && holds(read->key(), *text, signature)) return std::move(*read);
  return refuse(code::signature_fails);
}

const Receipt& record_in(const Pin& pin) {
  return pin.signed_terms.operator_signature.empty() ? pin.terms : pin.signed_terms;
}

void compare_records(const Receipt& receipt, const std::optional<Statement>& stated, const Receipt& record,
                     const std::optional<Statement>& recorded, bool confirmed, Findings& findings) {
  if (stated && recorded && stated->is_of_same_game(*recorded)) {
    if (const auto conflict = stated->contradiction(*recorded)) findings.add(*conflict);
    return;
  }
  if (recorded && !stated) findings.add(code::signature_dropped);
  if (recorded && stated && stated->key() != recorded->key()) findings.add(code::other_key, {{"key", recorded->key()}});
  if (recorded && stated && stated->key() == recorded->key())
    findings.add(code::other_game_id, {{"pinned", excerpt(recorded->game_id())}});

  // Rolls that the player noted may be a slip of their own.
  if (confirmed || (record.rolls.empty() && record.totals.empty() && record.seats.empty())) return;
  const auto given = Statement::read(receipt);
  const auto noted = Statement::read(record);
  if (!given || !noted || given->commitment() != noted->commitment()) return;
  if (auto conflict = given->contradiction_in_rolls(noted->unfinished())) {
    conflict->code = code::pinned_rolls_differ;
    findings.add(*conflict);
  }
}

}  // namespace fairdice
