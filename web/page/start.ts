// Unpacks the page's main script and runs it. The page's policy lists that script's hash, so no other text can run.
// The browser's own unpacking is asynchronous, so the page could finish loading before its script had run.

import { gunzipSync } from "fflate";
import { fromBase64 } from "../../wasm/api/unpack.ts";
import { scriptText } from "../dom/script-url.ts";

const packed = document.getElementById("main-script")?.textContent ?? "";
const script = document.createElement("script");
script.text = scriptText(new TextDecoder().decode(gunzipSync(fromBase64(packed))));
document.head.append(script);
script.remove();
