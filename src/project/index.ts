export { type FileFinder, findProblems, type MapProblem, type ProblemSubject } from "./problems.ts";
export { addInstance, detachTemplate, encodeTemplate, linkTemplate } from "./templates.ts";
export { changeWorld, type WorldChange } from "./world-changes.ts";
export { footprintOf, type MapFootprint, readWorldLayouts, type WorldLayout } from "./world-layout.ts";
