#include "log_line.hpp"

#include <utility>

#include "../read/seats.hpp"

namespace fairdice {
namespace {

constexpr std::size_t most_tokens = 5000;

constexpr std::string_view rolling_words =
    "roll rolls rolled rolling threw throws tossed würfelt würfelte gewürfelt tira tiró tirada sacó lanzó attı "
    "бросил бросила бросает выбросил выбросила έριξε انداخت";
constexpr std::string_view fillers = "a an and has just by und y";
constexpr std::string_view counters = "round turn game roll";
constexpr std::string_view labels = "round turn game result total dice i";

bool has_any(std::string_view text, std::string_view marks) {
  return text.find_first_of(marks) != std::string_view::npos;
}

bool is_lettered(char32_t c) {
  const bool is_symbol = (c >= U'\u2000' && c <= U'\u2bff') || c >= U'\U0001f000' || c == U'×';
  return c < 0x80 ? is_letter(static_cast<char>(c)) : c >= U'À' && !is_symbol && !is_invisible(c);
}

bool is_numeral(char32_t c) { return is_digit(c) || (c >= U'⚀' && c <= U'⚅'); }

bool has_character(std::string_view text, bool (&test)(char32_t)) {
  while (!text.empty()) {
    if (test(take_character(text))) return true;
  }
  return false;
}

struct Token {
  enum class Kind : std::uint8_t { word, number, dice };

  Kind kind;
  std::string_view text;
  // The spaces and marks before it.
  std::string_view gap;

  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is(std::string_view words) const { return text.size() < 20 && is_among(words, lower_case(text)); }
  void extend_to(const Token& last) { text = {&text.front(), &last.text.back() + 1}; }
};
using Tokens = std::vector<Token>;
using enum Token::Kind;

// "2d6", "d20", "2W6", or anything that starts like those.
bool is_notation(std::string_view text) {
  const std::size_t letter = text.find_first_not_of("0123456789");
  return letter + 1 < text.size() && std::string_view("dDwW").contains(text[letter]) &&
         (is_digit(text[letter + 1]) || (letter > 0 && text.substr(letter + 1) == "F"));
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  const char* gap = text.data();
  const char* start = gap;
  for (bool is_open = false; !text.empty() && tokens.size() < most_tokens;) {
    const char* at = text.data();
    const char32_t c = take_character(text);
    const bool was_open = std::exchange(is_open, is_numeral(c) || is_lettered(c) || (c == '_' && is_open));
    if (!is_open) continue;
    if (!was_open) tokens.push_back({number, {}, {gap, start = at}});
    gap = text.data();
    Token& token = tokens.back();
    token.text = {start, gap};
    if (!is_numeral(c)) token.kind = word;
  }
  for (Token& token : tokens) token.kind = token.kind == word && is_notation(token.text) ? dice : token.kind;
  return tokens;
}

// A time of day goes, with the date before it. So does "Round 3", and "Player 1" becomes one word.
void drop_stamps(Tokens& tokens) {
  const auto starts_with_digit = [&tokens](std::size_t at) {
    return at < tokens.size() && is_digit(tokens[at].text.front());
  };
  const auto erase = [&tokens](std::size_t from, std::size_t to) {
    tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(from), tokens.begin() + static_cast<std::ptrdiff_t>(to));
  };
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].gap != ":" || !starts_with_digit(at) || !starts_with_digit(at - 1) || tokens[at - 1].kind == dice)
      continue;
    std::size_t first = at;
    while (first > 0 && starts_with_digit(first - 1)) --first;
    while (starts_with_digit(at) && tokens[at].gap.size() == 1 && has_any(tokens[at].gap, ":.")) ++at;
    erase(first, at < tokens.size() && tokens[at].is("am pm") ? at + 1 : at);
    break;
  }
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at].kind != word || !tokens[at + 1].is_number() || has_any(tokens[at + 1].gap, ":,;|\t")) continue;
    const bool is_last = at + 2 == tokens.size();
    const bool is_label = !is_last && has_any(tokens[at + 2].gap, ":");
    const bool is_verb = tokens[at].is(rolling_words);
    if (tokens[at].is(counters) && (is_label || !is_verb)) {
      erase(at, at + 2);
    } else if ((is_label && !is_verb && starts_with_digit(at + 2)) || (!is_last && tokens[at].is("player seat"))) {
      tokens[at].extend_to(tokens[at + 1]);
      erase(at + 1, at + 2);
    }
  }
}

// "Double 4s" and "double fours" are two numbers, and a picture's name such as "dice_4" is one.
void spell_out_faces(Tokens& tokens) {
  constexpr std::array faces{"1 1s ones", "2 2s twos", "3 3s threes", "4 4s fours", "5 5s fives", "6 6s sixes"};
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (token.text.size() == 6 && token.text.starts_with("dice_")) token = {number, token.text.substr(5), token.gap};
    const bool is_double =
        at > 0 && tokens[at - 1].is("double") && (at + 1 == tokens.size() || !tokens[at + 1].is_number());
    for (const std::string_view face : faces) {
      if (!is_double || !token.is(face)) continue;
      tokens[at - 1] = {number, face.substr(0, 1), tokens[at - 1].gap};
      token = {number, face.substr(0, 1), "-"};
    }
  }
}

class LineReader {
 public:
  explicit LineReader(std::string_view text) : text_(text), tokens_(tokens_of(text)) {
    drop_stamps(tokens_);
    spell_out_faces(tokens_);
  }

  LogLine read() {
    const bool is_comment = trim(text_).starts_with('#') || trim(text_).starts_with("//");
    if (is_comment || std::ranges::all_of(tokens_, [](const Token& token) { return token.kind == word; })) return {};
    const std::size_t verb = find(0, [](const Token& t) { return t.kind == dice || t.is(rolling_words); });
    if (verb < tokens_.size()) read_rolling(verb);
    if (verb == tokens_.size()) read_plain();
    const std::size_t open = text_.rfind('<');
    const std::size_t close = text_.find('>', open);
    if (close != std::string_view::npos && verb < tokens_.size())
      line_.player = text_.substr(open + 1, close - open - 1);
    return std::move(line_);
  }

 private:
  // Numbers that stand together, from `first` up to `end`.
  struct Group {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t count = 0;
  };

  [[nodiscard]] std::size_t find(std::size_t from, auto test) const {
    return std::find_if(tokens_.begin() + static_cast<std::ptrdiff_t>(from), tokens_.end(), test) - tokens_.begin();
  }
  [[nodiscard]] bool is_word_at(std::size_t at, std::string_view words) const {
    return at < tokens_.size() && tokens_[at].is(words);
  }

  // A bracket, a colon or an equals sign ends a group, but "(3)+(4)" and "a 3 and a 4" are one.
  [[nodiscard]] std::vector<Group> groups_from(std::size_t at) const {
    std::vector<Group> groups;
    for (bool is_open = false; at < tokens_.size(); ++at) {
      const std::string_view gap = tokens_[at].gap;
      is_open &= !has_any(gap, ":=>.") && !gap.contains("→") && has_any(gap, "([{") == has_any(gap, ")]}");
      if (tokens_[at].is_number()) {
        if (!std::exchange(is_open, true)) groups.push_back({at});
        groups.back().end = at + 1;
        ++groups.back().count;
      } else if (!is_word_at(at, fillers)) {
        // "Rolls 2 dice" gives no result.
        if (std::exchange(is_open, false) && is_word_at(at, "dice die sided times")) groups.pop_back();
      }
    }
    return groups;
  }

  // Dice that are joined by more than a space or a comma are one roll, and never a list of totals.
  void take(const Group& group) {
    for (std::size_t at = group.first; at < group.end; ++at) {
      const bool is_joined =
          !tokens_[at].is_number() || trim(tokens_[at].gap).find_first_not_of(",;\"") != std::string_view::npos;
      if (at > group.first) line_.numbers += is_joined ? '-' : ' ';
      if (tokens_[at].is_number()) line_.numbers += tokens_[at].text;
    }
    line_.pattern += group.count > 1 ? " ##" : " #";
  }

  [[nodiscard]] bool joins_name(std::size_t at) const {
    return tokens_[at].kind == word && tokens_[at - 1].kind == word && !has_any(tokens_[at].gap, ":,;|\t()[]<>@!?");
  }

  // The words that end at `last`, or else the nearest before them that are no label. Gives where they start.
  std::size_t take_name(std::size_t last, std::size_t least = 0) {
    for (; last + 1 > least; --last) {
      if (tokens_[last].kind != word || is_word_at(last, fillers) || is_word_at(last, labels)) continue;
      std::size_t first = last;
      while (first > least && joins_name(first) && !is_word_at(first - 1, fillers)) --first;
      Token name = tokens_[first];
      name.extend_to(tokens_[last]);
      line_.player = name.text;
      return first;
    }
    return 0;
  }

  // Gives the place after the dice and what is added to them.
  std::size_t take_dice(std::size_t at) {
    std::string name = lower_case(tokens_[at].text);
    std::ranges::replace(name, 'w', 'd');
    const std::string_view after = text_.substr(tokens_[at].text.data() + tokens_[at].text.size() - text_.data());
    const auto changes_them = [&](const Token& token) {
      return token.kind == dice ? token.text != tokens_[at].text || has_any(token.gap, "+-")
                                : token.is("advantage disadvantage adv dis");
    };
    const auto shape = read_shape_name(name);
    if (shape) line_.shape = *shape;
    line_.is_unweighable = !shape || has_any(after.substr(0, 1), "!<>") ||
                           find(at + 1, changes_them) < tokens_.size() ||
                           std::ranges::any_of(std::span(tokens_).first(at), changes_them);
    line_.pattern = line_.is_unweighable ? name + "?" : "dice";
    for (++at; at < tokens_.size() && tokens_[at].is_number(); ++at) {
      const std::string_view sign = trim(tokens_[at].gap);
      if (sign != "+" && sign != "-") break;
      line_.modifier += (sign == "+" ? 1 : -1) * static_cast<int>(read_number(tokens_[at].text, 9999).value_or(0));
    }
    return at;
  }

  // Where a line has both, the dice are in brackets, and the other number is their total.
  std::optional<Group> result_among(std::vector<Group> groups) {
    if (groups.empty()) return std::nullopt;
    const auto value = [this](std::size_t at) { return read_number(tokens_[at].text, most_sides).value_or(0); };
    for (const Group& group : groups) {
      if (!has_any(tokens_[group.first].gap, "([{") || (!line_.shape && group.count == 1)) continue;
      // "Rolls 57 (1-100)" names the die.
      const bool is_range = !line_.shape && group.first > groups.front().first && group.count == 2 &&
                            value(group.first) == 1 && tokens_[group.first + 1].gap == "-" &&
                            value(group.first + 1) >= std::max<std::uint64_t>(value(groups.front().first), 2);
      if (is_range) line_.shape = Shape{1, static_cast<unsigned>(value(group.first + 1))};
      line_.modifier = 0;
      return is_range ? groups.front() : group;
    }
    // "1d20+5 = 12 + 5 = 17" has the modifier again.
    Group& first = groups.front();
    if (line_.modifier != 0 && first.count > 1 && groups.size() > 1 &&
        std::cmp_equal(value(first.end - 1), std::abs(line_.modifier)))
      first = {first.first, first.end - 1, first.count - 1}, line_.modifier = 0;
    return first;
  }

  void read_rolling(std::size_t verb) {
    const std::size_t notation = find(verb, [](const Token& token) { return token.kind == dice; });
    const bool has_dice = notation < tokens_.size();
    line_.pattern = lower_case(tokens_[verb].text);
    const std::size_t rest = has_dice ? take_dice(notation) : verb + 1;
    auto result = result_among(groups_from(rest));
    // In "I need 2d6 to make 8", nothing leads from the dice to the number.
    if (result && has_dice && result->first > rest && trim(tokens_[result->first].gap).empty() &&
        !is_word_at(result->first - 1, "got gets rolled rolls result total a an"))
      result.reset();
    if (const auto before = groups_from(verb);
        !result && !before.empty() && before.front().end <= notation && verb < notation && has_dice)
      result = before.front();
    const std::size_t name = verb > 0 ? take_name(verb - 1) : 0;
    if (!result || line_.is_unweighable) return;
    if (line_.player.empty()) take_name(tokens_.size() - 1, std::max(result->end, rest));
    const bool is_quoted =
        !has_dice && std::ranges::any_of(std::span(tokens_).subspan(name, verb - name), [this](const Token& token) {
          return &token != tokens_.data() && token.gap.contains(':');
        });
    const bool is_bare = has_dice && verb == notation && rest < tokens_.size() && has_any(tokens_[rest].gap, ",;|\t");
    line_.reason = is_bare ? LogLine::Reason::bare : LogLine::Reason::named;
    if (is_quoted || trim(text_).ends_with('?')) line_.reason = LogLine::Reason::said;
    take(*result);
  }

  // The name is all that comes before a colon or a separator, or else the first word.
  void read_plain() {
    std::vector<Group> groups = groups_from(0);
    // A number at the start counts the lines, if there is another.
    if (groups.size() > 1 && groups.front().first == 0) groups.erase(groups.begin());
    const std::size_t first = find(0, [](const Token& token) { return token.kind == word; });
    std::size_t end = std::min(first + 1, tokens_.size());
    while (end < tokens_.size() && joins_name(end)) ++end;
    if (end < tokens_.size() && !has_any(tokens_[end].gap, ":,;|\t>")) end = first + 1;
    if (first < tokens_.size()) take_name(end - 1, first);
    for (const Token& token : std::span(tokens_).subspan(end)) {
      if (token.kind == word && !token.is(fillers)) line_.pattern += lower_case(token.text) + ' ';
    }
    // "3+4=7" has one result.
    if (groups.size() == 2 && trim(tokens_[groups.back().first].gap) == "=") groups.pop_back();
    if (groups.size() != 1) return;
    line_.reason = line_.pattern.empty() ? LogLine::Reason::bare : LogLine::Reason::alone;
    take(groups.front());
  }

  std::string_view text_;
  Tokens tokens_;
  LogLine line_;
};

}  // namespace

bool has_word(std::string_view text) { return has_character(text, is_lettered); }
bool has_number(std::string_view text) { return has_character(text, is_numeral); }

LogLine read_log_line(std::string_view text) { return LineReader(text).read(); }

}  // namespace fairdice
