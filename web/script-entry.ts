import "./element-entry.ts";
import { exposeApi } from "./parts/tools.ts";

exposeApi();
