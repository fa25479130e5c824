import { X } from "lucide-preact"
import { dismissToast, toast } from "../state/toasts.ts"
import { Button, IconButton } from "./Button.tsx"

export const Toasts = () => {
  const current = toast.value
  return (
    <div class="toasts" aria-live="polite">
      {current && (
        <div class="toast" role={current.isError ? "alert" : "status"}>
          <span>{current.text}</span>
          {current.action && <Button label={current.action.label} class="plain" onClick={current.action.run} />}
          {current.isError && <IconButton label="Dismiss" icon={X} onClick={dismissToast} />}
        </div>
      )}
    </div>
  )
}
