import * as Either from "effect/Either"
import { expect, test } from "vitest"
import { builderAfter } from "../../../src/domain/agents/builder.ts"

const rule = (action: string, effect: string, resource = "*") => ({ action, resource, effect })
const ALL = rule("*", "allow")
const AGENTS = {
  maker: [ALL],
  asker: [ALL, rule("edit", "ask"), rule("edit", "deny", "*.lock")],
  thinker: [ALL, rule("edit", "deny"), rule("edit", "allow", "plans/*")],
  talker: [ALL, rule("*", "deny")]
}

test.each([
  ["one that may edit stays", "asker", "maker asker", Either.right("asker")],
  ["the default comes next", "thinker", "asker maker thinker", Either.right("asker")],
  ["then the only one that may edit", undefined, "thinker talker maker", Either.right("maker")],
  ["several are not guessed at", "thinker", "thinker asker maker", Either.left("it could be any of asker, maker")],
  ["there may be none", "thinker", "thinker talker", Either.left("no agent may edit files")]
])("who builds: %s", (_, planner, names, expected) => {
  const agents = names.split(" ").map((name) => ({ name, rules: AGENTS[name] }))
  expect(builderAfter(planner, agents)).toEqual(expected)
})
