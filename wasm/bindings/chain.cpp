#include "chain/audit.hpp"
#include "chain/single_roll.hpp"
#include "read/keys.hpp"
#include "wire.hpp"

namespace fairdice::binding {

namespace {

// Gives an evidence file's records a batch at a time, then undefined.
struct Batches {
  val next;
};

}  // namespace

template <>
struct Wire<Batches> {
  static std::string name() { return "() => Uint8Array | undefined"; }
  static Batches in(const val& function) { return {function}; }
};

namespace {

struct AuditRequest {
  std::vector<Entry> profile;
  bool confirmed = false;
  std::string player;
  bool strict = false;
  bool drawing = false;
  std::size_t events = 0;
};

struct Audited : AuditReport {
  // Six numbers a roll: its status; its commit, resolve and reveal as places in the file; two pairs of dice.
  std::vector<std::int32_t> table;
};

StatedRules rules_of(const std::vector<Entry>& entries) {
  StatedRules rules;
  for (const auto& [key, text] : entries) rules.emplace_back(key, text);
  return rules;
}

// Each cell is its length, then its UTF-8. Each record is a tag and its cells; an event's are its name and its layout's
// values. Not inlined, because browsers switch to optimised code only between calls.
[[gnu::noinline]] void read_records(std::string_view rest, EvidenceReader& reader) {
  const auto take = [&rest] {
    const std::string_view cell =
        rest.substr(sizeof(std::uint32_t), load_big_endian<std::uint32_t>(bytes_of(rest).data()));
    rest.remove_prefix(sizeof(std::uint32_t) + cell.size());
    return cell;
  };
  std::vector<std::string_view> values;
  while (!rest.empty()) {
    const std::string_view tag = take();
    const std::string_view key = take();
    if (tag == "e") {
      const auto layout = std::ranges::find(event_layouts(), key, &EventLayout::name);
      values.resize(layout == event_layouts().end() ? 0 : layout->fields.size() + 2);
      for (std::string_view& value : values) value = take();
      reader.read_event(key, values);
      continue;
    }
    const std::string_view value = take();
    if (tag == "hash") reader.read_block_hash(key, value);
    if (tag == "header") reader.read_header(key, value);
    if (tag == "rule") reader.read_rule(key, value);
    if (tag == "unconfirmed" || tag == "disputed") reader.read_span(tag, key, value);
  }
}

std::vector<std::int32_t> table_of(const AuditReport& report, const Evidence& evidence) {
  const auto place = [&evidence](const Event* event) {
    return event == nullptr ? -1 : static_cast<int>(event - evidence.events.data());
  };
  const auto pair = [](Faces faces) { return (faces[0] * 10) + faces[1]; };
  std::vector<std::int32_t> table;
  for (const AuditedRoll& roll : report.rolls) {
    table.insert(table.end(), {static_cast<int>(roll.status()), place(roll.commit), place(roll.resolve),
                               place(roll.reveal), pair(roll.derived), pair(roll.would_be)});
  }
  return table;
}

Expected<Audited> audit_evidence(const Batches& batches, const AuditRequest& request) {
  EvidenceReader reader(request.events);
  for (val batch = batches.next(); !batch.isUndefined(); batch = batches.next())
    read_records(Wire<std::string>::in(batch), reader);
  return reader.finish().transform([&request](const Evidence& evidence) {
    Audited audited{audit(evidence, {rules_of(request.profile), request.confirmed, request.player, request.strict}),
                    {}};
    if (request.drawing) audited.table = table_of(audited, evidence);
    // They point into the evidence.
    audited.rolls = {};
    return audited;
  });
}

RollReport check_one(const std::vector<Entry>& inputs, const std::vector<Entry>& rules) {
  const auto at = [&inputs](std::string_view key) {
    const auto found = std::ranges::find(inputs, key, &Entry::key);
    return found == inputs.end() ? "" : found->text;
  };
  return check_roll({at("operatorSeed"), at("blockHash"), at("clientSeed"), at("player"), at("nonce"), at("rolls"),
                     at("root"), at("index"), rules_of(rules)});
}

Expected<std::uint64_t> target_offset(const std::vector<Entry>& rules) {
  return apply_rules({}, rules_of(rules)).transform([](const Rules& read) { return read.target_offset; });
}

}  // namespace

void bind_chain() {
  Object<AuditRequest>("AuditRequest")
      .in<&AuditRequest::profile>("profile")
      .in<&AuditRequest::confirmed>("confirmed")
      .in<&AuditRequest::player>("player")
      .in<&AuditRequest::strict>("strict")
      .in<&AuditRequest::drawing>("drawing")
      .in<&AuditRequest::events>("events");
  Object<Doubt>("Doubt")
      .out<[](const Doubt& d) { return d.blocks.from; }>("from")
      .out<[](const Doubt& d) { return d.blocks.to; }>("to")
      .out<&Doubt::accuses>("accuses");
  Object<Audited>("Audited")
      .out<&Audited::verdict>("verdict")
      .out<&Audited::findings>("findings")
      .out<&Audited::counts>("counts")
      .out<&Audited::faces>("faces")
      .out<&Audited::doubts>("doubts")
      .out<[](const Audited& a) { return differing_rules(a.rules); }>("rules")
      .out<[](const Audited& a) { return a.rules.target_offset; }>("targetOffset")
      .out<[](const Audited& a) { return std::span<const std::int32_t>(a.table); }>("table");
  Object<RollReport>("RollReport")
      .out<&RollReport::verdict>("verdict")
      .out<&RollReport::findings>("findings")
      .out<&RollReport::encoded>("encoded")
      .out<&RollReport::seed>("seed")
      .out<&RollReport::faces>("dice");
  Object<EventLayout>("EventLayout")
      .out<&EventLayout::name>("name")
      .out<[](const EventLayout& l) { return std::vector(l.fields.begin(), l.fields.end()); }>("fields");
  define<audit_evidence>("audit");
  define<+[](const std::string& reason) { return Audited{audit_without_evidence(reason), {}}; }>(
      "auditWithoutEvidence");
  define<check_one>("checkRoll");
  define<target_offset>("targetOffset");
  define<+[] { return std::vector(event_layouts().begin(), event_layouts().end()); }>("eventLayouts");
}

}  // namespace fairdice::binding
