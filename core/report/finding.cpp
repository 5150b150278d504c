#include "finding.hpp"

namespace fairdice {

Detail::Detail(const char* key, std::uint64_t value) : name(key), is_number(true), number(value) {}
Detail::Detail(const char* key, std::string_view value) : name(key), text(value) {}

Finding::Finding(const Code& kind, std::initializer_list<Detail> facts) : code(kind), details(facts) {}

Finding& Finding::with(std::initializer_list<Detail> facts) {
  details.insert(details.end(), facts);
  return *this;
}

Finding& Finding::caused_by(const Finding& cause) {
  details.insert(details.end(), cause.details.begin(), cause.details.end());
  return with({{"cause", cause.code.name}});
}

Finding& Finding::resting_on(Source source, Origin origin) {
  rests_on = std::min(rests_on, origin);
  if (origin < Origin::link) doubted |= 1U << static_cast<unsigned>(source);
  return *this;
}

const Detail* Finding::detail(std::string_view name) const {
  const auto found = std::ranges::find(details, name, &Detail::name);
  return found == details.end() ? nullptr : &*found;
}

std::unexpected<Finding> refuse(const Code& code, std::initializer_list<Detail> details) {
  return std::unexpected(Finding{code, details});
}

Finding at_seat(Finding finding, std::size_t number, std::string_view name) {
  return finding.with({{"seat", number}, {"seatName", excerpt(name)}});
}

Finding unless_confirmed(Finding gap, bool confirmed) {
  if (!confirmed) return gap;
  gap.with({{"of", gap.code.name}}).code = code::confirmed;
  return gap;
}

void Findings::add(const Finding& finding) {
  gravest_ = std::max(gravest_, finding.code.severity);
  if (++counts_[finding.code.name] <= most_per_code) kept_.push_back(finding);
}

std::vector<Finding> Findings::list() const {
  std::vector<Finding> sorted;
  for (const Severity severity : {code::error, code::violation, code::gap, code::warning, code::note})
    std::ranges::copy_if(kept_, std::back_inserter(sorted),
                         [=](const Finding& f) { return f.code.severity == severity; });
  for (const auto& [name, count] : counts_) {
    if (count > most_per_code)
      sorted.push_back({code::more_findings, {{"of", name}, {"count", count - most_per_code}}});
  }
  return sorted;
}

bool Findings::count_if_full(const Code& code) {
  const auto count = counts_.find(code.name);
  const bool is_full = count != counts_.end() && count->second >= most_per_code;
  if (is_full) ++count->second;
  return is_full;
}

Verdict Findings::verdict_without_proof() const {
  if (gravest_ == Severity::error) return Verdict::invalid;
  return gravest_ == Severity::violation ? Verdict::mismatch : Verdict::inconclusive;
}

}  // namespace fairdice
