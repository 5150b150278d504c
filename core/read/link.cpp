#include "link.hpp"

#include "live.hpp"
#include "roll_list.hpp"
#include "seats.hpp"
#include "settings.hpp"

namespace fairdice {

std::string fragment_of(const Receipt& receipt, bool typed) {
  // Before the values, so that no cut can take the mark and leave them whole.
  std::string link = "#check=" + link_check(receipt) + (typed ? "&typed=1" : "");
  for (const auto& [key, field] : all_fields) {
    if (!(receipt.*field).empty()) link.append("&").append(key).append("=").append(percent_encoded(receipt.*field));
  }
  return link;
}

Expected<std::string> write_link(Receipt receipt, std::string_view page_url, bool typed) {
  const std::string page(page_url.substr(0, page_url.find('#')));
  if (is_live(receipt))
    return read_live(receipt).transform(
        [&](const Account& game) { return page + fragment_of(write_live(game, Spelling::link), typed); });
  const auto settings = read_settings(receipt);
  if (!settings) return std::unexpected(settings.error());
  std::string& list = settings->shape.summed ? receipt.totals : receipt.rolls;
  if (const auto rolls = read_rolls(list, settings->shape)) list = format_rolls(*rolls);
  if (!receipt.seats.empty()) {
    const auto seats = read_seats(receipt.seats);
    if (!seats) return std::unexpected(seats.error());
    receipt.seats = write_seats(*seats);
  }
  return page + fragment_of(receipt, typed);
}

}  // namespace fairdice
