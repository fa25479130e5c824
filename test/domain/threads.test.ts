import { expect, it } from "vitest"
import { lettersAfterAt, THREAD_MENTION } from "../../src/domain/review/mentions.ts"
import { THREAD_FILTERS } from "../../src/domain/review/threadFilters.ts"

it("a thread is unanswered while one side waits for the other", () => {
  const person = { author: "person", status: "sent" } as const
  const agent = { author: "agent", status: "sent" } as const
  const draft = { ...person, status: "draft" }
  const waiting = [[person], [person, draft], [person, agent, person], [agent], [agent, person]]
  const notWaiting = [[draft], [person, agent], [person, agent, draft], [agent, draft], [{ ...person, resolved: true }]]
  const isUnanswered = ([thread, ...replies]) => THREAD_FILTERS.Unanswered(thread, replies)
  expect([...waiting, ...notWaiting].filter(isUnanswered)).toEqual(waiting)
})

it("only a word that starts with # or @ is a mention", () => {
  const parts = "#1, (#22) page#3 &#4; #5b82f6 a/#6 ##7 #08".split(THREAD_MENTION)
  expect(parts.filter((_, at) => at % 2 === 1)).toEqual(["1", "22"])
  expect(["@", "see (@src/a", "me@host", "@a b", "`@param"].map(lettersAfterAt)).toEqual([
    "",
    "src/a",
    undefined,
    undefined,
    undefined
  ])
})
