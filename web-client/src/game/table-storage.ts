import type { TableStore } from "../sdk";

/** Keeps the content's tables in this browser. The SDK copes with storage that is full, forbidden or damaged. */
export const tableStorage: TableStore = {
  get: (table) => localStorage.getItem(`shaddock.table.${table}`),
  set: (table, text) => localStorage.setItem(`shaddock.table.${table}`, text),
};
