/** Gives a function that hands a worker one job at a time. After a job that breaks or overruns, a new worker starts. */
export const inWorker = <Job, Result>(url: string, failure: string, mostSeconds?: number) => {
  let worker: Worker | undefined
  return (job: Job): Promise<Result> =>
    new Promise((resolve, reject) => {
      const abandon = (message: string): void => {
        clearTimeout(timer)
        worker?.terminate()
        worker = undefined
        reject(new Error(message))
      }
      const timer = mostSeconds && setTimeout(abandon, mostSeconds * 1000, `It took more than ${mostSeconds} seconds.`)
      worker ??= new Worker(new URL(url, import.meta.url))
      worker.onmessage = ({ data }) => {
        clearTimeout(timer)
        resolve(data)
      }
      worker.onerror = ({ message = "Reload the page to try again." }) => abandon(`${failure} ${message}`)
      worker.postMessage(job)
    })
}
