// Reads a link as it comes out of a chat, a mail or a file.

#include <ranges>

#include "keys.hpp"

namespace fairdice {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view white_space = " \t\r\n";
// Past these, a text is not searched for the link within it.
constexpr std::size_t longest_message = std::size_t{1} << 20U;
constexpr std::size_t most_lines = 200;

// The start of the text, while it has only letters, digits and these marks.
std::string_view leading_word(std::string_view text, std::string_view marks) {
  const auto end = std::ranges::find_if(text, [marks](char c) { return !is_alphanumeric(c) && !marks.contains(c); });
  return {text.begin(), end};
}

bool starts_like(std::string_view text, std::string_view lower) {
  return lower_case(text.substr(0, lower.size())) == lower;
}

bool starts_with_key(std::string_view text) {
  const std::size_t length = leading_word(text, "_-").size();
  return length > 0 && (text.substr(length).starts_with('=') || starts_like(text.substr(length), "%3d"));
}

// Undoes an HTML page's "&amp;", however often it was applied.
std::string without_entities(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = std::min(find_byte(text, '&') + 1, text.size());
    plain += text.substr(0, end);
    for (text.remove_prefix(end); starts_like(text, "amp;");) text.remove_prefix(4);
  }
  return plain;
}

// Some apps encode the "#", and some the whole fragment.
std::string fragment_in(std::string& link) {
  std::size_t at = link.find('#');
  std::size_t mark = 1;
  if (at == none) {
    mark = 3;
    for (at = link.find("%23"); at != none && !starts_with_key(std::string_view(link).substr(at + mark));)
      at = link.find("%23", at + mark);
  }
  if (at == none) return "";
  std::string fragment = link.substr(at + mark);
  link.resize(at);
  if (fragment.empty() || fragment.contains('=') || fragment.contains('&')) return fragment;
  return link_entries(fragment).front().key;
}

// Trackers add their "?key=" after whatever the link ends in.
void part_trackers(std::string& pairs) {
  for (std::size_t at = pairs.find('?'); at != none; at = pairs.find('?', at + 1)) {
    const std::string_view key = leading_word(std::string_view(pairs).substr(at + 1), "_");
    const bool is_tracker = key.starts_with("utm_") || key.ends_with("clid") || is_among("igshid si ref", key);
    if (is_tracker && pairs[at + 1 + key.size()] == '=') pairs[at] = '&';
  }
}

// A client seed may really end in a bracket or in words, so nothing is taken off its end.
bool ends_in_client_seed(std::string_view pairs) {
  const std::string_view last = pairs.substr(pairs.rfind('&') + 1);
  const std::string key = lower_case(last.substr(0, std::min(last.rfind('='), longest_message)));
  return last.contains('=') && key.contains("client");
}

std::string_view without_closers(std::string_view pairs) {
  constexpr auto closers =
      std::to_array<std::string_view>({")", "]", "}", ">", ".", ",", ";", "!", "\"", "'", "”", "’", "»"});
  for (;;) {
    const auto closer = std::ranges::find_if(closers, [pairs](std::string_view mark) { return pairs.ends_with(mark); });
    if (closer == closers.end()) return pairs;
    pairs.remove_suffix(closer->size());
  }
}

std::string site_of(std::string_view link) {
  link = {std::ranges::find_if(link, is_alphanumeric), link.end()};
  if (starts_like(link, "http://") || starts_like(link, "https://")) link.remove_prefix(link.find('/') + 2);
  const std::string_view host = leading_word(link, "_.-");
  return std::string(link.substr(host.size()).starts_with('/') ? host : "");
}

Expected<Contents> gather_link(std::string_view link) { return gather(entries_in_link(link), site_of(link)); }

bool starts_address(std::string_view text) {
  if (text.starts_with("http:") || text.starts_with("https:") || text.starts_with("file:")) return true;
  const std::string_view path = leading_word(text, "_./-");
  const std::string_view after = text.substr(path.size());
  const bool is_page = path.ends_with(".html") || path.ends_with(".htm");
  return (path.contains('/') && !path.starts_with('/')) ||
         (is_page && (after.starts_with('?') || after.starts_with('#')));
}

std::size_t find_address(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool starts_word =
        at == 0 || std::string_view(" \t\r\n(<\"'").contains(text[at - 1]) || text.substr(0, at).ends_with("“");
    if (starts_word && starts_address(text.substr(at))) return at;
  }
  return none;
}

// Without the line breaks that a mail put in, nor the marks with which it quotes a line.
std::string unwrapped(std::string_view text, std::string_view between) {
  const auto unquoted = [](std::string_view line) {
    return trim(line.substr(std::min(line.find_first_not_of("> \t"), line.size())));
  };
  return joined(split(text, "\r\n"), between, unquoted);
}

// Where a link has a `check`, that shows which of the words after it are part of it.
std::optional<Contents> read_to_check(std::string_view text) {
  std::string link;
  for (const std::string_view word : split(text, white_space) | std::views::take(most_lines)) {
    link += word;
    if (text.substr(word.data() + word.size() - text.data()).contains('=') || !link.contains("check=")) continue;
    if (auto contents = gather_link(link); contents && !contents->arrival.damaged) return std::move(*contents);
  }
  return std::nullopt;
}

// Without a check, only words that could be no part of a value are left out.
std::string_view without_last_words(std::string_view text) {
  if (ends_in_client_seed(text)) return text;
  const std::size_t tail = text.find_last_of("0123456789=&") + 1;
  for (std::size_t at = text.find_first_of(white_space, tail); at < text.size() - 1;
       at = text.find_first_of(white_space, at + 1)) {
    std::string_view rest = text.substr(at + 1);
    const char32_t c = take_character(rest);
    // Dice can be written as pictures, and in wide digits.
    const bool is_die = (c >= U'⚀' && c <= U'⚅') || (c >= U'０' && c <= U'９');
    if (c < 0x80 ? is_letter(static_cast<char>(c)) || c == '-' : !is_die) return text.substr(0, at);
  }
  return text;
}

}  // namespace

std::vector<Entry> entries_in_link(std::string_view link) {
  std::string address = without_entities(trim(link));
  const std::string fragment = fragment_in(address);
  const bool is_bare = fragment.empty() && starts_with_key(address);
  std::string pairs = is_bare ? address : address.substr(std::min(address.find('?'), address.size() - 1) + 1);
  pairs.append(pairs.empty() || fragment.empty() ? "" : "&").append(fragment);
  part_trackers(pairs);
  // Our own links never end in punctuation, and say so with their `check`.
  const bool keeps_end = ends_in_client_seed(pairs) && !pairs.starts_with("check=") && !pairs.contains("&check=");
  return link_entries(keeps_end ? pairs : without_closers(pairs));
}

Expected<Contents> read_link(std::string_view message) {
  const std::size_t start = message.size() < longest_message ? find_address(message) : none;
  if (start == none) return gather_link(message);
  const std::string_view link = message.substr(0, start).contains('=') ? message : message.substr(start);
  if (std::ranges::all_of(link, [](char c) { return c > ' ' && c <= '~'; })) return gather_link(link);
  if (auto contents = read_to_check(without_hidden(unwrapped(link, " ")))) return std::move(*contents);
  return gather_link(unwrapped(without_last_words(unwrapped(link, "\n")), ""));
}

}  // namespace fairdice
