/** A GeoPackage needs SQLite, which Node lacks before 22.13. build/the-bend.js then runs the command in Electron. */
export class NoSqliteError extends Error {}
