// See build/toml-plugin.ts. The built-in files hold only arrays of tables.
declare module "*.toml" {
  const tables: Record<string, unknown[]>;
  export default tables;
}
