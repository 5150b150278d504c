#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>

#include "check/verify.hpp"
#include "report/codes.hpp"

namespace fairdice::testing {

using Record = std::map<std::string, std::string>;

inline constexpr Shape decimal_result = result_shape(2, 10'000, 10'000);

// A file of vectors has one flat JSON object a line, with no escapes. A list comes back joined by spaces.
inline std::vector<Record> vectors(const std::string& name) {
  std::ifstream file(std::string(PROJECT_ROOT) + "/vectors/" + name + ".json");
  std::vector<Record> records;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('{')) continue;
    Record& record = records.emplace_back();
    for (std::size_t key = line.find('"'); key != std::string::npos;) {
      const std::size_t start = line.find("\": ", key) + 3;
      const std::size_t end =
          line[start] == '[' ? line.find(']', start) : line.find_first_of(line[start] == '"' ? "\"" : ",}", start + 1);
      std::string value = line.substr(start, end - start);
      std::erase_if(value, [&](char c) { return c == '"' || (line[start] == '[' && (c == '[' || c == ',')); });
      record[line.substr(key + 1, start - key - 4)] = value;
      key = line.find('"', end + 1);
    }
  }
  REQUIRE(!records.empty());
  return records;
}

inline std::string outside_file(const std::string& path) {
  const char* given = std::getenv("FAIRDICE_DATA");
  const std::string folder = given != nullptr ? given : std::string(PROJECT_ROOT) + "/../shared/data";
  if (!std::filesystem::exists(folder)) SKIP("the outside data is absent");
  const std::ifstream file(folder + "/" + path);
  return (std::ostringstream{} << file.rdbuf()).str();
}

inline Receipt receipt_from(Record record) {
  Receipt receipt;
  for (const auto& [key, field] : receipt_fields) receipt.*field = record[key];
  return receipt;
}

// 120 rolls from the independent script, starting 45 15 64 61 62 26 64 54 11 51.
inline Receipt long_receipt() {
  Receipt receipt = receipt_from(vectors("protocol").front());
  receipt.first_index = receipt.dice = receipt.sides = "";
  return receipt;
}

inline std::string codes(const std::vector<Finding>& findings) {
  std::string names;
  for (const Finding& finding : findings) {
    if (finding.code.severity != Severity::note) names.append(names.empty() ? "" : " ").append(finding.code.name);
  }
  return names;
}

inline std::string name_of(Verdict verdict) {
  constexpr std::array names{"verified", "mismatch", "invalid", "inconclusive"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string outline(const auto& report) { return name_of(report.verdict) + ":" + codes(report.findings); }

// Repeatable on every platform, unlike the standard distributions.
class Seeded {
 public:
  std::size_t below(std::size_t bound) {
    state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
    return (state_ >> 33U) % bound;
  }

 private:
  std::uint64_t state_ = 1404;
};

}  // namespace fairdice::testing
