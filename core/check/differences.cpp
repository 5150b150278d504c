// Counts and draws each list, and gives one finding for each thing that happened to a list that does not follow.

#include "../kernel/writer.hpp"
#include "../report/codes.hpp"
#include "report.hpp"

namespace fairdice {
namespace {

const Code& code_of(Mark mark) {
  switch (mark) {
    case Mark::reordered: return code::roll_order;
    case Mark::exchanged: return code::rolls_exchanged;
    case Mark::skipped: return code::roll_skipped;
    case Mark::repeated: return code::roll_repeated;
    case Mark::extra: return code::roll_extra;
    default: return code::roll_differs;
  }
}

class Differences {
 public:
  Differences(const Shown& list, const Dice& dice)
      : list_(list),
        dice_(dice),
        in_any_order_(has_no_order(list, dice.game())),
        alignment_(align(list, dice, in_any_order_)) {
    const Terms terms = dice.terms_for(list);
    const std::size_t wanted = std::min(alignment_.faults, Report::most_mismatches);
    for (std::size_t row = 0, s = 0, d = 0; rows_.size() < wanted; ++row) {
      const Mark mark = alignment_.marks[row];
      if (is_fault(mark)) {
        const Rolls derived = dice.rolls(list, d, 1);
        const RollPlace place = s < list.places.size() ? list.places[s] : RollPlace{};
        const Index index = place.turn > 0 ? Index{place.turn} : terms.scheme->index_at(terms, d);
        rows_.push_back(
            {row,
             s,
             derived,
             {format_index(*terms.scheme, index), has_shown(mark) ? format_roll(list.rolls[s], derived.shape) : "",
              has_derived(mark) ? format_rolls(derived) : "", place, list.seat, shape_name(derived.shape)}});
      }
      s += has_shown(mark) ? 1 : 0;
      d += has_derived(mark) ? 1 : 0;
    }
  }

  std::vector<Finding> findings() {
    std::vector<Finding> found;
    std::vector<Mark>& marks = alignment_.marks;
    const std::size_t lost_at = alignment_.lost_at.value_or(marks.size());
    std::size_t told = 0;
    while (told < rows_.size() && rows_[told].row < lost_at) {
      const Row& row = rows_[told];
      const Row* next = told + 1 < rows_.size() && rows_[told + 1].row < lost_at ? &rows_[told + 1] : nullptr;
      Mark& mark = marks[row.row];
      const bool paired = has_shown(mark) && has_derived(mark);
      const bool exchanged = paired && next != nullptr && marks[next->row] == mark && are_crossed(row, *next);
      if (exchanged) mark = marks[next->row] = Mark::exchanged;
      std::size_t count = exchanged ? 2 : 1;
      while (!paired && told + count < rows_.size() && marks[row.row + count] == mark) ++count;

      found.push_back(finding_at(code_of(mark), row));
      if (exchanged) found.back().with({{"otherRoll", next->position + 1}});
      if (!paired) found.back().with({{"count", count}});
      told += count;
    }
    const std::size_t untold = alignment_.faults - told;
    if (told < rows_.size()) {
      found.push_back(
          finding_at(code::rolls_unrelated, rows_[told])
              .with({{"count", untold}, {"of", marks.size() - lost_at}, {"throughout", lost_at == 0 ? 1U : 0U}}));
    } else if (untold > 0) {
      found.push_back({code::more_findings, {{"of", code::roll_differs.name}, {"count", untold}}});
    }
    return found;
  }

  // Counts them in the report, and gives the marks.
  std::vector<Mark> add_to(Report& report) {
    report.mismatched += alignment_.faults;
    for (const Row& row : rows_) {
      if (report.mismatches.size() < Report::most_mismatches) report.mismatches.push_back(row.roll);
    }
    return std::move(alignment_.marks);
  }

 private:
  struct Row {
    std::size_t row;
    // How many rolls were shown before it.
    std::size_t position;
    Rolls derived;
    Mismatch roll;
  };

  [[nodiscard]] bool are_crossed(const Row& one, const Row& other) const {
    const auto agree = in_any_order_ ? same_faces : same_roll;
    return !dice_.game().is_live() && agree(list_.rolls[one.position], other.derived[0]) &&
           agree(list_.rolls[other.position], one.derived[0]);
  }

  [[nodiscard]] Finding finding_at(const Code& code, const Row& row) const {
    const auto& [index, shown, derived, place, seat, shape] = row.roll;
    const Shape kind = list_.rolls.shape;
    Finding finding{code,
                    {{"roll", row.position + 1},
                     {"row", row.row},
                     {"index", index},
                     {"shown", shown},
                     {"derived", derived},
                     {"sides", kind.summed || kind.decimal ? 0 : kind.sides}}};
    if (place.turn > 0) finding.with({{"field", "turns"}, {"turn", place.turn}});
    if (place.game > 0) finding.with({{"game", place.game}, {"move", place.move}, {"player", place.player}});
    return seat == 0 ? finding : at_seat(finding.with({{"shape", shape}}), seat, dice_.game().seats[seat - 1].name);
  }

  const Shown& list_;
  const Dice& dice_;
  bool in_any_order_;
  Alignment alignment_;
  std::vector<Row> rows_;
};

// The account whose list of these rolls is drawn: a match file's, or else the receipt's, or else a signed statement's.
std::optional<std::size_t> account_to_draw(std::span<const Account> accounts, const Shown& like) {
  for (const Source source : {Source::match, accounts.front().source, Source::statement}) {
    for (std::size_t at = 0; at < accounts.size(); ++at) {
      const bool counts = source != Source::statement || accounts[at].origin == Origin::signature;
      if (accounts[at].source == source && counts &&
          accounts[at].game.find_list(like.seat, like.rolls.shape) != nullptr)
        return at;
    }
  }
  return std::nullopt;
}

std::vector<Mark> marks_of(const Shown& list, const Followed& followed) {
  std::vector<Mark> marks(list.rolls.size() + followed.ties.size(), Mark::same);
  for (std::size_t tie = 0; tie < followed.ties.size(); ++tie) marks[followed.ties[tie] + tie] = Mark::tie;
  return marks;
}

// Takes out the rolls that a slip filled in.
void keep_shown(Compared& compared, const std::vector<Mark>& marks) {
  Rolls shown{compared.shown.shape, {}};
  for (std::size_t row = 0; row < marks.size(); ++row) {
    if (has_shown(marks[row])) std::ranges::copy(compared.shown[row], std::back_inserter(shown.cells));
  }
  compared.shown = std::move(shown);
  compared.marks = marks;
}

class RollsReport {
 public:
  RollsReport(const Inquiry& inquiry, const Judgement& judgement, Report& report, Findings& findings)
      : inquiry_(inquiry), judgement_(judgement), report_(report), findings_(findings) {}

  void add(std::size_t account, std::size_t number) {
    const Shown& list = inquiry_.accounts[account].game.lists[number];
    const auto drawn = account_to_draw(inquiry_.accounts, list);
    Compared compared{drawn == account ? list.rolls : Rolls{}};
    if (is_wrong(account, list)) {
      // What is wrong in the list that is drawn is told again only where a stronger account shows it.
      const bool is_told = drawn && drawn != account && is_wrong(*drawn, list) && weight(account) <= weight(*drawn);
      if (is_told) return;
      Differences differences(list, dice());
      for (const Finding& finding : differences.findings()) findings_.add(resting_on(finding, inquiry_, account));
      if (drawn == account || !is_wrong(drawn.value_or(0), list)) compared.marks = differences.add_to(report_);
    } else if (has_dice() && drawn == account) {
      compared.marks = marks_of(list, judgement_.lists[account][number]);
    }
    if (drawn != account) return;

    if (account == 0 && inquiry_.filled_in.contains(number)) keep_shown(compared, inquiry_.filled_in.at(number));
    if (has_dice()) report_.checked += compared.shown.size();
    if (has_dice() && !game_.is_live()) compared.terms = write_terms(dice().terms_for(list).with_defaults());
    if (list.seat == 0)
      report_.rolls = std::move(compared);
    else if (list.seat <= report_.seats.size())
      report_.seats[list.seat - 1].rolls.push_back(std::move(compared));
  }

  void add_turns() {
    for (const Turn& turn : game_.turns) {
      const std::size_t number = game_.turns_before() + report_.turns.size() + 1;
      const Terms terms = has_dice() ? dice().terms_for(number) : Terms{};
      report_.turns.push_back({number, turn, format_roll(game_.roll_of(turn), turn.shape),
                               has_dice() ? format_rolls(terms.scheme->rolls(terms, turn.shape, 0, 1)) : "",
                               terms.server_seed.value_or(""), terms.client_seed.value_or("")});
    }
  }

  [[nodiscard]] bool has_dice() const { return !judgement_.lists.empty(); }

 private:
  const Dice& dice() { return dice_ ? *dice_ : dice_.emplace(game_); }

  [[nodiscard]] Origin weight(std::size_t account) const { return resting_on({}, inquiry_, account).rests_on; }

  [[nodiscard]] bool is_wrong(std::size_t account, const Shown& like) const {
    const Game& game = inquiry_.accounts[account].game;
    return std::ranges::any_of(judgement_.faults, [&](const Fault& fault) {
      return fault.kind == Fault::Kind::wrong_roll && fault.account == account &&
             &game.lists[fault.list] == game.find_list(like.seat, like.rolls.shape);
    });
  }

  const Inquiry& inquiry_;
  const Judgement& judgement_;
  Report& report_;
  Findings& findings_;
  const Game& game_ = inquiry_.game();
  // Working them out again is slow in a live game, and often not needed.
  std::optional<Dice> dice_;
};

}  // namespace

void report_rolls(const Inquiry& inquiry, const Judgement& judgement, bool drawing, Report& report,
                  Findings& findings) {
  const Game& game = inquiry.game();
  for (const Seat& seat : game.seats)
    report.seats.push_back({seat.name, seat.seal.value_or(""), seat.seed.value_or(""), {}});
  report.is_live = game.is_live();
  report.first_turn = game.terms.first_turn;
  report.rolls.shown.shape = game.terms.shape();

  RollsReport rolls(inquiry, judgement, report, findings);
  if (rolls.has_dice() && game.seats.empty()) report.rolls.terms = write_terms(game.terms.with_defaults());
  for (std::size_t account = 0; account < (game.is_live() ? 1 : inquiry.accounts.size()); ++account) {
    for (std::size_t list = 0; list < inquiry.accounts[account].game.lists.size(); ++list) rolls.add(account, list);
  }
  if (drawing) rolls.add_turns();
}

}  // namespace fairdice
