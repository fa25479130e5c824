/** The images that a comment can carry, by media type. Models read these four, and none can hold a script. */
export const ATTACHMENT_EXTENSIONS = {
  "image/png": ".png",
  "image/jpeg": ".jpg",
  "image/gif": ".gif",
  "image/webp": ".webp"
} as const

type AttachmentType = keyof typeof ATTACHMENT_EXTENSIONS

export const ATTACHMENT_TYPES = Object.keys(ATTACHMENT_EXTENSIONS) as ReadonlyArray<AttachmentType>

export const ATTACHMENT_MEGABYTES = 14

/** The page names an image at random, so that a comment can hold it before the server does. */
export const ATTACHMENT_NAME = /^[\da-f]{64}\.(png|jpg|gif|webp)$/
