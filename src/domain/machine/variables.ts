export type Variables = Readonly<Record<string, string | undefined>>

/** The variables that are set and wanted. */
export const variablesWhere = (
  variables: Variables,
  isWanted: (name: string) => boolean
): Readonly<Record<string, string>> =>
  Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => (isWanted(name) && value !== undefined ? [[name, value]] : []))
  )
