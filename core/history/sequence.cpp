#include "sequence.hpp"

#include "../read/commitment.hpp"
#include "../report/codes.hpp"
#include "../report/limits.hpp"
#include "../text/unicode.hpp"

namespace fairdice {
namespace {

Identity identity_of_seeds(const ByColumn<std::string_view>& pair) {
  const auto commitment = read_commitment(pair[Column::commitment]);
  const std::string_view client = pair[Column::client_seed];
  const std::string_view second = pair[Column::client_seed2];
  return {.server = commitment ? fingerprint(*commitment) : fingerprint(unwrap(pair[Column::server_seed]), 1),
          .client = fingerprint(cleaned(second), fingerprint(cleaned(client))),
          .spelling = fingerprint(second, fingerprint(client))};
}

using Numbered = std::pair<std::uint64_t, std::uint32_t>;

// For each number, the least one that has the same key.
std::vector<std::uint32_t> first_alike(std::vector<Numbered> keys) {
  std::ranges::sort(keys);
  std::vector<std::uint32_t> firsts(keys.size());
  for (std::size_t at = 0, first = 0; at < keys.size(); ++at) {
    if (keys[at].first != keys[first].first) first = at;
    firsts[keys[at].second] = keys[first].second;
  }
  return firsts;
}

}  // namespace

Identity identity_of(const ByColumn<std::string_view>& pair, const Expected<Terms>& settings) {
  Identity identity = identity_of_seeds(pair);
  if (settings) {
    const auto rest =
        (((settings->shape().dice * 512) + settings->shape().sides) * 2) + static_cast<unsigned>(settings->form());
    identity.settings = fingerprint(settings->formula.value_or(""), fingerprint(settings->salt.value_or(""), rest));
  }
  return identity;
}

void sort_for_sequence(BetTable& table) {
  std::vector<Numbered> servers;
  std::vector<Numbered> clients;
  for (std::uint32_t number = 0; number < table.pair_count(); ++number) {
    const Identity identity = identity_of_seeds(table.cells_of(number));
    servers.emplace_back(identity.server, number);
    clients.emplace_back(identity.server + identity.client, number);
  }
  const auto of_server = first_alike(std::move(servers));
  const auto of_client = first_alike(std::move(clients));
  const auto place = [&](const Bet& bet) {
    return std::tuple{of_server[bet.pair], of_client[bet.pair], bet.nonce, bet.line};
  };
  if (!std::ranges::is_sorted(table.bets(), {}, place)) std::ranges::sort(table.bets(), {}, place);
}

// Rows are one bet listed twice only if they are equal in every cell. Across sheets, the cells cannot be compared.
const Code& Sequence::overlap(const Bet& bet, const Identity& identity) const {
  if (bet.nonce != last_->nonce || identity != identity_ || table_->rolls_of(bet) != table_->rolls_of(*last_))
    return code::nonce_repeated;
  if (bet.sheet != last_->sheet) return code::nonce_in_two_tables;
  if (bet.others == last_->others) return code::duplicate_row;
  // Two exports that overlap may number or price one bet differently.
  const bool may_be_one = bet.id_length > 0 && table_->id_of(bet) == table_->id_of(*last_) && is_known(bet.time);
  return may_be_one && bet.time == last_->time ? code::nonce_in_two_tables : code::nonce_repeated;
}

void Sequence::add_to_play(const Bet& bet, const SeedPair& pair, bool continues, std::size_t count) {
  if (!continues) {
    play_.stretches.push_back({.begin = play_.bets.size(),
                               .commitment = pair.identity.server,
                               .server_seed = fingerprint(pair.receipt.server_seed),
                               .first_nonce = bet.nonce,
                               .line = bet.line,
                               .revealed_at = pair.revealed_at});
  }
  Stretch& stretch = play_.stretches.back();
  if (continues && bet.nonce > next_) {
    if (stretch.missing_within == 0) stretch.line = bet.line;
    stretch.missing_within += bet.nonce - next_;
  }
  play_.bets.push_back(&bet);
  stretch.end = play_.bets.size();
  stretch.of_whole_games = count > 1 && (!continues || stretch.of_whole_games);
}

bool Sequence::add(const Bet& bet, const SeedPair& pair, std::uint64_t first, std::size_t count) {
  const Identity& identity = pair.identity;
  const bool same_server = last_ != nullptr && identity.server == identity_.server;
  // A formula or a shape is one of a few values only while it stays the same. Chosen bet by bet, it picks the results.
  if (same_server && identity.settings != identity_.settings && !findings_->count_if_full(code::settings_vary))
    findings_->add(code::settings_vary, {{"line", bet.line}, {"otherLine", last_->line}});

  // The nonces of opening rolls lie far above all others.
  const bool continues = same_server && identity.client == identity_.client && bet.nonce - first <= last_->nonce;
  // A whole game ends with its reveal, so a second game on that seed was played with it known.
  if (!continues && same_server && last_count_ > 1 && count > 1)
    findings_->add(code::seed_reused, {{"line", bet.line}, {"otherLine", last_->line}});
  // Under a formula that takes no nonce, every bet on one pair has the same.
  const bool overlaps = continues && (first < next_ || !pair.settings->scheme->takes_index);
  if (!overlaps && bet.nonce <= limit::index) add_to_play(bet, pair, continues, count);
  bool is_new = true;
  if (overlaps) {
    const Code& code = overlap(bet, identity);
    findings_->add(code, {{"line", bet.line}, {"otherLine", last_->line}, {"nonce", first}});
    is_new = code != code::duplicate_row;
    if (first + count < next_) return is_new;
  }
  last_ = &bet;
  identity_ = identity;
  next_ = first + count;
  last_count_ = count;
  return is_new;
}

}  // namespace fairdice
