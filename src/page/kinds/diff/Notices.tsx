import { FilteredOut } from "./FilteredOut.tsx"
import { LeftOut } from "./LeftOut.tsx"

/** What is not on the screen, said where the verdict is given. */
export const Notices = () => (
  <>
    <LeftOut />
    <FilteredOut />
  </>
)
