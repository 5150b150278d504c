// Counts and draws each list, and gives one finding for each thing that happened to a list that does not follow.

#include "../kernel/writer.hpp"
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

// Where a row of the comparison stands: how many rows, shown rolls and derived rolls come before it.
struct Row {
  std::size_t number = 0;
  std::size_t shown = 0;
  std::size_t derived = 0;
};

std::vector<Row> first_faults(const Alignment& alignment) {
  std::vector<Row> rows;
  for (Row row; rows.size() < std::min(alignment.faults, Report::most_mismatches); ++row.number) {
    const Mark mark = alignment.marks[row.number];
    if (is_fault(mark)) rows.push_back(row);
    row.shown += has_shown(mark) ? 1 : 0;
    row.derived += has_derived(mark) ? 1 : 0;
  }
  return rows;
}

Mismatch mismatch_at(Row row, Mark mark, const Shown& list, const Dice& dice) {
  const Terms terms = dice.terms_for(list);
  const Rolls derived = dice.rolls(list, row.derived, 1);
  const RollPlace place = row.shown < list.places.size() ? list.places[row.shown] : RollPlace{};
  const Index index = place.turn > 0 ? Index{place.turn} : terms.scheme->index_at(terms, row.derived);
  const std::string shown = has_shown(mark) ? format_roll(list.rolls[row.shown], derived.shape) : "";
  const std::string meant = has_derived(mark) ? format_rolls(derived) : "";
  return {format_index(*terms.scheme, index), shown, meant, place, list.seat, shape_name(derived.shape)};
}

Finding finding_at(Row row, Mark mark, const Shown& list, const Dice& dice) {
  const auto [index, shown, derived, place, seat, shape] = mismatch_at(row, mark, list, dice);
  const Shape kind = list.rolls.shape;
  Finding finding{code_of(mark), {{"roll", row.shown + 1}, {"row", row.number}, {"index", index}}};
  finding.with({{"shown", shown}, {"derived", derived}, {"sides", kind.summed || kind.decimal ? 0 : kind.sides}});
  if (place.turn > 0) finding.with({{"field", "turns"}, {"turn", place.turn}});
  if (place.game > 0) finding.with({{"game", place.game}, {"move", place.move}, {"player", place.player}});
  return seat == 0 ? finding : at_seat(finding.with({{"shape", shape}}), seat, dice.game().seats[seat - 1].name);
}

// It also marks two wrong rolls as exchanged, if each is the other's.
std::vector<Finding> differences_in(Alignment& alignment, const Shown& list, const Dice& dice) {
  const std::vector<Row> rows = first_faults(alignment);
  std::vector<Mark>& marks = alignment.marks;
  const std::size_t lost_at = alignment.lost_at.value_or(marks.size());
  const auto agree = has_no_order(list, dice.game()) ? same_faces : same_roll;
  const auto belongs_in = [&](Row one, Row other) {
    return other.number < lost_at && marks[one.number] == marks[other.number] && !dice.game().is_live() &&
           agree(list.rolls[one.shown], dice.rolls(list, other.derived, 1)[0]);
  };
  std::vector<Finding> found;
  std::size_t told = 0;
  while (told < rows.size() && rows[told].number < lost_at) {
    const Row row = rows[told++];
    Mark& mark = marks[row.number];
    if (!has_shown(mark) || !has_derived(mark)) {
      std::size_t count = 1;
      for (; told < rows.size() && marks[row.number + count] == mark; ++told) ++count;
      found.push_back(finding_at(row, mark, list, dice).with({{"count", count}}));
    } else if (told < rows.size() && belongs_in(row, rows[told]) && belongs_in(rows[told], row)) {
      mark = marks[rows[told].number] = Mark::exchanged;
      found.push_back(finding_at(row, mark, list, dice).with({{"otherRoll", rows[told++].shown + 1}}));
    } else {
      found.push_back(finding_at(row, mark, list, dice));
    }
  }
  const std::size_t untold = alignment.faults - told;
  if (told < rows.size()) {
    Finding& rest = found.emplace_back(finding_at(rows[told], marks[rows[told].number], list, dice));
    rest.code = code::rolls_unrelated;
    rest.with({{"count", untold}, {"of", marks.size() - lost_at}, {"throughout", lost_at == 0 ? 1U : 0U}});
  } else if (untold > 0) {
    found.push_back({code::more_findings, {{"of", code::roll_differs.name}, {"count", untold}}});
  }
  return found;
}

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

bool is_wrong(const Inquiry& inquiry, const Judgement& judgement, std::size_t account, const Shown& like) {
  const Game& game = inquiry.accounts[account].game;
  return std::ranges::any_of(judgement.faults, [&](const Fault& fault) {
    return fault.kind == Fault::Kind::wrong_roll && fault.account == account &&
           &game.lists[fault.list] == game.find_list(like.seat, like.rolls.shape);
  });
}

void report_list(const Inquiry& inquiry, const Judgement& judgement, std::size_t account, std::size_t number,
                 const Dice& dice, Report& report, Findings& findings) {
  const Game& game = inquiry.game();
  const Shown& list = inquiry.accounts[account].game.lists[number];
  const auto drawn = account_to_draw(inquiry.accounts, list);
  const bool is_wrong_elsewhere = drawn != account && is_wrong(inquiry, judgement, drawn.value_or(0), list);
  const auto weight = [&inquiry](std::size_t of) { return resting_on({}, inquiry, of).rests_on; };
  // What is wrong in the list that is drawn is told again only where a stronger account shows it.
  if (drawn && is_wrong_elsewhere && weight(account) <= weight(*drawn)) return;

  const bool has_dice = !judgement.lists.empty();
  Compared compared{drawn == account ? list.rolls : Rolls{}};
  if (is_wrong(inquiry, judgement, account, list)) {
    Alignment alignment = align(list, dice, has_no_order(list, game));
    for (const Finding& found : differences_in(alignment, list, dice))
      findings.add(resting_on(found, inquiry, account));
    if (is_wrong_elsewhere) return;
    report.mismatched += alignment.faults;
    for (const Row row : first_faults(alignment)) {
      if (report.mismatches.size() < Report::most_mismatches)
        report.mismatches.push_back(mismatch_at(row, alignment.marks[row.number], list, dice));
    }
    compared.marks = std::move(alignment.marks);
  } else if (has_dice && drawn == account) {
    compared.marks = marks_of(list, judgement.lists[account][number]);
  }
  if (drawn != account) return;

  if (account == 0 && inquiry.filled_in.contains(number)) keep_shown(compared, inquiry.filled_in.at(number));
  if (has_dice) report.checked += compared.shown.size();
  if (has_dice && !game.is_live()) compared.terms = write_terms(dice.terms_for(list).with_defaults());
  if (list.seat > report.seats.size()) return;
  (list.seat == 0 ? report.rolls : report.seats[list.seat - 1].rolls.emplace_back()) = std::move(compared);
}

}  // namespace

void report_rolls(const Inquiry& inquiry, const Judgement& judgement, bool drawing, Report& report,
                  Findings& findings) {
  const Game& game = inquiry.game();
  for (const Seat& seat : game.seats)
    report.seats.push_back({seat.name, seat.seal.value_or(""), seat.seed.value_or(""), {}});
  report.is_live = game.is_live();
  report.first_turn = game.terms.first_turn;
  report.rolls.shown.shape = game.terms.shape();

  const bool has_dice = !judgement.lists.empty();
  if (has_dice && game.seats.empty()) report.rolls.terms = write_terms(game.terms.with_defaults());
  // Working out a live game's turns again is slow, and only a drawing or a wrong roll needs them.
  const bool has_wrong_roll = std::ranges::contains(judgement.faults, Fault::Kind::wrong_roll, &Fault::kind);
  const Game none;
  const Dice dice(!game.is_live() || (has_dice && drawing) || has_wrong_roll ? game : none);
  for (std::size_t account = 0; account < (game.is_live() ? 1 : inquiry.accounts.size()); ++account) {
    for (std::size_t list = 0; list < inquiry.accounts[account].game.lists.size(); ++list)
      report_list(inquiry, judgement, account, list, dice, report, findings);
  }
  if (!drawing) return;
  for (const Turn& turn : game.turns) {
    const std::size_t number = game.turns_before() + report.turns.size() + 1;
    const Terms terms = has_dice ? dice.terms_for(number) : Terms{};
    report.turns.push_back({number, turn, format_roll(game.roll_of(turn), turn.shape),
                            has_dice ? format_rolls(terms.scheme->rolls(terms, turn.shape, 0, 1)) : "",
                            terms.server_seed.value_or(""), terms.client_seed.value_or("")});
  }
}

}  // namespace fairdice
