#include "rules.hpp"

namespace fairdice {
namespace {

struct RuleField {
  const char* key;
  std::uint64_t Rules::* value;
  // Empty for a number of blocks.
  std::span<const std::string_view> choices;
  // An evidence file may state a choice by itself. An offset could pick the dice, and a short period or a set of things
  // that the contract lacks could excuse the operator, so those need the user's word.
  enum class Kind : std::uint8_t { choice, offset, period, set } kind = Kind::choice;
};

constexpr auto encodings = std::to_array<std::string_view>({"standard", "packed"});
constexpr auto dice_rules = std::to_array<std::string_view>({"divide", "bytes", "rejection"});
constexpr auto degraded_seeds = std::to_array<std::string_view>({"zero", "omitted"});
constexpr auto booleans = std::to_array<std::string_view>({"false", "true"});

constexpr auto fields = std::to_array<RuleField>({
    {"encoding", &Rules::encoding, encodings},
    {"dice", &Rules::dice, dice_rules},
    {"degradedSeed", &Rules::degraded_seed, degraded_seeds},
    {"nonceReset", &Rules::nonce_reset, booleans},
    {"targetOffset", &Rules::target_offset, {}, RuleField::Kind::offset},
    {"degradeAfterBlocks", &Rules::degrade_after_blocks, {}, RuleField::Kind::period},
    {"rotationNoticeBlocks", &Rules::rotation_notice_blocks, {}, RuleField::Kind::period},
    {"lacks", &Rules::lacks, lackable, RuleField::Kind::set},
});

Expected<std::uint64_t> read_one(const RuleField& field, std::string_view text) {
  const std::string place = std::string("rules.") + field.key;
  if (field.choices.empty()) {
    // The target block must lie ahead of the commit, or its hash would be known.
    const std::uint64_t least = field.kind == RuleField::Kind::period ? 0 : 1;
    const auto number = read_number(text, UINT32_MAX);
    if (number && *number >= least) return *number;
    return refuse(code::bad_number,
                  {{"field", place}, {"text", excerpt(text)}, {"least", least}, {"most", UINT32_MAX}});
  }
  const auto choice = std::ranges::find(field.choices, lower_case(text), lower_case);
  if (choice != field.choices.end()) return choice - field.choices.begin();
  return refuse(code::bad_choice,
                {{"field", place}, {"text", excerpt(text)}, {"choices", joined(field.choices, ", ")}});
}

// A set is its names, with spaces between them.
Expected<std::uint64_t> read_value(const RuleField& field, std::string_view text) {
  if (field.kind != RuleField::Kind::set) return read_one(field, text);
  std::uint64_t bits = 0;
  for (const std::string_view name : split(trim(text), " ,")) {
    const auto place = read_one(field, name);
    if (!place) return place;
    bits |= std::uint64_t{1} << *place;
  }
  return bits;
}

Detail value_of(const RuleField& field, const char* name, const Rules& rules) {
  const std::uint64_t value = rules.*field.value;
  if (field.kind != RuleField::Kind::set)
    return field.choices.empty() ? Detail{name, value} : Detail{name, field.choices[value]};
  std::string names;
  for (std::size_t i = 0; i < field.choices.size(); ++i) {
    if ((value >> i) % 2 == 1) names.append(names.empty() ? "" : " ").append(field.choices[i]);
  }
  return {name, names};
}

}  // namespace

Expected<Rules> apply_rules(Rules rules, const StatedRules& stated) {
  for (const auto& [key, text] : stated) {
    const auto field = std::ranges::find(fields, key, &RuleField::key);
    if (field == fields.end()) {
      const std::string choices = joined(fields, ", ", &RuleField::key);
      return refuse(code::bad_choice, {{"field", "rules"}, {"text", excerpt(key)}, {"choices", choices}});
    }
    const auto value = read_value(*field, text);
    if (!value) return std::unexpected(value.error());
    rules.*field->value = *value;
  }
  return rules;
}

std::vector<Detail> spelt_out(const Rules& rules, const std::optional<Rules>& except) {
  std::vector<Detail> named;
  for (const RuleField& field : fields) {
    if (!except || rules.*field.value != (*except).*field.value) named.push_back(value_of(field, field.key, rules));
  }
  return named;
}

void report_rules(const Rules& rules, const StatedRules& vouched, bool confirmed, Findings& findings) {
  const Rules defaults;
  for (const RuleField& field : fields) {
    if (rules.*field.value == defaults.*field.value) continue;
    const std::initializer_list<Detail> facts{
        {"rule", field.key}, value_of(field, "value", rules), value_of(field, "usual", defaults)};
    if (field.kind != RuleField::Kind::set) findings.add(code::rule, facts);
    const bool stated = std::ranges::count(vouched, field.key, &Entry::key) > 0;
    if (stated || confirmed || field.kind == RuleField::Kind::choice) continue;
    if (field.kind != RuleField::Kind::period) {
      findings.add(field.kind == RuleField::Kind::set ? code::lacks_unvouched : code::offset_unvouched, facts);
    } else if (rules.*field.value < defaults.*field.value) {
      findings.add(code::short_period, facts);
    }
  }
  for (std::size_t i = 0; i < lackable.size(); ++i) {
    if (rules.lack(static_cast<Lack>(i))) findings.add(code::contract_lacks, {{"what", lackable[i]}});
  }
}

}  // namespace fairdice
