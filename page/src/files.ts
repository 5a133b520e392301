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
      throw new Error(`${file.name} can't be opened. If it has changed, choose it again.`);
    });
    return { name: file.name, bytes: new Uint8Array(bytes) };
  };
  return Promise.all(files.map(read));
}

/** The files of a drop, with the visible ones of any folder in it. */
export async function droppedFiles(drop: DataTransfer): Promise<File[]> {
  const items = [...drop.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(items)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    // With its path, so that `ada/answers.txt` and `ben/answers.txt` stay apart.
    return [new File([file], entry.fullPath.split("/").slice(2).join("/"))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesUnder(inner)));
  }
}

export function save({ name, text }: Document) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
