#include "chain/audit.hpp"
#include "chain/single_roll.hpp"
#include "convert.hpp"

namespace fairdice::binding {
namespace {

StatedRules rules_of(const val& packed) {
  StatedRules rules;
  for (Cells cells(packed); !cells.empty();) {
    const std::string_view key = cells.take();
    rules.emplace_back(key, cells.take());
  }
  return rules;
}

// Each record is a tag and its cells. An event's tag is followed by its name and its layout's values.
// Not inlined, because browsers switch to optimised code only between calls.
[[gnu::noinline]] void read_records(Cells cells, EvidenceReader& reader) {
  std::vector<std::string_view> values;
  while (!cells.empty()) {
    const std::string_view tag = cells.take();
    const std::string_view key = cells.take();
    if (tag == "e") {
      const auto layout = std::ranges::find(event_layouts(), key, &EventLayout::name);
      values.resize(layout == event_layouts().end() ? 0 : layout->fields.size() + 2);
      for (std::string_view& value : values) value = cells.take();
      reader.read_event(key, values);
      continue;
    }
    const std::string_view value = cells.take();
    if (tag == "hash") reader.read_block_hash(key, value);
    if (tag == "header") reader.read_header(key, value);
    if (tag == "rule") reader.read_rule(key, value);
    if (tag == "unconfirmed" || tag == "disputed") reader.read_span(tag, key, value);
  }
}

// Six numbers a roll: its status; its commit, resolve and reveal as places in the file; two pairs of dice.
val table_of(const AuditReport& report, const Evidence& evidence) {
  const auto place = [&evidence](const Event* event) {
    return event == nullptr ? -1 : static_cast<int>(event - evidence.events.data());
  };
  const auto pair = [](Faces faces) { return (faces[0] * 10) + faces[1]; };
  std::vector<int> table;
  for (const AuditedRoll& roll : report.rolls) {
    table.insert(table.end(), {static_cast<int>(roll.status()), place(roll.commit), place(roll.resolve),
                               place(roll.reveal), pair(roll.derived), pair(roll.would_be)});
  }
  return copy_of(std::span<const int>(table));
}

// `next_batch` gives the file's records a batch at a time, then undefined.
val audit_evidence(const val& next_batch, const val& given) {
  EvidenceReader reader(given["events"].as<std::size_t>());
  for (val batch = next_batch(); !batch.isUndefined(); batch = next_batch()) read_records(Cells(batch), reader);
  const auto evidence = reader.finish();
  if (!evidence) return failure(evidence.error());
  const AuditReport report = audit(*evidence, {rules_of(given["profile"]), given["confirmed"].isTrue(),
                                               text_at(given, "player"), given["strict"].isTrue()});
  return record(
      "value", record("verdict", name_of(report.verdict), "findings", report.findings, "rules",
                      differing_rules(report.rules), "targetOffset", report.rules.target_offset, "counts",
                      list_of(report.counts, std::identity{}), "faces", list_of(report.faces, std::identity{}), "table",
                      given["drawing"].isTrue() ? table_of(report, *evidence) : val::undefined()));
}

val check_one(const val& claim, const val& rules) {
  const auto at = [&claim](const char* key) { return text_at(claim, key); };
  const RollReport report = check_roll({at("operatorSeed"), at("blockHash"), at("clientSeed"), at("player"),
                                        at("nonce"), at("rolls"), at("root"), at("index"), rules_of(rules)});
  return record("verdict", name_of(report.verdict), "findings", report.findings, "encoded", report.encoded, "seed",
                report.seed, "dice", list_of(report.faces, std::identity{}));
}

val target_offset(const val& rules) {
  return outcome(apply_rules({}, rules_of(rules)).transform([](const Rules& read) { return read.target_offset; }));
}

val layouts() {
  return list_of(event_layouts(), [](const EventLayout& layout) {
    return record("name", layout.name, "fields", list_of(layout.fields, std::identity{}));
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(chain) {
  emscripten::function("audit", &audit_evidence);
  emscripten::function("checkRoll", &check_one);
  emscripten::function("targetOffset", &target_offset);
  emscripten::function("eventLayouts", &layouts);
}

}  // namespace fairdice::binding
