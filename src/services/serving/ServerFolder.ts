import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { serverFilesIn } from "../../domain/machine/dataDir.ts"
import { ServerRecord } from "../../domain/machine/serverRecord.ts"
import * as Schema from "../../domain/Schema.ts"
import { DataDir } from "../DataDir.ts"
import { hideFromGit, PRIVATE_FILE, PRIVATE_FOLDER, writeAtomically, writing } from "../files.ts"

const decodeRecord = Schema.decode(Schema.parseJson(ServerRecord))

/** `<data dir>/server/`: how commands find the server, and how they learn that it was stopped on purpose. */
export class ServerFolder extends Effect.Service<ServerFolder>()("ServerFolder", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const { folder, recordFile, logFile } = serverFilesIn(yield* DataDir, path)
    const stopFile = path.join(folder, "stopped")

    return {
      folder,
      logFile,
      create: fs.makeDirectory(folder, PRIVATE_FOLDER).pipe(Effect.zipRight(hideFromGit(fs, folder)), writing(folder)),
      /** The last server's record. A damaged one only costs the port that it remembered. */
      record: Effect.orElseSucceed(Effect.flatMap(fs.readFileString(recordFile), decodeRecord), () => undefined),
      publish: (record: ServerRecord) =>
        writeAtomically(fs, recordFile, JSON.stringify(record)).pipe(writing(recordFile)),
      /** An empty file, whose time is its content, so that it can be made on a full disk. */
      markStopped: fs
        .writeFile(stopFile, new Uint8Array(), { mode: PRIVATE_FILE })
        .pipe(Effect.zipRight(Effect.suspend(() => fs.utimes(stopFile, new Date(), new Date()))), writing(stopFile)),
      stoppedSince: (time: number): Effect.Effect<boolean> =>
        fs.stat(stopFile).pipe(
          Effect.flatMap(({ mtime }) => mtime),
          Effect.map((stoppedAt) => stoppedAt.getTime() >= time),
          Effect.orElseSucceed(() => false)
        )
    }
  })
}) {}
