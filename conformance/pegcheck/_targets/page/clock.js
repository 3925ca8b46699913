// Runs before the page's own scripts. It makes chance repeatable, and puts time in our hands:
// timers and animations go on only in `pass`, in their true order but without the waiting.
({ seed, date }) => {
  const FRAME = 50; // Milliseconds between the frames of an animation that a script draws.
  const { Date: RealDate, fetch: realFetch, setTimeout: realTimeout } = window;
  const realFrame = requestAnimationFrame.bind(window);
  const realNow = performance.now.bind(performance);

  let state = seed;
  Math.random = () => {
    // A counter, put through the finaliser of MurmurHash3.
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.forEach((_, index) => (bytes[index] = Math.random() * 256));
    return array;
  };

  let now = 0;
  let creep = 0; // Each look at the clock moves it a little, so that a busy wait ends.
  const elapsed = () => now + (creep += 0.01);
  const today = () => date + Math.floor(elapsed());
  performance.now = elapsed;
  RealDate.now = today;
  window.Date = new Proxy(RealDate, {
    construct: (_, given, kind) => Reflect.construct(RealDate, given.length ? given : [today()], kind),
    apply: () => new RealDate(today()).toString(),
  });

  const timers = new Map();
  let lastId = 0;
  let depth = 0;
  const schedule = (action, delay, given, repeats) => {
    // As in a browser, a timer that keeps setting itself is slowed to 4 ms.
    const wait = Math.max(Number(delay) || 0, repeats || depth > 4 ? 4 : 0);
    const run = typeof action === "function" ? () => action.apply(window, given) : () => (0, eval)(action);
    timers.set(++lastId, { run, wait, repeats, due: now + wait, depth: depth + 1 });
    return lastId;
  };
  window.setTimeout = (action, delay, ...given) => schedule(action, delay, given, false);
  window.setInterval = (action, delay, ...given) => schedule(action, delay, given, true);
  window.requestAnimationFrame = (action) => schedule(() => action(elapsed()), FRAME, [], false);
  window.clearTimeout = window.clearInterval = window.cancelAnimationFrame = (id) => void timers.delete(Number(id));

  const nextTimer = () => [...timers].reduce((a, b) => (b[1].due < a[1].due ? b : a), [0, { due: Infinity }]);
  const fire = ([id, timer]) => {
    now = Math.max(now, timer.due);
    if (timer.repeats) timer.due = now + timer.wait;
    else timers.delete(id);
    depth = timer.depth;
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
    depth = 0;
  };

  // Time stands still while the page waits for its server or a worker. Some requests never end.
  const requests = new Map();
  const counted = (promise) => (requests.set(promise, realNow()), promise.finally(() => requests.delete(promise)));
  window.fetch = (...given) => counted(realFetch(...given));
  for (const name of ["json", "text"]) {
    const read = Response.prototype[name];
    Response.prototype[name] = function () {
      return counted(read.call(this));
    };
  }
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...given) {
    const ended = new Promise((done) => this.addEventListener("loadend", done));
    send.apply(this, given);
    counted(ended);
  };

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...given) {
    post.apply(this, given);
    counted(new Promise((done) => (this.addEventListener("message", done), realTimeout(done, 1000))));
  };

  // The end of an animation is told in a real frame, which is slow, so we ask who listens.
  let isHeard = false;
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    isHeard ||= /(animation|transition)end|^finish$/i.test(type);
    return listen.call(this ?? window, type, ...rest);
  };
  const needsFrame = ({ onfinish, effect: { target } }) =>
    isHeard || onfinish || target?.onanimationend || target?.ontransitionend;

  const roots = [document];
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    roots.push(attachShadow.call(this, { ...options, mode: "open" }));
    return roots.at(-1);
  };
  const left = (each) => (each.effect.getComputedTiming().endTime - each.currentTime) / each.playbackRate;
  const animations = () => {
    const running = roots.flatMap((root) => root.getAnimations()).filter((each) => each.playState === "running");
    for (const each of running) if (left(each) === Infinity) each.pause(); // It only costs time.
    return running.filter((each) => left(each) >= 0 && left(each) < Infinity);
  };

  const channel = new MessageChannel();
  const otherTasks = () => new Promise((done) => ((channel.port1.onmessage = done), channel.port2.postMessage(0)));

  // Lets time pass until `end()`, calling `look` whenever the page is about to stay as it is.
  // Returns false if that takes more than `patience` real milliseconds.
  async function pass(end, look, patience) {
    const started = realNow();
    let watched = [];
    while (realNow() - started < patience) {
      await otherTasks();
      await otherTasks(); // A framework draws in one task, and runs its effects in the next.
      if ([...requests.values()].some((sent) => realNow() - sent < patience / 2)) {
        await new Promise((done) => realTimeout(done, 2));
        continue;
      }
      const moving = animations();
      const ended = watched.filter((each) => each.playState === "finished");
      watched = moving;
      if (ended.some(needsFrame)) {
        await new Promise(realFrame);
        continue;
      }
      const timer = nextTimer();
      if (timer[1].due <= now) {
        fire(timer);
        continue;
      }
      const calm = Math.min(timer[1].due - now, ...moving.map(left));
      look(moving, calm);
      if (now >= end()) return true;
      const step = Math.min(end() - now, calm);
      for (const each of moving) {
        if (left(each) <= step + FRAME / 2) each.finish();
        else each.currentTime += step * each.playbackRate;
      }
      now += Math.max(step, 1);
    }
    return false;
  }

  // Time passes between two keys too: some pages drop keys that come at once.
  const pause = () => {
    const end = now + 2 * FRAME;
    while (nextTimer()[1].due <= end) fire(nextTimer());
    now = end;
  };
  listen.call(window, "keydown", pause, true);

  return { pass, pause, animations, roots, otherTasks, now: () => now };
}
