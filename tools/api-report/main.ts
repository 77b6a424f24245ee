import { writeFileSync } from "node:fs";
import { REPORT_FILE, writeReport } from "./report.ts";

writeFileSync(REPORT_FILE, await writeReport());
