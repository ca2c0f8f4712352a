// Tables that outlast a worker, in IndexedDB. The module checks each as it does a file, so any fault only costs time.

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const STORE = "tables";

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
}

export class Tables {
  private constructor(
    private readonly database: IDBDatabase,
    private readonly files: Map<IDBValidKey, Blob>,
  ) {}

  /** None where there is no storage, or it is refused. */
  static async open(): Promise<Tables | undefined> {
    try {
      const opening = indexedDB.open("tilewise", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      const database = await settled(opening);
      database.onversionchange = () => database.close();
      const store = database.transaction(STORE).objectStore(STORE);
      const [names, blobs] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
      return new Tables(database, new Map(names.map((name, index) => [name, blobs[index] as Blob])));
    } catch {
      return undefined;
    }
  }

  length(name: string): number {
    return this.files.get(name)?.size ?? 0;
  }

  /** Whether `buffer` could be filled. */
  read(name: string, offset: number, buffer: Uint8Array): boolean {
    try {
      const bytes = new FileReaderSync().readAsArrayBuffer(
        this.files.get(name)!.slice(offset, offset + buffer.length),
      );
      buffer.set(new Uint8Array(bytes));
      return bytes.byteLength === buffer.length;
    } catch {
      return false;
    }
  }

  write(name: string, parts: BlobPart[]): void {
    try {
      const [blob, transaction] = [new Blob(parts), this.database.transaction(STORE, "readwrite")];
      transaction.objectStore(STORE).put(blob, name);
      transaction.commit();
      this.files.set(name, blob);
    } catch {
      // It will be built again.
    }
  }
}
