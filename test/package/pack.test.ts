import { join } from "node:path";
import { root } from "../../tools/site/paths.js";
import { run, testInstalled } from "./installed.js";

testInstalled((folder) =>
  join(folder, run(`npm pack --silent --pack-destination "${folder}"`, root).trim()),
);
