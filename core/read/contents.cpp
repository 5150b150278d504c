#include "keys.hpp"

#include "values.hpp"

namespace fairdice {
namespace {

bool is_empty(const Contents& contents) {
  return contents.chain_roll.empty() &&
         std::ranges::all_of(all_fields, [&](const ReceiptField& f) { return (contents.receipt.*f.text).empty(); });
}

// An object under a field's own name must hold some field, as {"serverSeed": {"seed": …}} does. Under everyday words,
// such as "dice" and "server", sites keep objects of their own.
Expected<void> check_objects(std::span<const Placed> values) {
  for (const Placed& value : values) {
    const std::string head = value.path.substr(0, value.path.find('.') + 1);
    const auto field = head.empty() || value.in_list ? nullptr : field_named("." + head.substr(0, head.size() - 1));
    if (field == nullptr || field == &Receipt::totals || field == &Receipt::seats) continue;
    const auto is_field = [&head](const Placed& v) {
      return v.path.starts_with(head) && field_named(v.path) != nullptr;
    };
    if (std::ranges::none_of(values, is_field)) return refuse(code::wrong_type, {{"field", key_of(field)}});
  }
  return {};
}

// The object's text, with only the members that `stays` picks.
std::string only_members(Json object, const auto& stays) {
  std::string members;
  object.each([&](std::string_view key, Json value) {
    if (stays(key, value))
      members.append(members.empty() ? "" : ",").append(json_string(key)).append(":") += value.written;
  });
  return "{" + members + "}";
}

Expected<Contents> gather_object(Json object) {
  if (object.is_null()) return Contents{};
  if (!object.is_object()) return refuse(code::not_a_receipt);
  bool live = false;
  if (object.written.size() <= limit::turns_bytes)
    object.each(
        [&live](std::string_view key, Json value) { live |= value.is_string() && says_live(key, value.text()); });
  // A live game's turns and ask stay whole.
  std::vector<Entry> entries;
  const auto stays = [&entries](std::string_view key, Json value) {
    if (live_field_named(key) == field_named(key)) return true;
    entries.push_back({std::string(key), value.text()});
    return false;
  };
  const std::string rest = live ? only_members(object, stays) : "";
  const auto values = values_in(live ? Json{rest} : object);
  if (const auto checked = values.and_then(check_objects); !checked) return std::unexpected(checked.error());
  bool names_client_seed = false;
  for (const Placed& value : *values) {
    const Term field = field_named(value.path);
    names_client_seed |= field == &Receipt::client_seed && !value.values.front().is_null();
    if (const auto added = add_entries(value, field, entries); !added) return std::unexpected(added.error());
  }
  auto contents = gather(entries, std::nullopt);
  if (contents) contents->names_client_seed = names_client_seed;
  return contents;
}

// A dispute file has a receipt, its sender's pin, and their match file if the result rests on one.
Expected<Contents> read_dispute(Json file) {
  const std::string others = only_members(
      file, [](std::string_view key, Json) { return !is_among("format version receipt pin match game", key); });
  const auto beside = gather_object({others});
  if (!beside) return beside;
  const Json receipt = file.member("receipt");
  const Json pin = file.member("pin");
  const Json match = file.member("match");
  if (pin.is_null() || !is_empty(*beside)) return refuse(code::dispute_damaged);
  if (!match.is_null() && !match.is_string()) return refuse(code::wrong_type, {{"field", "match"}});

  auto contents = receipt.is_string() ? read_link(receipt.text()) : gather_object(receipt);
  if (!contents) return contents;
  // Its sender has had it in hand.
  contents->arrival.intact = false;
  std::ranges::copy(beside->arrival.unused, std::back_inserter(contents->arrival.unused));
  // The game is one of the sender's own match file, and says nothing about anybody else's.
  contents->dispute =
      match.is_null() ? Dispute{pin.text(), {}, ""} : Dispute{pin.text(), match.text(), file.member("game").text()};
  return contents;
}

}  // namespace

Expected<Contents> read_contents(std::string_view text) {
  if (!text.starts_with('{')) {
    auto contents = read_link(text);
    return contents && !text.empty() && !contents->arrival.damaged && is_empty(*contents) ? refuse(code::not_a_receipt)
                                                                                          : contents;
  }
  const auto file = read_document(text, "receipt", limit::rolls + most_keys);
  if (!file) return std::unexpected(file.error());
  // Looking for a member passes over every roll, so the words are looked for first.
  const bool is_dispute =
      (text.contains("dispute") && file->member("format").text() == "fairdice-dispute") ||
      (text.contains("pin") && file->member("pin").is_object() && file->member("receipt").is_object());
  const bool is_record = text.contains("fairdice-record") && file->member("format").text() == "fairdice-record";
  if (!is_dispute && !is_record) return gather_object(*file);
  const Json version = file->member("version");
  if (!version.is_null() && version.text() != "1")
    return refuse(code::unknown_version, {{"text", excerpt(version.text())}});
  if (is_dispute) return read_dispute(*file);
  Contents contents;
  contents.record = file->member("record").text();
  return contents;
}

}  // namespace fairdice
