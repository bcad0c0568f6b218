// The package's index pulls in Node's crypto; this generator alone runs anywhere.
declare module "seedrandom/lib/alea.js" {
  import type seedrandom from "seedrandom";
  const alea: typeof seedrandom.alea;
  export default alea;
}
