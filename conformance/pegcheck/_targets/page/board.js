// What a player would see on the page, and what a player would click. It reads how elements are
// drawn, never what they are called.
(clock) => {
  const all = (root = document.documentElement) =>
    [...root.querySelectorAll("*")].flatMap((each) => (each.shadowRoot ? [each, ...all(each.shadowRoot)] : each));
  const parent = (each) => each.assignedSlot ?? each.parentElement ?? each.getRootNode().host;
  const lineage = (each) => (each ? [each, ...lineage(parent(each))] : []);
  const box = (each) => each.getBoundingClientRect();
  const isShown = (each) =>
    each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && each.offsetWidth !== 0;
  const isTextBox = (each) => each.matches("textarea, input:is([type=text], [type=number], [type=search], [type=tel], :not([type]))");
  const ownText = (each) =>
    (each.matches("input, textarea") ? each.value : [...each.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("")).trim();

  // A tile that flips may have a face on each side.
  const stylesOf = (each) => lineage(each).map((one) => getComputedStyle(one));
  const facesAway = (styles) => {
    const side = styles.findIndex((style) => style.backfaceVisibility === "hidden");
    return side >= 0 && styles.slice(side).filter((style) => new DOMMatrix(style.transform).m33 < 0).length % 2 === 1;
  };

  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const blend = (colors) => {
    for (const color of ["white", ...colors]) {
      brush.fillStyle = color;
      brush.fillRect(0, 0, 1, 1);
    }
    return [...brush.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  const layers = (style) => [style.backgroundColor, ...(style.backgroundImage.match(/(rgba?|oklch)\([^)]*\)/) ?? []).slice(0, 1)];
  // Such a face may be no element, but drawn by a style sheet.
  const covers = (each) =>
    ["::before", "::after"]
      .map((part) => getComputedStyle(each, part))
      .filter((style) => style.content !== "none" && style.opacity > 0 && !facesAway([style, ...stylesOf(each)]))
      .filter((style) => parseFloat(style.width) * parseFloat(style.height) > (each.offsetWidth * each.offsetHeight) / 2);
  const paint = (each) => {
    const style = getComputedStyle(each);
    const behind = [...stylesOf(each).reverse(), ...lineage(each).slice(0, 2).flatMap(covers)].flatMap(layers);
    const edged = [style, getComputedStyle(parent(each) ?? each)].find((one) => parseFloat(one.borderBottomWidth));
    return {
      fill: blend(behind),
      ink: blend([...behind, style.color]),
      edge: blend([...behind, edged?.borderBottomColor ?? "transparent"]),
      faded: [each, parent(each) ?? each].some((one) => getComputedStyle(one).opacity < 1),
    };
  };

  // The elements that show one symbol. Of several in one place, the last is on top.
  const cells = (elements) => {
    const found = [];
    for (const element of elements) {
      const symbol = ownText(element).toLowerCase();
      if (symbol.length !== 1 || !isShown(element) || facesAway(stylesOf(element))) continue;
      const { x, y, width, height } = box(element);
      const cell = { element, symbol, x: x + width / 2, y: y + height / 2, height: element.offsetHeight };
      const last = found.at(-1);
      if (last && Math.hypot(last.x - cell.x, last.y - cell.y) < 3) found.pop();
      found.push(cell);
    }
    return found;
  };
  const isInLine = (row, axis) => row.every((cell) => Math.abs(cell[axis] - row[0][axis]) < row[0].height * 0.75);
  const rowsOf = (found, word) =>
    found
      .map((_, start) => found.slice(start, start + word.length))
      .filter((row) => row.map((cell) => cell.symbol).join("") === word)
      .filter((row) => ["y", "x"].some((axis) => isInLine(row, axis))); // Without its styles, a row is a column.

  // The keyboard is the longest run of different letters and digits outside the board.
  const keys = (found, guesses) => {
    const board = new Set(guesses.flatMap((word) => rowsOf(found, word).flat()));
    let [best, run] = [[], []];
    for (const cell of found.filter((each) => !board.has(each) && /[\p{L}\d]/u.test(each.symbol))) {
      run = [...run.slice(run.findIndex((each) => each.symbol === cell.symbol) + 1), cell];
      if (run.length >= best.length) best = run;
    }
    return best;
  };

  // The boxes of a tile's size that hold nothing: the rest of the board.
  const emptyTiles = (elements, row) => {
    const alone = lineage(row[0].element).filter((each) => !lineage(row.at(-1).element).includes(each));
    const tile = alone.at(-1) ?? row[0].element;
    const isAlike = (each) => each.tagName === tile.tagName && lineage(each).length === lineage(tile).length;
    const isAsWide = (each) => Math.abs(each.offsetWidth - tile.offsetWidth) <= 4;
    const isEmpty = (each) => !(each.value || each.querySelector("input")?.value || each.textContent).trim();
    return elements.filter((each) => isAlike(each) && isAsWide(each) && isEmpty(each));
  };

  const messages = (elements) => elements.filter((each) => ownText(each).length > 1 && !isTextBox(each) && isShown(each)).map(ownText);

  const isInReach = (each) => {
    const { x, y, width, height } = box(each);
    const top = each.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
    return top ? lineage(top).includes(each) : y > innerHeight;
  };
  const hasHand = (each) => each && getComputedStyle(each).cursor === "pointer";
  const isButton = (each) =>
    each.matches("button, a[href], [role=button], [onclick], input:is([type=button], [type=submit])") ||
    (hasHand(each) && !hasHand(parent(each)));
  const label = (each) => (each.innerText || each.value || "").trim();
  const selector = (each) => {
    if (each.id) return `#${CSS.escape(each.id)}`;
    const tag = each.localName;
    const kin = [...document.querySelectorAll(tag)];
    const isUnique = (test) => kin.filter(test).length === 1;
    const name = [...each.classList].find((one) => isUnique((other) => other.classList.contains(one)));
    if (name) return `${tag}.${CSS.escape(name)}`;
    if (each === document.body || (kin.length === 1 && kin[0] === each)) return tag;
    const text = each.textContent.trim();
    if (/^.{1,30}$/.test(text) && isUnique((other) => other.textContent.toLowerCase().includes(text.toLowerCase())))
      return `${tag}:has-text(${JSON.stringify(text)})`;
    return `${selector(parent(each))} > ${tag}:nth-child(${[...each.parentNode.children].indexOf(each) + 1})`;
  };
  const controls = () => {
    const elements = all().filter(isShown);
    const keyboard = keys(cells(elements), []);
    const isKey = (each) => keyboard.length >= 10 && keyboard.some((key) => lineage(key.element).includes(each));
    const neighbours = (each) => keyboard.length >= 10 && keyboard.some((key) => parent(key.element) === parent(each));
    const boxes = elements.filter((each) => isTextBox(each) && isInReach(each));
    const open = boxes.filter((each) => !each.disabled && !each.readOnly);
    return {
      title: document.title,
      text: document.body?.innerText ?? "",
      keys: keyboard.map((key) => key.symbol),
      boxes: open.length ? [...new Set([...open, ...boxes])].map(selector) : [], // Some open one by one.
      buttons: elements
        .filter((each) => (isButton(each) || neighbours(each)) && !isKey(each))
        .map((each) => ({
          selector: selector(each),
          label: label(each) || each.ariaLabel || each.title || "",
          markup: each.outerHTML.slice(0, 300),
          isInReach: isInReach(each),
          isLink: each.matches("a[href]:not([href^='#'])"),
        })),
      hasCanvas: elements.some((each) => each.matches("canvas")),
      frames: elements.filter((each) => each.matches("iframe")).map((each) => each.src),
    };
  };

  // Without a real pointer, no key is left hovered, and no button keeps the focus for Enter.
  const click = (each) => {
    const { x, y, width, height } = box(each);
    const how = { bubbles: true, cancelable: true, composed: true, view: window, clientX: x + width / 2, clientY: y + height / 2 };
    clock.pause();
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
      if (!each.disabled) each.dispatchEvent(new PointerEvent(type, how));
  };

  return { all, lineage, box, isShown, isInReach, paint, cells, rowsOf, keys, emptyTiles, messages, controls, click };
}
