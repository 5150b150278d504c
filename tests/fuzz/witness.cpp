// Input: messages for the witness of seat 1, as links, one on each line. "ROOT" and "LINK" stand for its replies.

#include "play/witness.hpp"

#include "input.hpp"
#include "read/link.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fairdice;
  using fuzzing::require;
  Witness witness = Witness::create(1).value();
  std::string first_reply;
  std::string last_reply;
  for (std::string_view rest = fuzzing::text_of(data, size); !rest.empty();) {
    Receipt message;
    for (Entry& entry : link_entries(fuzzing::take(rest, '\n'))) {
      for (const auto& [name, reply] : {std::pair{"ROOT", &first_reply}, std::pair{"LINK", &last_reply}}) {
        if (entry.text.contains(name)) entry.text.replace(entry.text.find(name), 4, *reply);
      }
      const auto field = std::ranges::find(all_fields, entry.key, &ReceiptField::key);
      if (field != all_fields.end()) message.*field->text = entry.text;
    }
    const bool had_accused = witness.report().accuses;
    const auto reply = witness.see(message);
    last_reply = reply.value_or(last_reply);
    if (first_reply.empty()) first_reply = last_reply;

    // Saving loses nothing, a repeated message gets the same reply, and an accusation is final.
    Witness resumed = Witness::resume(witness.save()).value();
    require(resumed.save() == witness.save() && resumed.report().verdict == witness.report().verdict);
    require(resumed.see(message) == reply);
    require(!had_accused || (!reply && witness.report().accuses));
  }
  return 0;
}
