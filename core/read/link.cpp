#include "link.hpp"

#include "roll_list.hpp"
#include "seats.hpp"
#include "settings.hpp"

namespace fairdice {
namespace {

// Chat apps drop punctuation from the end of a link, so a value's last character is never left as punctuation.
void append_encoded(std::string& link, std::string_view value) {
  for (std::size_t at = 0; at < value.size(); ++at) {
    const char c = value[at];
    if (is_alphanumeric(c) || ((c == '-' || c == '.') && at + 1 < value.size())) {
      link += c;
    } else {
      link += "%" + to_hex(bytes_of(value.substr(at, 1)));
    }
  }
}

}  // namespace

std::string link_check(const Receipt& receipt) {
  Sha256 hash;
  for (const auto& [key, field] : all_fields) {
    const std::string& value = receipt.*field;
    // Sites add their own `gameId` to links, and only a signature rests on it.
    if (field == &Receipt::game_id && receipt.operator_signature.empty()) continue;
    if (!value.empty()) hash.update(bytes_of(key + (":" + decimal(value.size()) + ":"))).update(bytes_of(value));
  }
  return to_hex(hash.digest()).substr(0, 8);
}

Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed) {
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  std::string& list = settings->shape.summed ? receipt.totals : receipt.rolls;
  if (const auto rolls = read_rolls(list, settings->shape)) list = format_rolls(*rolls);
  if (!receipt.seats.empty()) {
    const auto seats = read_seats(receipt.seats);
    if (!seats) return std::unexpected(seats.error());
    receipt.seats = write_seats(*seats);
  }
  return std::string(page_url.substr(0, page_url.find('#'))) + fragment_of(receipt, typed);
}

std::string fragment_of(const Receipt& receipt, bool typed) {
  // Before the values, so that no cut can take the mark and leave them whole.
  std::string link = "#check=" + link_check(receipt) + (typed ? "&typed=1" : "");
  for (const auto& [key, field] : all_fields) {
    if ((receipt.*field).empty()) continue;
    link.append("&").append(key).append("=");
    append_encoded(link, receipt.*field);
  }
  return link;
}

}  // namespace fairdice
