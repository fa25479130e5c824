/** The server has these pictures, and not one from another site. */
export const BOXABLE = 'img[data-src]:is([src^="image?"], [src^="data:"])'
