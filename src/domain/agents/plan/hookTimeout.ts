/** How long a host lets the plan hook wait: four days, which outlasts a long weekend. */
export const HOOK_SECONDS = 4 * 24 * 60 * 60
