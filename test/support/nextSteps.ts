// Does what the end of a feedback says, from its words alone.

/** The tool's input that gives these answers, by thread. */
export const replyCallIn = (feedback: string, answers: Record<number, string>) => {
  const [, form] = /`(\{"action":"reply".*?\})`/.exec(feedback)
  const replies = Object.entries(answers).map(([thread, text]) => ({ thread: Number(thread), text }))
  return JSON.parse(form.replace(/\[.*\]/, () => JSON.stringify(replies)))
}

/** The shell command, or the tool's input as JSON, that opens the next round. */
export const reopeningIn = (feedback: string): string | undefined =>
  /^Then open the review again.*\n\n(`{3,})\n(.*)\n\1$/m.exec(feedback)?.[2]
