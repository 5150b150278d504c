import "./element-entry.ts";
import { exposeApi } from "./element/global.ts";

exposeApi();
