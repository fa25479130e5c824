// See scripts/build/unbundled.mjs.
declare module "*?url" {
  const relativeUrl: string
  export default relativeUrl
}

declare module "*?text" {
  const text: string
  export default text
}
