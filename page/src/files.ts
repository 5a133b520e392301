// Files in and out of the page.

import type { Document, Upload } from "./engine/protocol";

/** Files are read whole, so what one job takes must fit a phone's memory. */
const MAX_MEGABYTES = 50;

export async function readFiles(files: File[]): Promise<Upload[]> {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(`That is past the limit of ${MAX_MEGABYTES} MB that this page reads at once.`);
  }
  const read = async (file: File) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} can't be opened. If it is a folder, choose the files in it.`);
    });
    return { name: file.name, bytes: new Uint8Array(bytes) };
  };
  return Promise.all(files.map(read));
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** Only some browsers have this. The older way into a folder is closed to a page on a disk. */
type Dropped = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle | null> };

/** The files of a drop, with the visible ones of any folder in it. */
export async function droppedFiles(drop: DataTransfer): Promise<File[]> {
  const items = [...drop.items].map(async (item: Dropped) => {
    const file = item.getAsFile();
    const handle = await item.getAsFileSystemHandle?.();
    return handle?.kind === "directory" ? filesUnder(handle, "") : (file ?? []);
  });
  return (await Promise.all(items)).flat();
}

async function filesUnder(folder: FileSystemDirectoryHandle, prefix: string): Promise<File[]> {
  const files: File[] = [];
  for await (const entry of folder.values() as AsyncIterable<Handle>) {
    if (entry.name.startsWith(".")) continue;
    // With its path, so that `ada/answers.txt` and `ben/answers.txt` stay apart.
    const path = prefix + entry.name;
    if (entry.kind === "file") files.push(new File([await entry.getFile()], path));
    else files.push(...(await filesUnder(entry, `${path}/`)));
  }
  return files.sort((one, other) => (one.name < other.name ? -1 : 1));
}

export function save({ name, text }: Document) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
