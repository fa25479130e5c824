export const pause = (millis: number): Promise<void> => new Promise((done) => setTimeout(done, millis))
