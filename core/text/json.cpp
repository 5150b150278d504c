#include "json.hpp"

#include "unicode.hpp"

namespace fairdice {
namespace {

// The stream only finds where a number or a string ends. These hold what lies between to RFC 8259.
bool is_json_number(std::string_view text) {
  const auto take = [&text](std::string_view marks, std::size_t most) {
    const std::size_t count = std::min({text.find_first_not_of(marks), text.size(), most});
    text.remove_prefix(count);
    return count > 0;
  };
  const auto take_digits = [&take] { return take("0123456789", SIZE_MAX); };
  take("-", 1);
  if (!take("0", 1) && !take_digits()) return false;
  if (take(".", 1) && !take_digits()) return false;
  if (!take("eE", 1)) return text.empty();
  take("+-", 1);
  return take_digits() && text.empty();
}

bool has_control(std::string_view text) {
  return std::ranges::count_if(bytes_of(text), [](std::uint8_t byte) { return byte < ' '; }) > 0;
}

class JsonChecker {
 public:
  JsonChecker(std::string_view text, std::size_t most_values) : text_(text), stream_(text), values_left_(most_values) {}

  std::expected<Json, JsonFault> check() {
    const Json whole = check_value(0);
    // The stream lets go of its keys when it finishes.
    std::string key(key_);
    stream_.finish();
    if (!stream_.failed()) return whole;
    const std::size_t position = count_characters(text_.substr(0, stream_.offset())) + 1;
    return std::unexpected(JsonFault{fault_, stream_.failed_line(), position, std::move(key)});
  }

 private:
  using Kind = JsonFault::Kind;
  using Member = std::pair<std::string_view, Json>;

  [[nodiscard]] std::string_view read_since(std::size_t start) const {
    return text_.substr(start, stream_.offset() - start);
  }

  void fail(Kind fault) {
    if (!stream_.failed()) fault_ = fault;
    stream_.fail();
  }

  // NOLINTBEGIN(misc-no-recursion): no deeper than JsonStream::deepest.
  Json check_value(std::size_t depth) {
    if (depth > JsonStream::deepest) fail(Kind::too_deep);
    if (values_left_-- == 0) fail(Kind::too_many_values);
    const char mark = stream_.peek();
    const std::size_t start = stream_.offset();
    if (stream_.take('{') || stream_.take('[')) {
      check_items(mark == '{', depth);
      return {read_since(start)};
    }
    stream_.scalar();
    const Json value{read_since(start)};
    if (value.is_number() ? !is_json_number(value.written) : has_control(value.written)) fail(Kind::grammar);
    return value;
  }

  void check_items(bool of_object, std::size_t depth) {
    if (++objects_ > most_json_objects) fail(Kind::too_many_objects);
    const std::size_t first = members_.size();
    for (std::size_t count = 0; stream_.next_item(of_object ? '}' : ']', count);) {
      stream_.peek();
      const std::size_t start = stream_.offset();
      const std::string_view key = of_object ? stream_.key() : "";
      if (const std::string_view written = read_since(start); has_control(written.substr(0, written.rfind('"'))))
        fail(Kind::grammar);
      if (!key.empty()) key_ = key;
      const Json value = check_value(depth + 1);
      if (of_object) members_.emplace_back(key, value);
    }
    if (!stream_.failed()) check_repeats(std::span(members_).subspan(first));
    members_.resize(first);
  }
  // NOLINTEND(misc-no-recursion)

  void check_repeats(std::span<Member> members) {
    const auto content = [](Json value) { return value.is_scalar() ? value.text() : squeeze(value.written); };
    // Comparing lengths first spares comparing most keys.
    std::ranges::sort(members, {}, [](const Member& member) { return std::pair{member.first.size(), member.first}; });
    const auto repeat = std::ranges::adjacent_find(members, [&content](const Member& one, const Member& other) {
      return one.first == other.first && content(one.second) != content(other.second);
    });
    if (repeat == members.end()) return;
    key_ = repeat->first;
    fail(Kind::repeated_key);
  }

  std::string_view text_;
  JsonStream stream_;
  std::size_t values_left_;
  std::size_t objects_ = 0;
  // Those of every object that is still open.
  std::vector<Member> members_;
  std::string_view key_;
  Kind fault_ = Kind::grammar;
};

}  // namespace

std::string Json::text() const {
  if (is_string() || is_null()) return std::string(JsonStream(written).scalar());
  if (!is_number() || !written.contains('.') || written.contains('e') || written.contains('E'))
    return std::string(written);
  const std::size_t last = written.find_last_not_of('0');
  return std::string(written.substr(0, written[last] == '.' ? last : last + 1));
}

Json Json::next_in(JsonStream& stream) const {
  stream.peek();
  const std::size_t start = stream.offset();
  stream.skip_value();
  return {written.substr(start, stream.offset() - start)};
}

Json Json::member(std::string_view key) const {
  Json found{"null"};
  each([&](std::string_view name, Json value) { found = name == key ? value : found; });
  return found;
}

std::expected<Json, JsonFault> read_json(std::string_view text, std::size_t most_values) {
  return JsonChecker(text, most_values).check();
}

}  // namespace fairdice
