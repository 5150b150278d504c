#pragma once

#include "bytes.hpp"

namespace fairdice {

// A game as it travels: as text, in which an empty field is absent. game.hpp has it as values.
struct Receipt {
  std::string commitment;
  std::string server_seed;
  std::string client_seed;
  std::string client_seed2;
  std::string scheme;
  std::string first_index;
  std::string commit_over;
  std::string dice;
  std::string sides;
  std::string rolls;
  std::string salt{};
  // A description, which stands in the place of `scheme`.
  std::string formula{};
  // The sum of each roll, which stands in the place of `rolls`.
  std::string totals{};
  // A table's players as a JSON list, in the place of the client seed and the rolls.
  std::string seats{};
  std::string operator_key{};
  std::string game_id{};
  std::string operator_signature{};
  // Of a live game: its turns, the ask that is open, and "true" once it has ended.
  std::string turns{};
  std::string ask{};
  std::string end{};
};

using Term = std::string Receipt::*;

struct ReceiptField {
  const char* key;
  Term text;
};

// In the order of a link.
inline constexpr auto all_fields = std::to_array<ReceiptField>({
    {"commitment", &Receipt::commitment},
    {"serverSeed", &Receipt::server_seed},
    {"clientSeed", &Receipt::client_seed},
    {"clientSeed2", &Receipt::client_seed2},
    {"scheme", &Receipt::scheme},
    {"firstIndex", &Receipt::first_index},
    {"commitOver", &Receipt::commit_over},
    {"dice", &Receipt::dice},
    {"sides", &Receipt::sides},
    {"salt", &Receipt::salt},
    {"formula", &Receipt::formula},
    {"rolls", &Receipt::rolls},
    {"totals", &Receipt::totals},
    {"seats", &Receipt::seats},
    {"gameId", &Receipt::game_id},
    {"operatorKey", &Receipt::operator_key},
    {"operatorSignature", &Receipt::operator_signature},
    {"turns", &Receipt::turns},
    {"ask", &Receipt::ask},
    {"end", &Receipt::end},
});

// Those of a game with one seed and no signature, which are all that a history has.
inline constexpr auto receipt_fields = std::span(all_fields).first<12>();

// Null if there is none.
constexpr Term field_with_key(std::string_view key) {
  const auto field = std::ranges::find(all_fields, key, &ReceiptField::key);
  return field == all_fields.end() ? nullptr : field->text;
}

constexpr const char* key_of(Term field) { return std::ranges::find(all_fields, field, &ReceiptField::text)->key; }

}  // namespace fairdice
