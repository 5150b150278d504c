#include "rules.hpp"

#include <algorithm>
#include <array>

#include "../report/codes.hpp"
#include "../text/bytes.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

constexpr auto encodings = std::to_array<std::string_view>({"standard", "packed"});
constexpr auto dice_rules = std::to_array<std::string_view>({"divide", "bytes", "rejection"});
constexpr auto degraded_seeds = std::to_array<std::string_view>({"zero", "omitted"});
constexpr auto booleans = std::to_array<std::string_view>({"false", "true"});

constexpr auto fields = std::to_array<RuleField>({
    {"encoding", &Rules::encoding, encodings},
    {"dice", &Rules::dice, dice_rules},
    {"degradedSeed", &Rules::degraded_seed, degraded_seeds},
    {"nonceReset", &Rules::nonce_reset, booleans},
    {"targetOffset", &Rules::target_offset, {}},
    {"degradeAfterBlocks", &Rules::degrade_after_blocks, {}, true},
    {"rotationNoticeBlocks", &Rules::rotation_notice_blocks, {}, true},
});

Expected<std::uint64_t> read_value(const RuleField& field, std::string_view text) {
  const std::string place = std::string("rules.") + field.key;
  if (field.choices.empty()) {
    // The target block must lie ahead of the commit, or its hash would be known.
    const std::uint64_t least = field.is_period ? 0 : 1;
    const auto number = read_number(text, UINT32_MAX);
    if (number && *number >= least) return *number;
    return refuse(code::bad_number,
                  {{"field", place}, {"text", excerpt(text)}, {"least", least}, {"most", UINT32_MAX}});
  }
  std::string choices;
  for (std::size_t i = 0; i < field.choices.size(); ++i) {
    if (field.choices[i] == lower_case(text)) return i;
    choices.append(i > 0 ? ", " : "").append(field.choices[i]);
  }
  return refuse(code::bad_choice, {{"field", place}, {"text", excerpt(text)}, {"choices", choices}});
}

Detail value_of(const RuleField& field, const char* name, const Rules& rules) {
  const std::uint64_t value = rules.*field.value;
  return field.choices.empty() ? Detail{name, value} : Detail{name, field.choices[value]};
}

}  // namespace

std::span<const RuleField> rule_fields() { return fields; }

Expected<Rules> apply_rules(Rules rules, const StatedRules& stated) {
  for (const auto& [key, text] : stated) {
    const auto* field = std::ranges::find_if(fields, [&key](const RuleField& f) { return key == f.key; });
    if (field == fields.end()) {
      std::string choices;
      for (const RuleField& known : fields) choices.append(choices.empty() ? "" : ", ").append(known.key);
      return refuse(code::bad_choice, {{"field", "rules"}, {"text", excerpt(key)}, {"choices", choices}});
    }
    const auto value = read_value(*field, text);
    if (!value) return std::unexpected(value.error());
    rules.*field->value = *value;
  }
  return rules;
}

std::vector<Detail> differing_rules(const Rules& rules, const Rules& base) {
  std::vector<Detail> differing;
  for (const RuleField& field : fields) {
    if (rules.*field.value != base.*field.value) differing.push_back(value_of(field, field.key, rules));
  }
  return differing;
}

void report_rules(const Rules& rules, const StatedRules& vouched, bool confirmed, Findings& findings) {
  const Rules defaults;
  for (const RuleField& field : fields) {
    if (rules.*field.value == defaults.*field.value) continue;
    const std::initializer_list<Detail> facts{
        {"rule", field.key}, value_of(field, "value", rules), value_of(field, "usual", defaults)};
    findings.add(code::rule, facts);
    const bool stated = std::ranges::any_of(vouched, [&field](const auto& rule) { return rule.first == field.key; });
    if (field.is_period && rules.*field.value < defaults.*field.value && !stated && !confirmed)
      findings.add(code::short_period, facts);
  }
}

}  // namespace fairdice
