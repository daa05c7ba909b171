import { pathToFileURL } from "node:url";
import { root } from "../../tools/site/paths.js";
import { testInstalled } from "./installed.js";

testInstalled(() => `git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
