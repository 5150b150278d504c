#pragma once

// A game's link, on the device that watched the game.

#include "../check/verify.hpp"
#include "../read/commitment.hpp"
#include "game_record.hpp"

namespace fairdice {

// The record serves as the receipt's pin. Where they agree, the verdict is the record's, with whatever the receipt adds
// to it. Where they do not, anyone could have written the receipt, so it weighs only as much as it does by itself.
inline Report check_with_record(const Receipt& receipt, VerifyOptions options, GameRecord record) {
  const auto held = record.receipt_for(read_commitment(receipt.commitment).value_or(""));
  if (!held) return verify(receipt, options);
  options.pin = Pin{.terms = *held, .has_client_seed = !held->client_seed.empty(), .pinned_at = 1};
  Report report = verify(receipt, options);

  // The record knows better than the receipt who was absent, and whether an ask was answered.
  const auto is_settled_by_record = [](const Finding& finding) {
    return finding.code.severity < Severity::warning || finding.code == code::seats_left_out ||
           finding.code == code::ask_left_open || finding.code == code::receipt_behind ||
           finding.code == code::no_game_id;
  };
  const bool agrees = std::ranges::all_of(report.findings, is_settled_by_record);
  const bool had_failed = record.standing().has_failed;
  if (agrees) record.see({{receipt}, "", 0}, options.signature_holds, 1);
  // The receipt must not get the weight of a message that the device was sent.
  const bool is_records = had_failed || (agrees && !options.match && !record.standing().has_failed);
  return is_records ? record.report(GameRecord::Reader::player, options.confirmed) : report;
}

}  // namespace fairdice
