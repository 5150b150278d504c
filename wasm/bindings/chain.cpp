#include "chain/audit.hpp"
#include "chain/evidence_file.hpp"
#include "chain/single_roll.hpp"
#include "read/keys.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
struct Wire<Pieces> {
  static std::string name() { return "() => Uint8Array | undefined"; }
  static Pieces in(const val& next) {
    return [next](std::string& text) {
      const val piece = next();
      if (!piece.isUndefined()) text += Wire<std::string>::in(piece);
      return !piece.isUndefined();
    };
  }
};

constexpr std::array roll_status_names{"reproduced", "degraded", "mismatched", "pending", "unprovable"};
template <>
inline constexpr std::span<const char* const> names_of<AuditedRoll::Status> = roll_status_names;

namespace {

constexpr std::size_t most_players_listed = 500;

struct AuditRequest {
  std::vector<Entry> profile;
  bool confirmed = false;
  std::string player;
  bool strict = false;
  bool drafted = false;
  // Whether the audit is kept, for `rolls_of_audit`.
  bool drawing = false;
  std::size_t bytes = 0;
};

struct Source {
  std::uint64_t chain_id = 0;
  std::string contract;
  BlockSpan range;
  std::string last_hash;
};

struct Audited : AuditReport {
  std::optional<Source> source;
  std::vector<std::string> players;
};

// An audit that the page goes through a few rolls at a time. Its rolls point into its evidence.
struct Kept {
  Evidence evidence;
  AuditReport report;
};

std::map<int, Kept>& kept_audits() {
  static std::map<int, Kept> audits;
  return audits;
}

// One roll for drawing. A value that the evidence lacks is empty.
struct DrawnRoll : AuditedRoll {
  std::uint64_t target = 0;
  std::string block_hash;
};

struct RollPage {
  std::size_t total = 0;
  std::vector<DrawnRoll> rolls;
};

StatedRules rules_of(const std::vector<Entry>& entries) {
  StatedRules rules;
  for (const auto& [key, text] : entries) rules.emplace_back(key, text);
  return rules;
}

std::vector<std::string> players_in(std::span<const AuditedRoll> rolls) {
  std::map<Word, bool> seen;
  std::vector<std::string> players;
  for (const AuditedRoll& roll : rolls) {
    if (roll.commit != nullptr && players.size() < most_players_listed &&
        seen.emplace(roll.commit->player, true).second)
      players.push_back(hex_of(address_of(roll.commit->player)));
  }
  return players;
}

Expected<Audited> audit_evidence(Pieces pieces, const AuditRequest& request, int handle) {
  kept_audits().erase(handle);
  return read_evidence(std::move(pieces), request.bytes).transform([&](Evidence&& evidence) {
    const AuditOptions options{rules_of(request.profile), request.confirmed, request.player, request.strict,
                               request.drafted};
    Audited audited{
        audit(evidence, options), Source{evidence.chain_id, evidence.contract, evidence.range, evidence.last_hash}, {}};
    if (request.drawing) {
      audited.players = players_in(audited.rolls);
      kept_audits()[handle] = {std::move(evidence), static_cast<const AuditReport&>(audited)};
    }
    audited.rolls = {};
    return audited;
  });
}

// `filter` is "all", "notable", or a roll's id.
RollPage rolls_of_audit(int handle, const std::string& filter, std::size_t from, std::size_t to) {
  const auto& [evidence, report] = kept_audits()[handle];
  const auto id = read_integer_word(filter);
  RollPage page;
  for (const AuditedRoll& roll : report.rolls) {
    const bool is_notable = roll.status() != AuditedRoll::Status::reproduced;
    if (id ? roll.first_event().roll_id != *id : filter == "notable" && !is_notable) continue;
    const std::size_t place = page.total++;
    if (place < from || place >= to) continue;
    const std::uint64_t target = roll.first_event().at.block + report.rules.target_offset;
    const auto hash = evidence.block_hashes.find(target);
    page.rolls.push_back({roll, target, hash == evidence.block_hashes.end() ? "" : hex_of(hash->second)});
  }
  return page;
}

RollReport check_one(const std::vector<Entry>& inputs, const std::vector<Entry>& rules) {
  const auto at = [&inputs](std::string_view key) {
    const auto found = std::ranges::find(inputs, key, &Entry::key);
    return found == inputs.end() ? "" : found->text;
  };
  return check_roll({at("operatorSeed"), at("blockHash"), at("clientSeed"), at("player"), at("nonce"), at("rolls"),
                     at("root"), at("index"), rules_of(rules)});
}

std::string block_of(const Event* event) { return event == nullptr ? "" : decimal(event->at.block); }
std::string faces_text(Faces faces) { return faces[0] == 0 && faces[1] == 0 ? "" : format_faces(faces); }

std::vector<Detail> inputs_text(const DrawnRoll& roll) {
  if (roll.commit == nullptr) return {};
  std::vector<Detail> inputs{{"clientSeed", hex_of(roll.commit->seed)},
                             {"player", hex_of(address_of(roll.commit->player))},
                             {"nonce", decimal_of(roll.commit->nonce)}};
  if (!roll.recomputed) return inputs;
  inputs.insert(inputs.end(),
                {{"operatorSeed", hex_of(roll.inputs({}).operator_seed)}, {"blockHash", roll.block_hash}});
  return inputs;
}

void bind_drawing() {
  Object<DrawnRoll>("DrawnRoll")
      .out<[](const DrawnRoll& r) { return decimal_of(r.first_event().roll_id); }>("id")
      .out<[](const DrawnRoll& r) { return r.status(); }>("status")
      .out<[](const DrawnRoll& r) { return r.resolve == nullptr ? "" : r.resolve->shown(); }>("shown")
      .out<[](const DrawnRoll& r) { return faces_text(r.derived); }>("derived")
      .out<[](const DrawnRoll& r) { return faces_text(r.would_be); }>("wouldBe")
      .out<[](const DrawnRoll& r) { return block_of(r.commit); }>("commitBlock")
      .out<[](const DrawnRoll& r) { return r.commit == nullptr ? "" : decimal(r.target); }>("targetBlock")
      .out<[](const DrawnRoll& r) {
        return block_of(r.resolve != nullptr && r.resolve->degraded ? nullptr : r.reveal);
      }>("revealBlock")
      .out<[](const DrawnRoll& r) { return block_of(r.resolve); }>("resolveBlock")
      .out<inputs_text>("inputs");
  Object<RollPage>("RollPage").out<&RollPage::total>("total").out<&RollPage::rolls>("rolls");
  define_tool<rolls_of_audit>("auditedRolls");
}

}  // namespace

void bind_chain() {
  bind_drawing();
  Object<AuditRequest>("AuditRequest")
      .in<&AuditRequest::profile>("profile")
      .in<&AuditRequest::confirmed>("confirmed")
      .in<&AuditRequest::player>("player")
      .in<&AuditRequest::strict>("strict")
      .in<&AuditRequest::drafted>("drafted")
      .in<&AuditRequest::drawing>("drawing")
      .in<&AuditRequest::bytes>("bytes");
  Object<Doubt>("Doubt")
      .out<[](const Doubt& d) { return d.blocks.from; }>("from")
      .out<[](const Doubt& d) { return d.blocks.to; }>("to")
      .out<&Doubt::accuses>("accuses");
  Object<Source>("Source")
      .out<&Source::chain_id>("chainId")
      .out<&Source::contract>("contract")
      .out<[](const Source& s) { return s.range.from; }>("fromBlock")
      .out<[](const Source& s) { return s.range.to; }>("toBlock")
      .out<&Source::last_hash>("toBlockHash");
  Object<Audited>("Audited")
      .out<&Audited::verdict>("verdict")
      .out<&Audited::findings>("findings")
      .out<&Audited::counts>("counts")
      .out<&Audited::wrong_dice>("wrongDice")
      .out<&Audited::faces>("faces")
      .out<&Audited::doubts>("doubts")
      .out<[](const Audited& a) { return differing_rules(a.rules); }>("rules")
      .out<&Audited::source>("source")
      .out<&Audited::players>("players");
  Object<RollReport>("RollReport")
      .out<&RollReport::verdict>("verdict")
      .out<&RollReport::findings>("findings")
      .out<&RollReport::encoded>("encoded")
      .out<&RollReport::seed>("seed")
      .out<&RollReport::faces>("dice");
  Object<EventLayout>("EventLayout")
      .out<&EventLayout::name>("name")
      .out<[](const EventLayout& l) { return std::vector(l.fields.begin(), l.fields.end()); }>("fields");
  define_tool<audit_evidence>("audit");
  define_tool<+[](const std::string& reason) { return Audited{audit_without_evidence(reason), {}, {}}; }>(
      "auditWithoutEvidence");
  define_tool<check_one>("checkRoll");
  define_tool<+[](const std::vector<Entry>& rules) { return apply_rules({}, rules_of(rules)).transform(spelt_out); }>(
      "allRules");
  define_tool<+[] { return std::vector(event_layouts().begin(), event_layouts().end()); }>("eventLayouts");
}

}  // namespace fairdice::binding
