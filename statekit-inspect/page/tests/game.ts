import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const REPOSITORY = join(import.meta.dirname, "../../..");

/** A running `inspect` example, which must have been built. */
export class Game {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: URL,
    /** What it has printed so far. */
    readonly lines: string[],
  ) {}

  /** It keeps its own files in `folder`, since it cannot remove them when it is stopped. */
  static async start(profile: "debug" | "release", folder: string, options: string[]): Promise<Game> {
    const program = join(process.env.CARGO_TARGET_DIR ?? join(REPOSITORY, "target"), profile, "examples/inspect");
    const env = { ...process.env, TMPDIR: folder };
    const child = spawn(program, options, { cwd: REPOSITORY, env, stdio: ["ignore", "pipe", "inherit"] });
    const lines: string[] = [];
    const url = await new Promise<string>((resolve, reject) => {
      child.on("error", reject).on("exit", () => reject(new Error("The game ended before it printed its URL.")));
      createInterface(child.stdout).on("line", (line) => {
        lines.push(line);
        if (line.startsWith("http://")) resolve(line);
      });
    });
    return new Game(child, new URL(url), lines);
  }

  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Stops all its threads as a debugger does, or lets them go on. */
  freeze(isFrozen: boolean): void {
    this.child.kill(isFrozen ? "SIGSTOP" : "SIGCONT");
  }

  async stop(): Promise<void> {
    if (!this.isRunning) return;
    this.child.kill("SIGKILL");
    await once(this.child, "exit");
  }
}
