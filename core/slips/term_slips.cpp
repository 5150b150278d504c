// Slips that are inferred from the rolls: the search for terms under which a list follows.

#include "../formulas/search.hpp"
#include "../read/roll_list.hpp"
#include "chance.hpp"
#include "slips.hpp"

namespace fairdice {
namespace {

constexpr std::size_t probe_length = 32;

struct Guess {
  Terms terms;
  // How it departs from what the receipt states.
  bool other_formula = false;
  bool other_start = false;
  bool other_client_seed = false;
  std::size_t ties = 0;

  [[nodiscard]] std::size_t slips() const {
    return std::ranges::count(std::array{other_formula, other_start, other_client_seed, ties > 0}, true);
  }
  // Leaving out one tie and counting from 1 give the same rolls, and the tie is the likelier.
  [[nodiscard]] std::size_t rank() const { return (2 * slips()) + (ties == 0 ? 1 : 0); }
};

// Each space, or all of them, turned back into what it may have been.
void add_unspaced(std::vector<std::string>& seeds, const std::string& seed, std::string_view meant) {
  std::string all = seed;
  std::size_t spaces = 0;
  for (std::size_t at = seed.rfind(' '); at != std::string::npos; at = seed.substr(0, at).rfind(' ')) {
    all.replace(at, 1, meant);
    if (++spaces <= 4) add_new(seeds, std::string(seed).replace(at, 1, meant));
  }
  add_new(seeds, all);
}

// What a chat app, a keyboard, a spreadsheet or a careless link writer does to a seed, undone.
std::vector<std::string> mended_client_seeds(const std::string& given, Normalizer normalize) {
  const std::string clean = cleaned(given);
  // As given too: a seed may really end in a quotation mark or a "+".
  std::vector<std::string> seeds{clean};
  add_new(seeds, given);
  for (const std::string& seed : std::vector(seeds)) add_unspaced(seeds, seed, "+");
  for (const std::string& seed : normalize == nullptr ? std::vector<std::string>{} : seeds) {
    for (const char* form : {"NFC", "NFD", "NFKC"}) add_new(seeds, normalize(seed, form));
  }
  add_unspaced(seeds, clean, "");
  for (const std::string& seed : unlabelled(clean)) add_new(seeds, seed);
  if (!clean.empty()) {
    std::string capitals = clean;
    for (char& c : capitals) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    for (const std::string& recased : {lower_case(clean), capitals}) {
      add_new(seeds, recased);
      add_new(seeds, recased.front() + clean.substr(1));
    }
  }
  if (read_number(clean, UINT64_MAX)) {
    for (const char* zeros : {"0", "00", "000"}) add_new(seeds, zeros + clean);
  }
  return seeds;
}

// The stated terms, with each spelling of the client seeds. These are no slips.
std::vector<Guess> spellings_of(const Terms& terms) {
  std::vector<Guess> all;
  const std::string given = terms.client_seed.value_or("");
  const auto add = [&](std::string_view seed, const std::optional<std::string>& second) {
    const auto is_same = [&](const Guess& g) {
      return g.terms.client_seed.value_or("") == seed && g.terms.client_seed2 == second;
    };
    if (std::ranges::any_of(all, is_same)) return;
    all.push_back({terms});
    all.back().terms.client_seed = unless_empty(seed);
    all.back().terms.client_seed2 = second;
  };
  const auto second = unless_empty(cleaned(terms.client_seed2.value_or("")));
  for (const std::string& seed : {cleaned(given), std::string(trim(given)), given}) add(seed, second);
  add(given, terms.client_seed2);
  return all;
}

// The same guess under another formula, unless the seeds or the dice rule that formula out.
std::optional<Guess> under(const std::shared_ptr<const Scheme>& scheme, Guess guess) {
  Terms& terms = guess.terms;
  const Terms before = terms;
  if (scheme == before.scheme) return guess;
  if (before.shape() != before.scheme->shape || (scheme->takes_client_seed2 && !terms.client_seed2))
    return std::nullopt;
  terms.name_scheme(scheme);
  terms.dice.reset();
  const Index start{before.start().number, scheme->first_index.opening && before.start().number == 0};
  if (terms.start() != start) terms.first_index = start;
  if (terms.commitment && terms.form() != before.form()) terms.commit_over = before.form();
  guess.other_formula = true;
  return is_unfit({terms}, 0) ? std::nullopt : std::optional(guess);
}

void add_starts(const Guess& guess, std::vector<Guess>& guesses) {
  const auto add_with_ties = [&guesses](Guess from) {
    if (from.slips() > 0) guesses.push_back(from);
    if (from.terms.shape() != two_dice || !from.terms.includes_opening()) return;
    const Game game{from.terms};
    from.ties = Dice(game).ties({{two_dice, {}}}, 0);
    from.terms.first_index = Index{game.terms.start().number + from.ties, game.terms.start().opening};
    if (from.ties > 0 && from.terms.start().number <= limit::index) guesses.push_back(from);
  };
  add_with_ties(guess);
  const std::uint64_t first = guess.terms.start().number;
  if (first > 1) return;
  Guess other = guess;
  other.other_start = true;
  other.terms.first_index = Index{1 - first, guess.terms.scheme->first_index.opening && first == 1};
  add_with_ties(other);
}

// A guess, and how the whole list compares under it.
struct Fit {
  Guess guess;
  // Among the first rolls. 0 unless most of them agree.
  std::size_t agreeing = 0;
  bool in_any_order = false;
  Alignment alignment{};
};

// No slip can excuse a broken commitment.
bool may_guess(const Terms& given, const SlipTools& tools) { return tools.thorough && !is_unfit({given}, 0); }

// Every combination of the usual slips that gives rolls of this shape, the simplest first.
std::vector<Guess> guesses_for(Shape shape, const Terms& given, const SlipTools& tools) {
  const std::vector<Guess> spelt = spellings_of(given);
  std::vector<Guess> seeds = spelt;
  const Guess other_seed{.terms = spelt.front().terms, .other_client_seed = true};
  std::vector<std::string> mended = mended_client_seeds(given.client_seed.value_or(""), tools.normalize);
  if (given.client_seed) add_new(mended, tools.pinned_seed);
  for (const std::string& seed : mended) {
    const auto has_seed = [&seed](const Guess& guess) { return guess.terms.client_seed.value_or("") == seed; };
    if (!seed.empty() && std::ranges::none_of(spelt, has_seed)) seeds.emplace_back(other_seed).terms.client_seed = seed;
  }
  if (other_seed.terms.client_seed2) {
    Terms& exchanged = seeds.emplace_back(other_seed).terms;
    std::swap(exchanged.client_seed, exchanged.client_seed2);
  }

  std::vector schemes(tools.schemes.begin(), tools.schemes.end());
  if (!std::ranges::contains(schemes, given.scheme)) schemes.insert(schemes.begin(), given.scheme);
  std::vector<Guess> all;
  for (const Search search; const auto& scheme : schemes) {
    for (std::size_t at = 0; at < seeds.size() && search.may_go_on(); ++at) {
      const auto guess = under(scheme, seeds[at]);
      if (guess && guess->terms.shape() == in_faces(shape)) add_starts(*guess, all);
    }
  }
  std::vector<Guess> simplest_first;
  for (std::size_t rank = 0; simplest_first.size() < all.size(); ++rank)
    std::ranges::copy_if(all, std::back_inserter(simplest_first), [rank](const Guess& g) { return g.rank() == rank; });
  return simplest_first;
}

// The guess that fits the first rolls, or nearly so.
std::optional<Fit> best_of(std::span<const Guess> guesses, const Shown& list, bool in_any_order) {
  const std::size_t probed = std::min(probe_length, list.rolls.size());
  std::optional<Fit> best;
  for (const Search search; const Guess& guess : guesses) {
    // What the receipt states is compared whatever it costs.
    if (guess.slips() > 0 && !search.may_go_on()) break;
    const Game game{guess.terms};
    const std::size_t agreeing = count_agreeing(list, Dice(game), in_any_order, probed);
    if (!best || agreeing > best->agreeing) best = Fit{guess, agreeing, in_any_order};
    if (agreeing == probed) return best;
  }
  const std::size_t enough = rolls_to_rule_out_chance(list.rolls.shape, in_any_order, most_guesses);
  return best && best->agreeing > enough && 4 * best->agreeing >= 3 * probed ? best : std::nullopt;
}

void compare_in_full(Fit& fit, const Shown& list) {
  const Game game{fit.guess.terms};
  fit.alignment = align(list, Dice(game), fit.in_any_order);
}

bool is_believed(const Fit& fit, const Shown& list) {
  const std::size_t guesses = fit.guess.other_formula && fit.guess.slips() == 1 ? most_other_formulas : most_guesses;
  return list.rolls.size() >= rolls_to_rule_out_chance(list.rolls.shape, fit.alignment.order_ignored, guesses);
}

// The guess that accounts best for the list. It sets `hint` if another fits too few rolls to rule out chance.
Fit closest(const Shown& list, const Terms& given, const SlipTools& tools, std::optional<Terms>& hint) {
  const std::vector<Guess> spelt = spellings_of(given);
  const bool has_no_order = list.unordered || is_sorted(list.rolls);
  Fit stated = best_of(spelt, list, has_no_order).value_or(Fit{spelt.front(), 0, has_no_order});
  if (stated.agreeing == std::min(probe_length, list.rolls.size()) || !may_guess(given, tools)) return stated;

  const std::vector<Guess> guesses = guesses_for(list.rolls.shape, given, tools);
  auto other = best_of(guesses, list, has_no_order);
  if (!other && !has_no_order && !list.rolls.shape.decimal && !best_of(spelt, list, true))
    other = best_of(guesses, list, true);
  if (!other || other->agreeing <= stated.agreeing) return stated;
  compare_in_full(stated, list);
  compare_in_full(*other, list);
  if (is_believed(*other, list)) return other->alignment.faults < stated.alignment.faults ? *other : stated;
  hint = other->guess.terms;
  return stated;
}

// The text may be another formula's kind of result. The game then gets the list as that formula reads it.
std::optional<Fit> other_kind(std::string_view text, Inquiry& inquiry) {
  Game& game = inquiry.game();
  std::vector<Shape> tried{game.terms.shape()};
  for (const auto& scheme : inquiry.tools.schemes) {
    if (std::ranges::contains(tried, scheme->shape)) continue;
    const Shown list{read_rolls(text, tried.emplace_back(scheme->shape)).value_or(Rolls{})};
    if (list.rolls.size() == 0) continue;
    auto fit = best_of(guesses_for(scheme->shape, game.terms, inquiry.tools), list, is_sorted(list.rolls));
    if (!fit) continue;
    compare_in_full(*fit, list);
    // Where the stated formula cannot even read the rolls, any formula that fits them is worth naming.
    if (game.lists.empty() || is_believed(*fit, list)) {
      game.lists = {list};
      return fit;
    }
    inquiry.hint = fit->guess.terms;
  }
  return std::nullopt;
}

void name_slips(const Fit& fit, std::vector<Finding>& slips) {
  const auto& [terms, other_formula, other_start, other_client_seed, ties] = fit.guess;
  if (fit.alignment.faults > 0 && fit.guess.slips() > 0) {
    slips.emplace_back(code::closest_reading);
    return;
  }
  const std::string first = format_index(*terms.scheme, {terms.start().number - ties, terms.start().opening});
  if (other_formula) slips.push_back({code::other_formula, {{"scheme", terms.scheme->name}}});
  if (other_start) slips.push_back({code::counting_from, {{"value", first}}});
  if (ties > 0) slips.push_back({code::ties_left_out, {{"count", ties}}});
  if (other_client_seed)
    slips.push_back(
        {code::client_seed_form, {{"field", "clientSeed"}, {"value", escape_hidden(terms.client_seed.value_or(""))}}});
}

}  // namespace

Terms closest_terms(const Terms& terms, const Shown& list, const SlipTools& tools) {
  std::optional<Terms> hint;
  return closest(list, terms, tools, hint).guess.terms;
}

void mend_terms(Inquiry& inquiry, std::string_view listed) {
  Game& game = inquiry.game();
  if (!game.seats.empty()) return;
  const bool has_match = inquiry.accounts.size() > 1 && inquiry.accounts[1].source == Source::match;
  const std::vector<Shown>& lists = inquiry.accounts[has_match ? 1 : 0].game.lists;
  const Shown none{{game.terms.shape(), {}}};
  const auto list = [&]() -> const Shown& { return lists.empty() || !game.is_final() ? none : lists.front(); };

  Fit fit = closest(list(), game.terms, inquiry.tools, inquiry.hint);
  if (fit.agreeing == 0 && game.is_final() && !has_match && may_guess(game.terms, inquiry.tools))
    fit = other_kind(listed, inquiry).value_or(fit);
  // Rolls that follow from no client seed show that it was empty. Otherwise it is only missing.
  Terms& terms = fit.guess.terms;
  if (fit.agreeing > 0 && fit.agreeing == std::min(probe_length, list().rolls.size())) {
    if (terms.scheme->takes_client_seed) terms.client_seed = terms.client_seed.value_or("");
    if (terms.scheme->takes_client_seed2) terms.client_seed2 = terms.client_seed2.value_or("");
  }
  game.terms = terms;
  name_slips(fit, inquiry.slips);
}

}  // namespace fairdice
