/**
 * A race between the threads of Mesa's software renderer can crash the GPU process, so it is told to use none. The
 * variable has no effect on a GPU. If the user has set it, or there is no Mesa, this returns `env` itself.
 */
export function withoutMesaThreads(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return process.platform !== "linux" || env.LP_NUM_THREADS ? env : { ...env, LP_NUM_THREADS: "0" };
}
