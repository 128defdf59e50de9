import { getSystemErrorMap } from "node:util";
import { messageOf } from "../document/errors.js";

/** "no such file or directory", without the code, call and path that Node adds. */
export function systemReason(error: unknown): string {
  const { errno = 0, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return (syscall && getSystemErrorMap().get(errno)?.[1]) ?? messageOf(error);
}
