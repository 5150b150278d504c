// Pinning by hand. The pin says how far the player has come, and only the step that is due is shown.
// So a seed stays hidden until the commitment, and at a table every seal, is pinned.

import type { RawPin, SeatReport } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import type { Key } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { attemptButton, press, trouble, verbatim, watchText } from "../dom/controls.ts";
import { actions, alarm, button, type Child, card, code, facts, fill, folded, h, hint, para } from "../dom/dom.ts";
import { copyButton } from "../dom/transfer.ts";
import { has } from "../views/findings.ts";
import { pinnedLine, pinTimes } from "../views/kept.ts";
import type { Pinning } from "./pinning.ts";
import { sharing } from "./share.ts";
import { type Context, typedSeed } from "./state.ts";

/** `next` is the headline's sentence. */
type Step = { next: string; content: Child };
/** There are no `seats` if the link has the commitment alone. */
type Game = Context & { commitment: string; seats: SeatReport[] };

const newSeed = ({ core }: Game) => unwrap(core.randomSeed()).slice(0, 32);
const nameAt = ({ say, seats }: Game, at: number) => seatPhrase(at + 1, inert(seats[at]?.name ?? ""), say);

function seatChooser(game: Game, { pin, change, draft }: Pinning): Child {
  const { core, say, seats } = game;
  const said = trouble();
  const take = (seat: number) => change((stored) => core.takeSeat(stored, draft(), seat, unwrap(core.randomSeed())));
  const length = seats.length || core.limits().seats;
  const choices = Array.from({ length }, (_, at) => button(nameAt(game, at), () => fill(said, take(at + 1))));
  press(choices, (pin?.seat ?? 0) - 1);
  return [h("div", { class: "actions", role: "group", "aria-label": say("seal.seat") }, choices), said];
}

function seedOnOffer(game: Game, pinning?: Pinning): Child {
  const { core, say, state, commitment, remember, paste } = game;
  const pin = pinning?.pin;
  const kept = state.offer?.commitment === commitment ? state.offer.seed : undefined;
  const typed = typedSeed(state);
  const offered = typed || pin?.offeredSeed || (kept ?? newSeed(game));
  remember({ offer: { commitment, seed: offered } });

  const said = trouble();
  const input = h("input", { ...verbatim, name: "my-seed", value: offered });
  const seed = () => input.value.trim();
  const give = (accepted: boolean) => (stored?: RawPin) => core.giveSeed(stored, seed(), accepted, Date.now());
  watchText(input, paste, () => {
    remember({ offer: { commitment, seed: seed() } });
    if (typed) remember({ fields: { ...state.fields, clientSeed: seed() } });
    fill(said, pin && seed() && pinning.save(give(false)));
  });
  return [
    h("label", {}, say(typed ? "before.ownSeed" : "before.seed"), input),
    state.fields.clientSeed && state.fields.clientSeed.trim() !== offered && hint(say("before.sitesSeed")),
    actions(
      copyButton(say, say("before.copySeed"), seed),
      pin && button(say("before.accepted"), () => fill(said, pinning.change(give(true)))),
    ),
    said,
    pin && hint(pin.offeredSeed === offered && say("before.seedKept"), " ", say("before.afterwards")),
  ];
}

/** Where no pin can be kept, the player keeps a copy, and needs the seed at once. */
function copyStep(game: Game, problem: string | undefined): Step {
  const { say, commitment } = game;
  const copy = actions(copyButton(say, say("before.copyCommitment"), () => commitment));
  const content = [
    card(say("before.step1"), code(commitment, "hash"), trouble(problem), para(say("before.copy")), copy),
    card(say("before.step2"), seedOnOffer(game)),
  ];
  return { next: say("before.keep"), content };
}

function oneSeedStep(game: Game, pinning: Pinning): Step {
  const { core, say, commitment } = game;
  const { pin, change, draft } = pinning;
  const hash = code(commitment, "hash");
  const toTable = folded(say("before.asksSeal"), () => [hint(say("before.chooseSeat")), seatChooser(game, pinning)]);
  if (!pin) {
    const add = () =>
      change((stored) => core.addPin(stored, draft({ offeredSeed: typedSeed(game.state) || newSeed(game) })));
    const step = card(say("before.step1"), hash, attemptButton(say("before.pin"), add), hint(say("pins.where")));
    return { next: say("before.keep"), content: [step, toTable] };
  }
  const title = say("before.step2");
  const pinned = [hint(say("before.pinned", pinTimes(say, pin))), hash];
  if (!pin.hasClientSeed)
    return { next: say("before.give"), content: [card(title, seedOnOffer(game, pinning), pinned), toTable] };
  const seed = facts([say("before.ownSeed"), code(core.escapeHidden(pin.terms.clientSeed ?? ""))]);
  return { next: say("before.play"), content: card(title, seed, pinnedLine(say("before.afterwards")), pinned) };
}

function tableStep(game: Game, pinning: Pinning, sealDiffers: boolean): Step {
  const { core, say, commitment, seats } = game;
  const { pin, change, draft } = pinning;
  const step = (name: string, title: Key, content: Child) => ({
    next: say("seal.next", { step: name }),
    content: card(say(title), content),
  });
  if (pin?.terms.seats) {
    const copy = actions(copyButton(say, say("before.copySeed"), () => pin.offeredSeed));
    return step("seed", "seal.step3", [
      pinnedLine(say("seal.pinned", pinTimes(say, pin))),
      pin.seat ? [code(pin.offeredSeed, "hash"), copy] : hint(say("seal.elsewhere")),
      hint(say("seal.giveSeed"), " ", say("before.afterwards")),
    ]);
  }
  const hasEverySeal = seats.length > 0 && seats.every(({ seal }) => seal);
  if (hasEverySeal && !sealDiffers) {
    const pinTable = () => change((stored) => core.completePin(stored, draft({ acceptedAt: Date.now() })));
    return step("pin", "seal.step2", [
      para(say("seal.all", { count: seats.length, own: Boolean(pin?.seat) })),
      attemptButton(say("seal.pin"), pinTable),
      facts(...seats.map(({ seal }, at): [string, Child] => [nameAt(game, at), code(seal)])),
      hint(say("pins.where")),
    ]);
  }
  if (!pin?.seat) return step("seat", "seal.step1", [para(say("seal.which")), seatChooser(game, pinning)]);
  const seal = core.sealOf(commitment, pin.seat, pin.offeredSeed);
  const isSent = seats[pin.seat - 1]?.seal && !sealDiffers;
  return step("seal", "seal.step1", [
    !isSent && seatChooser(game, pinning),
    facts([say("seal.of", { seat: pin.seat }), code(seal, "hash")]),
    !isSent && [actions(copyButton(say, say("seal.copy"), () => seal)), hint(say("seal.give"))],
    hasEverySeal ? alarm(say("seal.differs")) : hint(say("seal.waits")),
  ]);
}

export function dueStep(context: Context, { report, raw }: Inspection, pinning: Pinning | undefined): Step {
  const game = { ...context, commitment: raw.statedHash, seats: raw.seats };
  const isTable = raw.seats.length > 0 || pinning?.pin?.seat || pinning?.pin?.terms.seats;
  if (!pinning || pinning.problem) {
    if (!isTable) return copyStep(game, pinning?.problem);
    const share = sharing(context);
    const content = [trouble(pinning?.problem), actions(share.fullPage()), share.card];
    return { next: context.say("seal.noPins"), content };
  }
  const sealDiffers = has(report.findings, "own-seal-missing");
  return isTable ? tableStep(game, pinning, sealDiffers) : oneSeedStep(game, pinning);
}
