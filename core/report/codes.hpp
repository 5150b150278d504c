#pragma once

// Every finding, with the weight that it has on the verdict. Programs rely on these names.

#include <cstdint>
#include <string_view>

namespace fairdice {

// In rising order: the gravest finding sets the verdict.
enum class Severity : std::uint8_t { note, warning, gap, violation, error };

struct Code {
  std::string_view name;
  Severity severity = Severity::note;
  // The player's word settles it.
  bool confirmable = false;

  bool operator==(const Code& other) const { return name == other.name; }
};

namespace code {

using enum Severity;
inline constexpr bool confirmable = true;

// Any check
inline constexpr Code self_test_failed{"self-test-failed", error};
inline constexpr Code too_long{"too-long", error};
inline constexpr Code bad_number{"bad-number", error};
inline constexpr Code bad_choice{"bad-choice", error};
inline constexpr Code bad_json{"bad-json", error};
inline constexpr Code repeated_key{"repeated-key", error};
inline constexpr Code too_many_values{"too-many-values", error};
inline constexpr Code too_deep{"too-deep", error};
inline constexpr Code wrong_type{"wrong-type", error};
inline constexpr Code wrong_format{"wrong-format", error};
inline constexpr Code unknown_version{"unknown-version", error};
inline constexpr Code more_findings{"more-findings", note};

// Reading a receipt
inline constexpr Code empty_receipt{"empty-receipt", error};
inline constexpr Code missing_field{"missing-field", error};
inline constexpr Code setting_not_for_scheme{"setting-not-for-scheme", error};
inline constexpr Code commitment_not_hex{"commitment-not-hex", error};
inline constexpr Code commitment_length{"commitment-length", error};
inline constexpr Code commitment_as_seed{"commitment-as-seed", error};
inline constexpr Code seed_not_hex{"seed-not-hex", error};
inline constexpr Code seed_as_number{"seed-as-number", error};
inline constexpr Code roll_character{"roll-character", error};
inline constexpr Code roll_face{"roll-face", error};
inline constexpr Code roll_total{"roll-total", error};
inline constexpr Code roll_incomplete{"roll-incomplete", error};
inline constexpr Code roll_not_result{"roll-not-result", error};
inline constexpr Code roll_numbering{"roll-numbering", error};
inline constexpr Code too_many_rolls{"too-many-rolls", error};
inline constexpr Code needs_formula{"needs-formula", error};
inline constexpr Code link_damaged{"link-damaged", error};
inline constexpr Code conflicting_keys{"conflicting-keys", error};
inline constexpr Code not_a_receipt{"not-a-receipt", error};
inline constexpr Code dispute_damaged{"dispute-damaged", error};
inline constexpr Code unused_value{"unused-value", gap, confirmable};
inline constexpr Code not_dice{"not-dice", error};
inline constexpr Code two_kinds{"two-kinds", error};
inline constexpr Code commitment_other_hash{"commitment-other-hash", error};
inline constexpr Code not_utf8{"not-utf8", error};
inline constexpr Code seed_not_number{"seed-not-number", error};
inline constexpr Code bad_formula{"bad-formula", error};

// Checking a receipt
inline constexpr Code commitment_differs{"commitment-differs", violation};
inline constexpr Code roll_differs{"roll-differs", violation};
inline constexpr Code roll_order{"roll-order", violation};
inline constexpr Code roll_skipped{"roll-skipped", violation};
inline constexpr Code roll_repeated{"roll-repeated", violation};
inline constexpr Code roll_extra{"roll-extra", violation};
inline constexpr Code rolls_exchanged{"rolls-exchanged", violation};
inline constexpr Code rolls_unrelated{"rolls-unrelated", violation};
inline constexpr Code pin_differs{"pin-differs", violation};
inline constexpr Code pinned_formula_differs{"pinned-formula-differs", violation};
inline constexpr Code no_rolls{"no-rolls", gap};
inline constexpr Code no_commitment{"no-commitment", gap};
inline constexpr Code no_server_seed{"no-server-seed", gap};
inline constexpr Code no_client_seed{"no-client-seed", gap};
inline constexpr Code empty_client_seed{"empty-client-seed", gap, confirmable};
inline constexpr Code unused_client_seed{"unused-client-seed", gap, confirmable};
inline constexpr Code hidden_characters{"hidden-characters", gap, confirmable};
inline constexpr Code late_start{"late-start", gap, confirmable};
inline constexpr Code doubles_left_out{"doubles-left-out", gap, confirmable};
inline constexpr Code pin_for_other_game{"pin-for-other-game", gap};
inline constexpr Code look_alike_letters{"look-alike-letters", gap, confirmable};
inline constexpr Code other_players_seed{"other-players-seed", gap, confirmable};
inline constexpr Code seed_not_offered{"seed-not-offered", gap, confirmable};
inline constexpr Code seed_pinned_elsewhere{"seed-pinned-elsewhere", gap};
inline constexpr Code no_nonce{"no-nonce", gap};
inline constexpr Code numbers_disagree{"numbers-disagree", gap};
inline constexpr Code operators_formula{"operators-formula", gap, confirmable};
inline constexpr Code loose_commitment{"loose-commitment", gap, confirmable};
inline constexpr Code no_result{"no-result", gap};
inline constexpr Code biased_formula{"biased-formula", note};
inline constexpr Code pin_void{"pin-void", warning};
inline constexpr Code pin_still_open{"pin-still-open", gap, confirmable};
inline constexpr Code link_was_damaged{"link-was-damaged", warning};
inline constexpr Code unconfirmed_copy{"unconfirmed-copy", note, confirmable};
inline constexpr Code seed_cleaned{"seed-cleaned", note};
inline constexpr Code seed_cut_short{"seed-cut-short", note};
inline constexpr Code order_unchecked{"order-unchecked", note};
inline constexpr Code totals_only{"totals-only", note};
inline constexpr Code setting{"setting", note};
inline constexpr Code pinned{"pinned", note};
inline constexpr Code confirmed{"confirmed", note};
inline constexpr Code operator_only{"operator-only", note};
inline constexpr Code commitment_rule_unconfirmed{"commitment-rule-unconfirmed", note};

// Slips: readings other than the stated one, each with a fix
inline constexpr Code fields_exchanged{"fields-exchanged", gap};
inline constexpr Code commit_over{"commit-over", gap};
inline constexpr Code counting_from{"counting-from", gap};
inline constexpr Code ties_left_out{"ties-left-out", gap};
inline constexpr Code client_seed_form{"client-seed-form", gap};
inline constexpr Code other_formula{"other-formula", gap};
inline constexpr Code formula_found{"formula-found", gap};
inline constexpr Code seed_typo{"seed-typo", gap};
inline constexpr Code commitment_typo{"commitment-typo", gap};
inline constexpr Code label_copied{"label-copied", gap};
inline constexpr Code one_players_rolls{"one-players-rolls", gap};
inline constexpr Code last_rolls{"last-rolls", gap};
inline constexpr Code numbered_excerpt{"numbered-excerpt", gap};
inline constexpr Code mixed_order{"mixed-order", gap};
inline constexpr Code later_ties_left_out{"later-ties-left-out", gap};
inline constexpr Code fit_may_be_chance{"fit-may-be-chance", note};
inline constexpr Code closest_reading{"closest-reading", note};

// Match files and statistics
inline constexpr Code match_unknown{"match-unknown", error};
inline constexpr Code match_binary{"match-binary", error};
inline constexpr Code match_damaged{"match-damaged", error};
inline constexpr Code match_too_many_games{"match-too-many-games", error};
inline constexpr Code match_no_such_game{"match-no-such-game", error};
inline constexpr Code needs_two_dice{"needs-two-dice", error};
inline constexpr Code log_is_tally{"log-is-tally", error};
inline constexpr Code lines_unclear{"lines-unclear", error};
inline constexpr Code dice_unclear{"dice-unclear", error};
inline constexpr Code log_line{"log-line", error};
inline constexpr Code too_many_players{"too-many-players", error};
inline constexpr Code nothing_to_count{"nothing-to-count", error};
inline constexpr Code no_such_player{"no-such-player", error};
inline constexpr Code rolls_disagree{"rolls-disagree", violation};
inline constexpr Code moves_differ{"moves-differ", gap, confirmable};
inline constexpr Code one_game{"one-game", gap};
inline constexpr Code lengths_differ{"lengths-differ", gap};
inline constexpr Code match_unread{"match-unread", gap};
inline constexpr Code turns_out_of_order{"turns-out-of-order", gap};
inline constexpr Code commitments_differ{"commitments-differ", error};
inline constexpr Code game_unfinished{"game-unfinished", gap, confirmable};
inline constexpr Code ties_skipped{"ties-skipped", note};
inline constexpr Code game_only{"game-only", note};
inline constexpr Code opening_dice{"opening-dice", note};
inline constexpr Code file_left_out{"file-left-out", warning};
inline constexpr Code game_damaged{"game-damaged", warning};
inline constexpr Code game_not_replayed{"game-not-replayed", warning};
inline constexpr Code game_variant{"game-variant", note};
inline constexpr Code games_repeated{"games-repeated", note};
inline constexpr Code games_of_others{"games-of-others", note};

// Tables
inline constexpr Code seats_unreadable{"seats-unreadable", error};
inline constexpr Code seat_count{"seat-count", error};
inline constexpr Code seat_field{"seat-field", error};
inline constexpr Code repeated_in_seat{"repeated-in-seat", error};
inline constexpr Code seat_twice{"seat-twice", error};
inline constexpr Code not_for_table{"not-for-table", error};
inline constexpr Code seal_differs{"seal-differs", violation};
inline constexpr Code pinned_seal_differs{"pinned-seal-differs", violation};
inline constexpr Code pinned_seats_differ{"pinned-seats-differ", violation};
inline constexpr Code pinned_seed_unused{"pinned-seed-unused", violation};
inline constexpr Code pinned_table{"pinned-table", violation};
inline constexpr Code seat_moved{"seat-moved", violation};
inline constexpr Code commitment_swapped{"commitment-swapped", violation};
inline constexpr Code no_seal{"no-seal", gap};
inline constexpr Code no_seat_seed{"no-seat-seed", gap};
inline constexpr Code seat_typo{"seat-typo", gap};
inline constexpr Code one_seat_only{"one-seat-only", gap};
inline constexpr Code player_not_seated{"player-not-seated", gap};
inline constexpr Code seals_unpinned{"seals-unpinned", gap, confirmable};
inline constexpr Code seat_renamed{"seat-renamed", gap, confirmable};
inline constexpr Code own_seal_missing{"own-seal-missing", gap, confirmable};

// Live games and the witness
inline constexpr Code not_for_live{"not-for-live", error};
inline constexpr Code turn_field{"turn-field", error};
inline constexpr Code witness_state{"witness-state", error};
inline constexpr Code link_differs{"link-differs", violation};
inline constexpr Code pinned_game_differs{"pinned-game-differs", violation};
inline constexpr Code story_changed{"story-changed", violation};
inline constexpr Code no_link{"no-link", gap};
inline constexpr Code no_turns{"no-turns", gap};
inline constexpr Code house_alone{"house-alone", gap};
inline constexpr Code receipt_behind{"receipt-behind", gap};
inline constexpr Code device_left_out{"device-left-out", gap};
inline constexpr Code seats_left_out{"seats-left-out", gap, confirmable};
inline constexpr Code turns_missed{"turns-missed", gap, confirmable};
inline constexpr Code turns_degraded{"turns-degraded", gap};

inline constexpr Code record_starts_late{"record-starts-late", gap};
inline constexpr Code game_dropped{"game-dropped", gap};
inline constexpr Code ask_left_open{"ask-left-open", gap, confirmable};
inline constexpr Code game_so_far{"game-so-far", note};
inline constexpr Code last_roll_unshown{"last-roll-unshown", note};
inline constexpr Code asked_out_of_turn{"asked-out-of-turn", note};
inline constexpr Code roll_not_taken{"roll-not-taken", note};
inline constexpr Code other_games{"other-games", note};
inline constexpr Code early_endings{"early-endings", note};
inline constexpr Code earlier_mismatch{"earlier-mismatch", note};
inline constexpr Code record_sent{"record-sent", note};
inline constexpr Code turn_used{"turn-used", error};
inline constexpr Code turn_changed{"turn-changed", error};
inline constexpr Code turn_skipped{"turn-skipped", error};
inline constexpr Code other_roll{"other-roll", error};
inline constexpr Code not_live{"not-live", error};
inline constexpr Code game_ended{"game-ended", error};
inline constexpr Code game_failed{"game-failed", error};
inline constexpr Code dealer_device_lost{"dealer-device-lost", error};
inline constexpr Code rolls_unwitnessed{"rolls-unwitnessed", note};
inline constexpr Code house_saw_ahead{"house-saw-ahead", note};
inline constexpr Code dealer_game_begun{"dealer-game-begun", error};
inline constexpr Code dealer_game_ended{"dealer-game-ended", error};
inline constexpr Code dealer_not_ended{"dealer-not-ended", error};
inline constexpr Code dealer_no_player{"dealer-no-player", error};
inline constexpr Code dealer_no_ask{"dealer-no-ask", error};
inline constexpr Code dealer_ask_open{"dealer-ask-open", error};
inline constexpr Code dealer_waiting{"dealer-waiting", error};
inline constexpr Code dealer_chain_spent{"dealer-chain-spent", error};
inline constexpr Code dealer_reply_wrong{"dealer-reply-wrong", error};
inline constexpr Code dealer_reply_late{"dealer-reply-late", error};
inline constexpr Code dealer_reply_repeated{"dealer-reply-repeated", error};

// Signatures and dispute files
inline constexpr Code bad_key{"bad-key", error};
inline constexpr Code signature_fails{"signature-fails", error};
inline constexpr Code signature_unchecked{"signature-unchecked", error};
inline constexpr Code statements_conflict{"statements-conflict", violation};
inline constexpr Code signature_dropped{"signature-dropped", gap};
inline constexpr Code other_key{"other-key", gap};
inline constexpr Code pinned_rolls_differ{"pinned-rolls-differ", gap, confirmable};
inline constexpr Code senders_pin{"senders-pin", gap, confirmable};
inline constexpr Code no_game_id{"no-game-id", warning};
inline constexpr Code signed_by{"signed-by", note};
inline constexpr Code pin_signed{"pin-signed", note};
inline constexpr Code signed_proof{"signed-proof", note};
inline constexpr Code unsigned_part{"unsigned-part", note};
inline constexpr Code receipt_unsigned{"receipt-unsigned", note};
inline constexpr Code pin_unsigned{"pin-unsigned", note};

// The dealers
inline constexpr Code dealer_unpublished{"dealer-unpublished", error};
inline constexpr Code dealer_no_client_seed{"dealer-no-client-seed", error};
inline constexpr Code dealer_seed_fixed{"dealer-seed-fixed", error};
inline constexpr Code dealer_seed_unclear{"dealer-seed-unclear", error};
inline constexpr Code dealer_revealed{"dealer-revealed", error};
inline constexpr Code dealer_not_revealed{"dealer-not-revealed", error};
inline constexpr Code dealer_state{"dealer-state", error};
inline constexpr Code dealer_table_closed{"dealer-table-closed", error};
inline constexpr Code dealer_table_full{"dealer-table-full", error};
inline constexpr Code dealer_no_seal{"dealer-no-seal", error};
inline constexpr Code dealer_seal_fixed{"dealer-seal-fixed", error};
inline constexpr Code dealer_seals_unshown{"dealer-seals-unshown", error};
inline constexpr Code dealer_seed_unsealed{"dealer-seed-unsealed", error};
inline constexpr Code dealer_no_seed{"dealer-no-seed", error};
inline constexpr Code no_such_seat{"no-such-seat", error};
inline constexpr Code not_for_dealer{"not-for-dealer", error};
inline constexpr Code no_entropy{"no-entropy", error};

// Histories
inline constexpr Code no_bets{"no-bets", error};
inline constexpr Code too_many_rows{"too-many-rows", error};
inline constexpr Code not_an_object{"not-an-object", error};
inline constexpr Code table_in_history{"table-in-history", error};
inline constexpr Code seeds_may_be_hashes{"seeds-may-be-hashes", error};
inline constexpr Code columns_unclear{"columns-unclear", error};
inline constexpr Code row_width{"row-width", error};
inline constexpr Code row_before_header{"row-before-header", error};
inline constexpr Code other_game{"other-game", error};
inline constexpr Code nonce_repeated{"nonce-repeated", violation};
inline constexpr Code unreadable_row{"unreadable-row", gap};
inline constexpr Code unrevealed_bets{"unrevealed-bets", gap};
inline constexpr Code settings_vary{"settings-vary", gap};
inline constexpr Code bets_out_of_order{"bets-out-of-order", gap, confirmable};
inline constexpr Code next_commitment_differs{"next-commitment-differs", gap, confirmable};
inline constexpr Code seed_unmatched{"seed-unmatched", warning};
inline constexpr Code links_skipped{"links-skipped", gap, confirmable};
inline constexpr Code other_column_fits{"other-column-fits", warning};
inline constexpr Code times_unread{"times-unread", gap, confirmable};
inline constexpr Code seed_chain{"seed-chain", note};
inline constexpr Code nonce_in_two_tables{"nonce-in-two-tables", gap};
inline constexpr Code nonce_gap{"nonce-gap", gap, confirmable};
inline constexpr Code brief_pairs{"brief-pairs", gap, confirmable};
inline constexpr Code bet_after_reveal{"bet-after-reveal", gap, confirmable};
inline constexpr Code result_unclear{"result-unclear", gap};
inline constexpr Code duplicate_row{"duplicate-row", warning};
inline constexpr Code seed_reused{"seed-reused", warning};
inline constexpr Code formulas_differ{"formulas-differ", warning};
inline constexpr Code totals_row{"totals-row", note};
inline constexpr Code whole_numbers{"whole-numbers", note};
inline constexpr Code column_found{"column-found", note};

// The on-chain audit
inline constexpr Code evidence_field{"evidence-field", error};
inline constexpr Code event_out_of_range{"event-out-of-range", error};
inline constexpr Code too_many_events{"too-many-events", error};
inline constexpr Code dice_mismatch{"dice-mismatch", violation};
inline constexpr Code chain_link{"chain-link", violation};
inline constexpr Code chain_reuse{"chain-reuse", violation};
inline constexpr Code root_late{"root-late", violation};
inline constexpr Code root_replaced{"root-replaced", violation};
inline constexpr Code rotation_notice{"rotation-notice", violation};
inline constexpr Code inactive_chain{"inactive-chain", violation};
inline constexpr Code seed_already_public{"seed-already-public", violation};
inline constexpr Code reveal_too_early{"reveal-too-early", violation};
inline constexpr Code not_earliest{"not-earliest", violation};
inline constexpr Code unrevealed_seed{"unrevealed-seed", violation};
inline constexpr Code client_seed_swap{"client-seed-swap", violation};
inline constexpr Code nonce_sequence{"nonce-sequence", violation};
inline constexpr Code degraded_early{"degraded-early", violation};
inline constexpr Code degraded_despite_reveal{"degraded-despite-reveal", violation};
inline constexpr Code degraded_hidden{"degraded-hidden", violation};
inline constexpr Code double_settle{"double-settle", violation};
inline constexpr Code outside_hash_window{"outside-hash-window", violation};
inline constexpr Code missing_block_hash{"missing-block-hash", gap};
inline constexpr Code missing_root{"missing-root", gap};
inline constexpr Code missing_commit{"missing-commit", gap};
inline constexpr Code reveal_gap{"reveal-gap", gap};
inline constexpr Code link_unchecked{"link-unchecked", gap};
inline constexpr Code sources_disagree{"sources-disagree", gap};
inline constexpr Code unconfirmed_blocks{"unconfirmed-blocks", gap};
inline constexpr Code unproven_absence{"unproven-absence", gap};
inline constexpr Code no_resolved_roll{"no-resolved-roll", gap};
inline constexpr Code short_period{"short-period", gap, confirmable};
inline constexpr Code offset_unvouched{"offset-unvouched", gap, confirmable};
inline constexpr Code lacks_unvouched{"lacks-unvouched", gap, confirmable};
inline constexpr Code logs_unread{"logs-unread", gap, confirmable};
inline constexpr Code logs_unfit{"logs-unfit", gap};
inline constexpr Code parent_blocks{"parent-blocks", gap};
inline constexpr Code draft_unchecked{"draft-unchecked", gap};
inline constexpr Code player_unseen{"player-unseen", gap};
inline constexpr Code no_root{"no-root", gap};
inline constexpr Code profile_suspect{"profile-suspect", gap};
inline constexpr Code no_shown_dice{"no-shown-dice", gap};
inline constexpr Code node_failed{"node-failed", gap};
inline constexpr Code degraded_roll{"degraded-roll", warning};
inline constexpr Code rotation_wait{"rotation-wait", warning};
inline constexpr Code late_reveal{"late-reveal", warning};
inline constexpr Code never_resolved{"never-resolved", warning};
inline constexpr Code identical_inputs{"identical-inputs", warning};
inline constexpr Code logs_unknown{"logs-unknown", warning};
inline constexpr Code logs_unmapped{"logs-unmapped", note};
inline constexpr Code contract_lacks{"contract-lacks", note};
inline constexpr Code rule{"rule", note};
inline constexpr Code other_players{"other-players", note};
inline constexpr Code partial_range{"partial-range", note};
inline constexpr Code single_roll{"single-roll", note};
inline constexpr Code root_reached{"root-reached", note};

}  // namespace code
}  // namespace fairdice
