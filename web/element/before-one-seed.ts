// The two steps before a game with one client seed.

import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import {
  actions,
  button,
  type Child,
  card,
  code,
  copyButton,
  facts,
  fill,
  folded,
  h,
  hint,
  trouble,
  verbatim,
} from "../dom/dom.ts";
import { watchText } from "../dom/pasting.ts";
import { pinnedLine, pinTimes } from "../views/provenance.ts";
import { seatChooser } from "./before-table.ts";
import type { Pinning } from "./pinning.ts";
import type { Context } from "./state.ts";

const newSeed = ({ core }: Context) => unwrap(core.randomSeed()).slice(0, 32);

function seedOnOffer(context: Context, commitment: string, pinning: Pinning | undefined): Child {
  const { say, state, remember, paste } = context;
  const pin = pinning?.pin;
  const kept = state.offer?.commitment === commitment ? state.offer.seed : undefined;
  const offered = pin?.offeredSeed || (kept ?? newSeed(context));
  remember({ offer: { commitment, seed: offered } });

  const said = trouble();
  const input = h("input", { ...verbatim, name: "my-seed", value: offered });
  const seed = () => input.value.trim();
  watchText(input, paste, () => {
    remember({ offer: { commitment, seed: seed() } });
    fill(said, pin && seed() && pinning.offerSeed(seed()));
  });
  return [
    h("label", {}, say("before.seed"), input),
    state.fields.clientSeed && hint(say("before.sitesSeed")),
    actions(
      copyButton(say, say("before.copySeed"), seed),
      pin && button(say("before.accepted"), () => fill(said, pinning.acceptSeed(seed()))),
    ),
    said,
    pin && hint(say("before.seedKept"), " ", say("before.afterwards")),
  ];
}

function seedStep(context: Context, commitment: string, pinning: Pinning | undefined): Child {
  const { core, say } = context;
  const pin = pinning?.pin;
  // A seed that was copied before its pin was made could differ from the one that another tab then pins.
  if (pinning && !pin && !pinning.problem) return hint(say("before.waits"));
  if (!pin?.hasClientSeed) return seedOnOffer(context, commitment, pinning);
  const seed = code(core.escapeHidden(pin.terms.clientSeed ?? ""));
  return [facts([[say("before.ownSeed"), seed]]), pinnedLine(say("before.afterwards"))];
}

export function oneSeedSteps(context: Context, { raw }: Inspection, pinning: Pinning | undefined) {
  const { core, say } = context;
  const commitment = raw.statedHash;
  const pin = pinning?.pin;
  const said = trouble(pinning?.problem);
  const unpinned = pinning
    ? [
        actions(button(say("before.pin"), () => fill(said, pinning.add(newSeed(context))), "primary")),
        hint(say("pins.where")),
      ]
    : [h("p", {}, say("before.copy")), actions(copyButton(say, say("before.copyCommitment"), () => commitment))];
  const chooser = () => pinning && [h("p", {}, say("before.chooseSeat")), seatChooser(core, say, raw.seats, pinning)];
  const pinStep = pin ? pinnedLine(say("before.pinned", pinTimes(say, pin))) : unpinned;
  const cards = [
    card(say("before.step1"), code(commitment, "hash"), pinStep, said),
    card(say("before.step2"), seedStep(context, commitment, pinning)),
    pinning && !pin?.hasClientSeed && folded(say("before.asksSeal"), chooser),
  ];
  return { next: say(!pin ? "before.keep" : pin.hasClientSeed ? "before.play" : "before.give"), cards };
}
