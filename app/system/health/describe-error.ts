import { UserError } from "#config/user-error.ts";

const SYSTEM_ERRORS: Record<string, string | undefined> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is too large for that disk",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EROFS: "the disk is read-only",
  ENOENT: "there is no such file or folder",
  ENOTDIR: "part of its path is not a folder",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  EBUSY: "another program is using it",
  EIO: "the disk reported an error",
};

/** Whether an error comes from the user's input, the system or SQLite, and so is not a bug. */
export function isExpectedError(error: unknown): boolean {
  return error instanceof UserError || (error instanceof Error && ("syscall" in error || "errcode" in error));
}

/** An error as a phrase for users, with Node's codes such as ENOSPC put into words. */
export function describeError(error: unknown): string {
  const { message } = error as Error;
  // The code is read from the message, since an error loses its `code` on the way from another process.
  return SYSTEM_ERRORS[/^(E[A-Z]+):/.exec(message)?.[1] ?? ""] ?? message;
}
