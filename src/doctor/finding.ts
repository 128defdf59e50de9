/** `absent` is for what litmill can do without. `missing`, `damaged` and `failed` are faults. */
export type Status = "ok" | "absent" | "missing" | "damaged" | "failed";

export interface Finding {
  name: string;
  status: Status;
  detail: string;
  fix?: string;
}

export const isFault = ({ status }: Finding): boolean => status !== "ok" && status !== "absent";

export const REINSTALL = "install litmill again; in a checkout, run: git restore models lexicons";
