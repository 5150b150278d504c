#include "description.hpp"

#include <utility>

#include "../text/json.hpp"

namespace fairdice {
namespace {

constexpr auto field_names = std::to_array<std::string_view>(
    {"", "serverSeed", "clientSeed", "clientSeed2", "salt", "index", "counter", "previous"});
constexpr auto mapper_keys = std::to_array<std::string_view>({"mod", "scale", "round"});
constexpr std::size_t most_steps = 3;
constexpr std::uint64_t largest_result = 1'000'000'000;
// With {counter}, a formula that keeps fewer numbers than this could hash on and on.
constexpr unsigned keeps_one_in = 64;

// Where the next "{word}" or "{word:word}" starts and ends.
std::pair<std::size_t, std::size_t> next_field(std::string_view text) {
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
    std::size_t end = open + 1;
    while (end < text.size() && (is_alphanumeric(text[end]) || text[end] == ':' || text[end] == '_')) ++end;
    if (end > open + 1 && end < text.size() && text[end] == '}') return {open, end + 1};
  }
  return {text.size(), text.size()};
}

std::string written(const Part& part) {
  if (part.field == Field::literal) return part.text;
  const std::string form = part.form == Form::text ? "" : ":" + std::string(name_of(part.form));
  return "{" + std::string(field_names[static_cast<std::size_t>(part.field)]) + form + "}";
}

std::string written_step(const HashStep& step) {
  const auto quoted = [](const Template& parts) { return json_string(joined(parts, "", written)); };
  const std::string hash = step.hash == Hash::sha256 ? R"({"hash":"sha256")" : R"({"hash":"sha512")";
  return hash + (step.key ? R"(,"key":)" + quoted(*step.key) : "") + R"(,"message":)" + quoted(step.message) + "}";
}

using Values = std::map<std::string, Json>;

// Every value by its path, such as "digest[0].hash". A key that spells out another's path is kept as an unknown one.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the JSON reader goes.
void add_values(const std::string& path, Json value, Values& values) {
  if (values.emplace(path, value).first->second.written != value.written) values.emplace(path + "…", value);
  std::size_t count = 0;
  value.each([&](std::string_view key, Json inner) {  // NOLINT(misc-no-recursion)
    const std::string step =
        value.is_list() ? "[" + decimal(count++) + "]" : (path.empty() ? "" : ".") + std::string(key);
    add_values(path + step, inner, values);
  });
}

// Takes each value that it knows out of the document, so that what is left is unknown. Keeps the first fault.
class DescriptionReader {
 public:
  explicit DescriptionReader(Json json) { add_values("", json, values_); }

  Expected<Formula> read() {
    Formula formula;
    if (!take("", &Json::is_object)) fail("the whole", "object");
    if (has("format") && text("format") != "fairdice-formula") fail("format", "format");
    if (has("version") && !take_word("version", "1") && number("version", 0, UINT64_MAX) != 1)
      fail("version", "version");
    formula.name = has("name") ? excerpt(text("name")) : "unnamed";
    formula.commitment = has("commitment") ? steps("commitment")
                                           : std::vector<HashStep>{{Hash::sha256, {}, read_template("{serverSeed}")}};
    formula.digest = steps("digest");
    formula.reader = reader();
    formula.mapper = mapper();
    formula.first_index = number("firstIndex", 0, limit::index, 0);
    // A misspelt key explains the one that is missing.
    if (!values_.empty() && fault_is_absence_) fault_.reset();
    if (!values_.empty()) fail(values_.begin()->first, "unknown");
    if (!fault_) check(formula);
    if (fault_) return std::unexpected(*fault_);
    return formula;
  }

 private:
  void fail(const std::string& key, const char* problem, std::initializer_list<Detail> facts = {}) {
    if (!fault_)
      fault_ =
          Finding(code::bad_formula, {{"field", "formula"}, {"key", excerpt(key)}, {"problem", problem}}).with(facts);
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  std::optional<std::string> take(const std::string& key, bool (Json::*is_kind)() const) {
    const auto node = values_.extract(key);
    if (!fault_) fault_is_absence_ = node.empty();
    return node && (node.mapped().*is_kind)() ? std::optional(node.mapped().text()) : std::nullopt;
  }

  bool take_word(const std::string& key, std::string_view word) {
    const auto found = values_.find(key);
    return found != values_.end() && found->second.text() == word && values_.erase(key) > 0;
  }

  std::string text(const std::string& key) {
    auto value = take(key, &Json::is_string);
    if (!value) fail(key, "text");
    return value.value_or("");
  }

  std::uint64_t number(const std::string& key, std::uint64_t least, std::uint64_t most,
                       std::optional<std::uint64_t> absent = {}) {
    if (absent && !has(key)) return *absent;
    const auto value = read_number(take(key, &Json::is_number).value_or(""), most);
    if (value && *value >= least) return *value;
    fail(key, "number", {{"least", least}, {"most", std::min(most, limit::index)}});
    return least;
  }

  Template parts(const std::string& key, bool is_first, bool of_commitment) {
    const Template read = read_template(text(key));
    for (const Part& part : read) {
      const bool counted = part.field == Field::index || part.field == Field::counter;
      const bool secret =
          part.field == Field::server_seed || part.field == Field::salt || part.field == Field::previous;
      const bool unknown = part.field == Field::literal && next_field(part.text).first < part.text.size();
      const bool misplaced = (is_first && part.field == Field::previous) || (counted && part.form == Form::bytes) ||
                             (part.field == Field::previous && part.form == Form::u32) ||
                             (of_commitment && part.field != Field::literal && (!secret || part.form == Form::u32));
      if (unknown || misplaced) fail(key, unknown ? "field" : "misplaced", {{"text", excerpt(written(part))}});
    }
    return read;
  }

  std::vector<HashStep> steps(const std::string& key) {
    std::vector<HashStep> read;
    const bool is_list = take(key, &Json::is_list).has_value();
    for (std::string at = key + "[0]"; is_list && has(at); at = key + "[" + decimal(read.size()) + "]") {
      if (!take(at, &Json::is_object)) fail(at, "object");
      HashStep& step = read.emplace_back();
      const std::string hash = text(at + ".hash");
      if (hash != "sha256" && hash != "sha512") fail(at + ".hash", "hash");
      step.hash = hash == "sha512" ? Hash::sha512 : Hash::sha256;
      if (has(at + ".key")) step.key = parts(at + ".key", read.size() == 1, key == "commitment");
      step.message = parts(at + ".message", read.size() == 1, key == "commitment");
    }
    if (read.empty() || read.size() > most_steps) fail(key, "steps");
    return read;
  }

  Reader reader() {
    Reader read;
    if (!take("read", &Json::is_object)) fail("read", "object");
    read.digits = static_cast<unsigned>(number("read.digits", 1, 16));
    if (has("read.start")) {
      if (!take("read.start", &Json::is_object)) fail("read.start", "object");
      read.start_digits = static_cast<unsigned>(number("read.start.digits", 1, 16));
      read.start_mod = static_cast<unsigned>(number("read.start.mod", 1, 128));
    }
    read.drop_bits = static_cast<unsigned>(number("read.dropBits", 0, (4 * read.digits) - 1, 0));
    read.fair = take_word("read.below", "fair");
    read.below = number("read.below", 1, UINT64_MAX, 0);
    if (take_word("read.otherwise", "tail")) read.otherwise = Reader::Otherwise::tail;
    if (has("read.otherwise")) read.otherwise = Reader::Otherwise::number;
    read.fallback = number("read.otherwise", 0, static_cast<std::uint64_t>(read.span() - 1), 0);
    return read;
  }

  Mapper mapper() {
    Mapper read;
    if (!take("result", &Json::is_object)) fail("result", "object");
    std::size_t ways = 0;
    for (std::size_t by = 0; by < mapper_keys.size(); ++by) {
      const std::string key = "result." + std::string(mapper_keys[by]);
      if (!has(key)) continue;
      ++ways;
      read.by = static_cast<Mapper::By>(by);
      read.range = take_word(key, "sides") ? 0 : number(key, 2, largest_result);
    }
    if (!fault_) fault_is_absence_ = ways == 0;
    if (ways != 1) fail("result", "one-way");
    read.add = number("result.add", 0, largest_result, 0);
    read.decimals = static_cast<unsigned>(number("result.decimals", 0, 4, 0));
    if (read.range == 0 && (read.add != 1 || read.decimals != 0 || read.by == Mapper::By::round))
      fail(read.add != 1 ? "result.add" : "result", "die");
    return read;
  }

  void check(Formula& formula) {
    formula.settle();
    const Reader& read = formula.reader;
    if (!formula.commits_to(Field::server_seed)) fail("commitment", "unseeded");
    if (!formula.uses(Field::server_seed)) fail("digest", "unseeded");
    if (read.start_mod - 1 + read.digits > (formula.digest.back().hash == Hash::sha256 ? 64U : 128U))
      fail("read.start.mod", "past-end");
    const Wide kept = read.bound(formula.mapper.range == 0 ? two_dice.sides : formula.mapper.range);
    if (kept < 2 || (formula.uses(Field::counter) && kept * keeps_one_in < read.span())) fail("read.below", "endless");
  }

  Values values_;
  std::optional<Finding> fault_;
  bool fault_is_absence_ = false;
};

}  // namespace

Template read_template(std::string_view text) {
  Template parts;
  while (!text.empty()) {
    const auto [open, end] = next_field(text);
    if (open > 0) parts.push_back({Field::literal, Form::text, std::string(text.substr(0, open))});
    if (open == end) break;
    Part& part = parts.emplace_back(Field::literal, Form::text, std::string(text.substr(open, end - open)));
    for (std::size_t field = 1; field < field_names.size(); ++field) {
      for (const Form form : {Form::text, Form::bytes, Form::u32}) {
        const Part known{static_cast<Field>(field), form, ""};
        if (std::string_view(part.text).contains(field_names[field]) && written(known) == part.text) part = known;
      }
    }
    text.remove_prefix(end);
  }
  return parts;
}

Expected<Formula> read_description(std::string_view json) {
  if (json.size() > limit::seed_bytes)
    return refuse(code::too_long, {{"field", "formula"}, {"limit", limit::seed_bytes}});
  const auto read = read_json(trim(json));
  if (read) return DescriptionReader(*read).read();
  const JsonFault& fault = read.error();
  return refuse(code::bad_formula,
                {{"field", "formula"}, {"key", excerpt(fault.key)}, {"problem", "json"}, {"position", fault.position}});
}

std::string describe(const Formula& formula) {
  const auto member = [](std::string_view key, std::uint64_t value) {
    return value == 0 ? "" : ",\"" + std::string(key) + "\":" + decimal(value);
  };
  const Reader& reader = formula.reader;
  const Mapper& mapper = formula.mapper;
  std::string text = R"({"format":"fairdice-formula","version":1,"name":)" + json_string(formula.name);
  text += R"(,"commitment":[)" + joined(formula.commitment, ",", written_step);
  text += R"(],"digest":[)" + joined(formula.digest, ",", written_step);
  text += R"(],"read":{"digits":)" + decimal(reader.digits);
  if (reader.start_digits > 0)
    text += R"(,"start":{"digits":)" + decimal(reader.start_digits) + member("mod", reader.start_mod) + "}";
  text += member("dropBits", reader.drop_bits) + (reader.fair ? R"(,"below":"fair")" : member("below", reader.below));
  if (reader.otherwise != Reader::Otherwise::unchecked)
    text += R"(,"otherwise":)" + (reader.otherwise == Reader::Otherwise::tail ? R"("tail")" : decimal(reader.fallback));
  text += R"(},"result":{")" + std::string(mapper_keys[static_cast<std::size_t>(mapper.by)]) + "\":";
  text += (mapper.range == 0 ? R"("sides")" : decimal(mapper.range)) + member("add", mapper.add) +
          member("decimals", mapper.decimals);
  return text + "}" + member("firstIndex", formula.first_index) + "}";
}

}  // namespace fairdice
