import { readText } from "../support/project.mjs";
import { conditionsIn } from "./conditions.mjs";

export const judgeFiles = [
  "kernel/judge.hpp",
  "kernel/judge.cpp",
  "kernel/compare.cpp",
  "kernel/dice.cpp",
  "kernel/terms.cpp",
];

// Faults of the judge that are more than a condition that is stuck: the file, an expression there, and what replaces it.
const replacements = [
  ["kernel/judge.cpp", "terms.start().number > 1", "terms.start().number > 2"],
  ["kernel/judge.cpp", "terms.start().number > 1", "terms.start().number > 0"],
  ["kernel/judge.cpp", "i < derived.size()", "i < derived.size() && at + i + 1 < list.rolls.size()"],
  ["kernel/judge.cpp", "absences > 0", "absences > 1"],
  ["kernel/judge.cpp", "!derived.missing.empty()", "false"],
  ["kernel/judge.hpp", "kind >= Kind::open_choice", "kind >= Kind::cut_short"],
  ["kernel/judge.hpp", "kind <= Kind::wrong_roll", "kind < Kind::wrong_roll"],
  ["kernel/compare.cpp", "kept + 1 >= game_.seats.size()", "kept + 2 >= game_.seats.size()"],
  [
    "kernel/compare.cpp",
    "std::min(accounts_[0].origin, accounts_[number_].origin)",
    "std::max(accounts_[0].origin, accounts_[number_].origin)",
  ],
  ["kernel/dice.cpp", "seed.size() >= 32", "seed.size() >= 31"],
];

// Conditions that change no ruling when they are stuck, by name, with the reason.
export const harmless = {
  "has_no_order: ways != 0 -> true": "It only ends the loop sooner.",
  "Dice::Dice: game.turns.empty() -> false": "It only spares two allocations.",
  "compare_list: i < own.rolls.size() -> true": "The loop's own `break` tests it again.",
  "compare_list: j < other.rolls.size() -> true": "The loop's own `break` tests it again.",
  "compare_list: i < own.rolls.size() -> true (2)": "Where it is false, the other list is at no double to skip.",
};

// At the start of a line, or in a class: the return type, if there is one, and the name.
const functionHead = /^(?:(?: {2})?(?!return|const|if|for)[\w[][\w:<>[\]&* ]* )?([\w:]+)\(.*[{,}]$/gm;

/** Each condition of a file stuck at true and at false, and its replacements. A name has the function and the text. */
export function mutantsOf(file) {
  const source = readText("core", file);
  const stuck = conditionsIn(source).flatMap((span) => ["true", "false"].map((to) => ({ ...span, to })));
  const replaced = replacements
    .filter(([within]) => within === file)
    .map(([, from, to]) => {
      const start = source.indexOf(from);
      if (start < 0) throw new Error(`${file} no longer holds: ${from}`);
      return { start, end: start + from.length, to };
    });
  const functions = [...source.matchAll(functionHead)];
  const names = [];
  return [...stuck, ...replaced].map(({ start, end, to }) => {
    const within = functions.findLast(({ index }) => index < start)[1];
    const name = `${within}: ${source.slice(start, end).replace(/\s+/g, " ")} -> ${to}`;
    const earlier = names.filter((other) => other === name).length;
    names.push(name);
    return { name: earlier > 0 ? `${name} (${earlier + 1})` : name, file, start, end, to };
  });
}

// Outside the judge: what is broken, the file under core/, the text there, what replaces it, and the suite that must notice.
export const mutants = [
  ["any dice are a site's bets", "formulas/scheme.cpp", "terms.shape() == shape", "true", "core"],
  ["a long key binds its seed", "formulas/scheme.cpp", "return length > (", "return length > 9 * (", "core"],
  ["any mismatch accuses", "check/verdict.cpp", "accuses = origin >= Origin::device", "accuses = true", "core"],
  [
    "an unsigned link accuses",
    "check/verdict.cpp",
    "accuses = origin >= Origin::device",
    "accuses = origin >= Origin::link",
    "core",
  ],
  [
    "a mended game passes",
    "check/verdict.cpp",
    "inquiry.slips.empty() ? judgement.proof : std::nullopt, findings",
    "judgement.proof, Findings{}",
    "core",
  ],
  ["an open pin asks nothing", "check/pin_lookup.cpp", "pin.revealed_at == 0", "false", "core"],
  ["chain proof: the dice are unchecked", "chain/chain_proof.hpp", "resolve.shows(roll.derived) && ", "", "core"],
  ["chain proof: any window", "chain/chain_proof.hpp", "&& in_window", "&& (in_window || true)", "core"],
  ["chain proof: any seed", "chain/chain_proof.hpp", "&& rightly_seeded", "&& (rightly_seeded || true)", "core"],
  ["chain proof: nothing resolved", "chain/chain_proof.hpp", "std::ranges::any_of(rolls, resolved) && ", "", "core"],
  ["bytes up to 252 give a die", "kernel/derive.hpp", "byte < 256 -", "byte <= 256 -", "core"],
  ["a wrong SHA-256 constant", "kernel/sha256.hpp", "0xc67178f2", "0xc67178f3", "core"],
  ["one SIMD lane read from another", "formulas/hasher_lanes.cpp", "H[i][lane]", "H[i][lane == 3 ? 2 : lane]", "core"],
  [
    "the index loses a carry in the lanes",
    "formulas/hasher_lanes.cpp",
    "if (++digit <= '9') return;",
    "if (++digit <= ':') return;",
    "core",
  ],
  ["a chance fit counts", "slips/chance.cpp", "> lucky", "> 100 * lucky", "core"],
  ["a damaged link is believed", "read/keys.cpp", "lower_case(entry.text) != check", "check.empty()", "core"],
  [
    "a dealer rolls after the reveal",
    "play/dealer.cpp",
    "stage_ = Stage::revealed;",
    "stage_ = std::max(stage_, Stage::bound);",
    "core",
  ],
  ["an ask is answered with no call", "play/game_record.hpp", "reply(is_called_for() && ", "reply(", "hostile-server"],
  [
    "dice are replaced before they end",
    "play/game_record.cpp",
    "may_replace = current().has_ended &&",
    "may_replace =",
    "hostile-server",
  ],
  [
    "findings go away with their dice",
    "play/record_report.cpp",
    "whole ? joint_report(",
    "false ? joint_report(",
    "hostile-server",
  ],
  ["a repeated nonce is excused", "history/sequence.hpp", "bet.others == last_->others", "true", "core"],
  ["nonces may go back in time", "history/order.cpp", "moment.is_before(latest.first)", "false", "core"],
  ["skipped nonces are excused", "history/order.cpp", "if (missing > 0)", "if (false)", "core"],
  [
    "a pin's seed elsewhere is ignored",
    "check/pin_lookup.cpp",
    "own != nullptr && own->pinned_at",
    "own == nullptr || own->pinned_at",
    "core",
  ],
  [
    "one game passes for the match",
    "check/match_account.cpp",
    "return {1, games_};",
    "return {1, 1};",
    "hostile-accounts",
  ],
  [
    "a seed at or after the target block",
    "chain/roll_audit.cpp",
    "used->at.block <= target_",
    "used->at.block < target_",
    "core",
  ],
  [
    "the earliest seed may be in the target block",
    "chain/ledger.hpp",
    "upper_bound(reveals, block",
    "lower_bound(reveals, block",
    "audit",
  ],
  [
    "degraded one block early",
    "chain/roll_audit.cpp",
    "resolve_.at.block <= timeout_",
    "resolve_.at.block < timeout_",
    "audit",
  ],
  ["a hash window of 257", "chain/roll_audit.hpp", "hash_window = 256", "hash_window = 257", "audit"],
  [
    "an absence accuses in a partial range",
    "chain/ledger.hpp",
    "if (whole_) return finding;",
    "if (true) return finding;",
    "audit",
  ],
  ["a file excuses its own periods", "chain/rules.cpp", "rules.*field.value < defaults.*field.value", "false", "core"],
  ["a file excuses its own offset", "chain/rules.cpp", "field.kind != RuleField::Kind::period", "false", "audit"],
  [
    "two signed stories prove nothing",
    "check/pin_accounts.cpp",
    "is_proof ? Origin::signature : kept",
    "kept",
    "signatures",
  ],
  [
    "a signature may be dropped",
    "check/pin_accounts.cpp",
    "if (!has_same_key) closing_.add(",
    "if (!has_same_key && is_signed) closing_.add(",
    "signatures",
  ],
];
