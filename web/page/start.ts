// Unpacks the page's main script and runs it. The page's policy lists that script's hash, so no other text can run.

import { unpacked } from "../../wasm/api/unpack.ts";
import { scriptText } from "../dom/script-url.ts";

const packed = document.getElementById("main-script")?.textContent ?? "";
const script = document.createElement("script");
script.text = scriptText(new TextDecoder().decode(unpacked(packed)));
document.head.append(script);
script.remove();
