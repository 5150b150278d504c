#include "history/sheets.hpp"
#include "read/values.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

struct Limits {
  std::size_t file_bytes = limit::file_bytes;
  std::size_t receipt_bytes = limit::receipt_bytes;
  std::size_t seed_bytes = limit::seed_bytes;
  std::size_t match_bytes = limit::match_bytes;
  std::size_t events = limit::events;
  std::size_t seats = limit::seats;
};

std::optional<std::string> key_named(const std::string& key) {
  const auto field = field_named(key);
  return field == nullptr ? std::nullopt : std::optional<std::string>(key_of(field));
}

Expected<bool> check_json(const std::string& text, const std::string& what) {
  return read_document(text, what).transform([](Json) { return true; });
}

}  // namespace

void bind_reading() {
  Object<Limits>("Limits")
      .out<&Limits::file_bytes, &Limits::receipt_bytes, &Limits::seed_bytes, &Limits::match_bytes, &Limits::events,
           &Limits::seats>();
  Object<Entry>("Entry").in<&Entry::key, &Entry::text>();
  Object<Arrival>("Arrival").in<&Arrival::intact, &Arrival::typed, &Arrival::damaged, &Arrival::unused>();
  Object<Dispute>("Dispute").out<&Dispute::pin, &Dispute::match, &Dispute::game>();
  Object<Contents>("Contents")
      .out<&Contents::arrival>()
      .out<&Contents::receipt>("fields")
      .out<&Contents::names_client_seed, &Contents::dispute, &Contents::chain_roll, &Contents::record>();
  define<+[] { return Limits{}; }>("limits");
  define<key_named>("fieldNamed");
  define<read_contents>("readContents");
  define<entries_in_link>("entriesInLink");
  define<check_json>("checkJson");
  define<is_json_lines>("isJsonLines");
}

}  // namespace fairdice::binding
