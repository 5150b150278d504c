// A commitment with no rolls yet: the steps that make the game checkable.

import type { RawPin } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import type { PinStore } from "../checks/pin-store.ts";
import { type Child, folded, h } from "../dom/dom.ts";
import { beforeCard, beforeGame } from "../views/before-game.ts";
import { nextTableStep, seatChooser, tableSteps } from "../views/before-table.ts";
import { findingsCard } from "../views/findings.ts";
import { shareCard } from "../views/share.ts";
import { signatureCard, signatureCodes } from "../views/signature.ts";
import { type Context, isIntact, type Result } from "./state.ts";

/** What the steps say in their own words. */
const toldBySteps = ["pinned", "no-seal", "no-server-seed", "seals-unpinned", "own-seal-missing", ...signatureCodes];

const settingKeys = ["scheme", "firstIndex", "commitOver", "dice", "sides", "salt", "formula", "gameId"] as const;

function draftOf(pins: PinStore, { state }: Context, { report }: Inspection): RawPin {
  const opening = { ...state.fields };
  // The settings that another game's receipt left in the form were never stated for this one.
  const before = state.loaded?.fields.commitment === opening.commitment ? undefined : state.loaded?.fields;
  for (const key of settingKeys) if (opening[key] === before?.[key]) delete opening[key];
  return pins.draft(opening, !state.fromLink || state.loaded?.typed === true, report.signedBy ? state.fields : {});
}

/** Where a pin can take a signed record from the game, the way to do it. */
export function keeperOf(context: Context, inspection: Inspection): Parameters<typeof signatureCard>[2] {
  const { state, pins, update } = context;
  const { report, raw } = inspection;
  if (!pins || !report.signedBy || raw.seedHash || report.verdict !== "inconclusive") return undefined;
  const { pin } = pins.find(raw.statedHash);
  if (!pin) return undefined;
  const signed = { ...pin, signed: state.fields };
  return pins.holds(pin, signed) ? "kept" : () => pins.complete(signed) ?? void update({});
}

function seating(context: Context, pins: PinStore, inspection: Inspection) {
  const { raw } = inspection;
  return {
    seats: raw.seats,
    mostSeats: context.core.limits().seats,
    pin: pins.find(raw.statedHash).pin,
    take: (seat: number) => pins.takeSeat(draftOf(pins, context, inspection), seat) ?? void context.update({}),
  };
}

function tableHeadline(context: Context, inspection: Inspection): Child {
  const { core, state, pins, pageUrl, update } = context;
  const { raw, report } = inspection;
  if (!pins) {
    const link =
      pageUrl === undefined
        ? undefined
        : () => unwrap(core[isIntact(state) ? "link" : "typedLink"](state.fields, pageUrl));
    const advice = "Open this in a copy of fairdice that keeps pins, to seal a seed and pin the table.";
    return [beforeCard(advice, false), shareCard(state.fields, link, true)];
  }
  const chosen = seating(context, pins, inspection);
  const table = {
    ...chosen,
    seal: core.sealOf(raw.statedHash, chosen.pin?.seat ?? 0, chosen.pin?.offeredSeed ?? ""),
    sealDiffers: report.findings.some(({ code }) => code === "own-seal-missing"),
    pinTable: () => pins.complete({ ...draftOf(pins, context, inspection), acceptedAt: Date.now() }) ?? void update({}),
  };
  const { problem } = pins.find(raw.statedHash);
  return [
    beforeCard(nextTableStep(table), pins.isRevealed(raw.statedHash), problem && h("p", { class: "alarm" }, problem)),
    tableSteps(table),
  ];
}

function oneSeedHeadline(context: Context, inspection: Inspection): Child {
  const { core, state, pins, update, remember } = context;
  const commitment = inspection.raw.statedHash;
  const { pin, problem } = pins?.find(commitment) ?? {};
  const kept = state.offer?.commitment === commitment ? state.offer.seed : undefined;
  const seed = pin?.offeredSeed || (kept ?? unwrap(core.randomSeed()).slice(0, 32));
  remember({ offer: { commitment, seed } });
  const steps = beforeGame({
    commitment,
    seed,
    pin,
    problem,
    acceptedSeed: core.escapeHidden(pin?.terms.clientSeed ?? ""),
    revealed: pins?.isRevealed(commitment) ?? false,
    seedInLink: Boolean(state.fields.clientSeed),
    typed(own) {
      remember({ offer: { commitment, seed: own } });
      return own ? pins?.setSeed(commitment, own, false) : undefined;
    },
    keep: pins && {
      pin: (own) => pins.add({ ...draftOf(pins, context, inspection), offeredSeed: own }) ?? void update({}),
      accept: (own) => pins.setSeed(commitment, own, true) ?? void update({}),
    },
  });
  const chooser = () =>
    pins && [h("p", {}, "Choose your seat to get one."), seatChooser(seating(context, pins, inspection))];
  return [steps, pins && !pin?.hasClientSeed && folded("Does the game ask for a seal?", chooser)];
}

export function beforeTheGame(context: Context, inspection: Inspection): Result {
  const { report, raw, untold } = inspection;
  const pin = context.pins?.find(raw.statedHash).pin;
  const isTable = raw.seats.length > 0 || Boolean(pin?.seat || pin?.terms.seats);
  // Pinning the table keeps its signed opening too.
  const keep = isTable && !pin?.terms.seats ? undefined : keeperOf(context, inspection);
  return {
    report,
    headline: isTable ? tableHeadline(context, inspection) : oneSeedHeadline(context, inspection),
    details: [
      signatureCard(report, context.core.fingerprint, keep),
      findingsCard(untold.filter(({ code }) => !toldBySteps.includes(code))),
    ],
  };
}
