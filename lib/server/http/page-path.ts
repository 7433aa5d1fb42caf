/** Next does not tell a layout which page it is for, so the launcher sets this on every request. */
export const PATH_HEADER = 'x-stacklease-path';
