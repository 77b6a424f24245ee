export { applyRules, type ApplyRulesOptions } from "./apply-rules.ts";
export { emptyLevel } from "./empty-level.ts";
export { followRules, type FollowRulesOptions } from "./follow-rules.ts";
