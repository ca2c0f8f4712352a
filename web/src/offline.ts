// The service worker. It serves one version of the page whole; a new one takes over once every tab of the old is closed.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
  request: Request;
  respondWith(response: Promise<Response>): void;
}

(() => {
  // scripts/finish.js writes `build`.
  const { build, registration, clients } = self as unknown as {
    build: { version: string; files: string[] };
    registration: ServiceWorkerRegistration;
    clients: { claim(): Promise<void> };
  };
  const prefix = `tilewise-page ${registration.scope} `;
  const own = prefix + build.version;
  const on = (type: string, handle: (event: Lasting) => void) =>
    addEventListener(type, handle as EventListener);

  async function install(): Promise<void> {
    await (
      await caches.open(own)
    ).addAll(build.files.map((name) => new Request(name, { cache: "no-cache" })));
  }

  async function activate(): Promise<void> {
    for (const name of await caches.keys())
      if (name.startsWith(prefix) && name !== own) await caches.delete(name);
    await clients.claim();
  }

  /** The reader of pictures is kept from its first use. */
  async function answer(request: Request): Promise<Response> {
    const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
    const cache = await caches.open(own).catch(() => undefined);
    const response = (await cache?.match(address)) ?? (await fetch(request));
    if (response.ok && address.endsWith("/vision.wasm"))
      cache?.put(address, response.clone()).catch(() => {});
    return response;
  }

  on("install", (event) => event.waitUntil(install()));
  on("activate", (event) => event.waitUntil(activate()));
  on(
    "fetch",
    (event) => event.request.url.startsWith(registration.scope) && event.respondWith(answer(event.request)),
  );
})();
