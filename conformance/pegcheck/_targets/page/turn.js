// Follows one guess, from its first key until the page is at rest.
(clock, board, { game, patience }) => {
  const QUIET = 3000; // A row that has not changed for this many milliseconds has settled.
  const GLANCE = 150; // What is shown for less time may be missed.
  const LONGEST = 15000;
  const MOST_DIALOGS = 20;

  // The game before may have saved itself as it was left, after the browser's data was wiped.
  if (sessionStorage.pegcheckGame !== game) [sessionStorage, localStorage].forEach((each) => each.clear());

  // A form may load a new document in the middle of a turn, so the turn is handed on.
  let turn = JSON.parse(sessionStorage.pegcheckTurn ?? "null") ?? { guesses: [], said: [], looks: [], dialogs: 0 };
  delete sessionStorage.pegcheckTurn;
  addEventListener("beforeunload", () => {
    lookAtOnce();
    Object.assign(sessionStorage, { pegcheckGame: game, pegcheckTurn: JSON.stringify(turn) });
  });
  navigation.addEventListener("navigate", (event) => {
    if (!turn.guess || new URL(event.destination.url).origin === location.origin) return;
    turn.leftFor = event.destination.url;
    event.preventDefault();
  });

  let changedAt = 0;
  let lookedAt = -Infinity;
  let oldRows = [];
  let oldMessages = [];

  const rowNow = (found) => {
    const inScope = (row) => !turn.scope || board.lineage(row[0].element).some((each) => each.matches(turn.scope));
    const rows = board.rowsOf(found, turn.guess).filter(inScope);
    // A help dialog may show the same word, so the row is one that was not there before.
    if (rows.length <= oldRows.length) return undefined;
    return rows.findLast((row) => !oldRows.includes(row[0].element));
  };

  function look(moving = []) {
    const elements = board.all();
    for (const text of board.messages(elements))
      if (!oldMessages.includes(text) && !turn.said.includes(text)) turn.said.push(text);
    const row = turn.guess && rowNow(board.cells(elements));
    if (!row) return;
    const parts = row.flatMap((cell) => board.lineage(cell.element));
    if (moving.some((each) => parts.includes(each.effect.target))) return void (changedAt = clock.now());
    const tiles = row.map((cell) => board.paint(cell.element));
    if (JSON.stringify(tiles) === JSON.stringify(turn.looks.at(-1))) return;
    turn.looks.push(tiles);
    changedAt = clock.now();
  }

  function lookAtOnce() {
    for (const each of clock.animations()) each.finish();
    look();
  }

  const dialog = (answer) => (text, offered) => {
    if (++turn.dialogs > MOST_DIALOGS) throw new Error("too many dialogs");
    turn.said.push(String(text ?? ""));
    lookAtOnce(); // The board may be wiped as soon as the dialog closes.
    return answer(offered);
  };
  window.alert = dialog(() => undefined);
  window.confirm = dialog(() => !turn.guess); // Yes to "Ready?", and no to "Play again?".
  window.prompt = dialog((offered) => offered || "Ann");

  const withoutDigits = (text) => text.replace(/\d+/g, "");
  const isClock = (text) => new Set(turn.said.filter((other) => withoutDigits(other) === withoutDigits(text))).size > 2;

  async function settle(quiet = QUIET) {
    const started = (changedAt = clock.now());
    const end = () => Math.min(changedAt + quiet, started + LONGEST);
    const sometimes = (moving, lasts) => {
      if (clock.now() + lasts - lookedAt < GLANCE) return;
      lookedAt = clock.now();
      look(moving);
    };
    const isAtRest = await clock.pass(end, sometimes, patience);
    look();
    const elements = board.all();
    const found = board.cells(elements);
    const row = turn.guess && rowNow(found);
    const empty = row ? board.emptyTiles(elements, row) : [];
    const common = row && board.lineage(row[0].element).find((each) => board.lineage(row.at(-1).element).includes(each));
    return {
      isAtRest,
      looks: turn.looks,
      hasRow: Boolean(row),
      earlierRows: turn.guesses.filter((word) => board.rowsOf(found, word).length).length,
      emptyTiles: empty.length,
      blanks: row ? [common, ...empty.slice(-1)].map(board.paint) : [],
      keys: Object.fromEntries(board.keys(found, [...turn.guesses, turn.guess ?? "  "]).map((key) => [key.symbol, board.paint(key.element)])),
      openBoxes: elements.filter((each) => each.matches("input")).map((each) => !each.disabled && !each.readOnly),
      said: turn.said.filter((text) => !isClock(text)),
      text: (document.body?.innerText ?? "").slice(-65536),
      hasEndlessDialogs: turn.dialogs > MOST_DIALOGS,
      leftFor: turn.leftFor ?? "",
    };
  }

  function begin(guess, guesses, scope) {
    const elements = board.all();
    turn = { guess, guesses, scope, said: [], looks: [], dialogs: 0 };
    oldRows = board.rowsOf(board.cells(elements), guess).map((row) => row[0].element);
    oldMessages = board.messages(elements);
  }

  // How many tiles stand in the line where `word` was typed, or 0 if it is nowhere.
  function width(word) {
    const elements = board.all();
    const found = board.cells(elements);
    const starts = [...word].map((_, cut) => word.slice(0, word.length - cut)).filter((start) => start.length > 2);
    const row = starts.map((start) => board.rowsOf(found, start)[0]).find(Boolean);
    if (!row) return 0;
    const isBeside = (each) => board.box(each).top < row[0].y && row[0].y < board.box(each).bottom;
    return row.length + board.emptyTiles(elements, row).filter(isBeside).length;
  }

  // Whether something, such as a dialog, lies over a tile.
  function isCovered() {
    const elements = board.all();
    const found = board.cells(elements);
    const rows = [...turn.guesses, turn.guess].flatMap((word) => board.rowsOf(found, word));
    return !rows.length || ![...rows.flat().map((cell) => cell.element), ...board.emptyTiles(elements, rows[0])].every(board.isInReach);
  }

  // The part of the page that holds the guesses and the keyboard.
  function frame() {
    const found = board.cells(board.all());
    const words = [...turn.guesses, turn.guess];
    const keys = board.keys(found, words);
    const shown = [...words.flatMap((word) => board.rowsOf(found, word).flat()), ...(keys.length >= 10 ? keys : [])];
    if (!shown.length) return null;
    const reach = (values) => [Math.max(0, Math.min(...values) - 60), Math.max(...values) + 60];
    const [left, right] = reach(shown.map((cell) => cell.x + scrollX));
    const [top, bottom] = reach(shown.map((cell) => cell.y + scrollY));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  // Of several matches, a key of the keyboard is meant, and not a tile with the same letter.
  async function click(matches) {
    const shown = matches.filter(board.isShown);
    const keys = shown.length > 1 ? board.keys(board.cells(board.all()), turn.guesses).map((key) => key.element) : [];
    const chosen = shown.find((each) => keys.includes(each)) ?? shown.find((each) => !each.disabled);
    if (chosen) board.click(chosen);
    await clock.otherTasks();
    return Boolean(chosen);
  }

  // Puts the cursor in the box for the guess, or for its symbol at `place`. Returns how many
  // boxes the guess takes.
  function focus(matches, place, length) {
    const shown = matches.filter(board.isShown);
    const open = shown.filter((each) => !each.disabled && !each.readOnly);
    const next = shown.slice(turn.guesses.length * length).slice(0, length);
    const boxes = (next.some((each) => open.includes(each)) ? next : open).slice(0, shown.length < length ? 1 : length);
    const chosen = boxes[Math.min(place, boxes.length - 1)];
    chosen?.focus();
    chosen?.select?.();
    return boxes.length;
  }

  const api = { begin, settle, width, isCovered, frame, click, focus, controls: board.controls, paint: board.paint, isShown: board.isShown };
  Object.defineProperty(window, "__pegcheck", { value: api });
}
