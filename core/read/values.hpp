#pragma once

// Every value in a JSON object, with its place. Receipts and the rows of a history are both read through this.

#include "../kernel/link.hpp"
#include "../report/finding.hpp"
#include "../text/json.hpp"

namespace fairdice {

// `what` names the document in a refusal.
Expected<Json> read_document(std::string_view text, std::string_view what, std::size_t most_values = most_json_values);

struct Placed {
  // The keys that lead to it, with dots between them.
  std::string path;
  // Where the path leads through a list of objects, each of them adds its value.
  std::vector<Json> values;
  bool in_list = false;
};

// A formula, a table's seats and a list of plain values each stay whole. So may every list.
enum class Lists : std::uint8_t { opened, whole };
Expected<std::vector<Placed>> values_in(Json object, Lists lists = Lists::opened);
bool is_list_of_objects(Json value);

// A list of rolls as people write it: [[4, 5], [1, 5]] is "4-5 1-5". Nothing if it holds what no roll is made of.
std::optional<std::string> rolls_text(Json value);
// Adds the value as the text of this field, or of none if that is null. Refuses a value that the field cannot hold.
Expected<void> add_entries(const Placed& placed, Term field, std::vector<Entry>& entries);

}  // namespace fairdice
