// What the browser keeps for the page. Storage may be full or switched off; the page then does without.

/** `place` is "sessionStorage", for this tab, or "localStorage". */
export function remember(key, value, place = "sessionStorage") {
  try {
    window[place].removeItem(key);
    window[place].setItem(key, JSON.stringify(value));
  } catch {
    // The value is still on screen.
  }
}

export function recall(key, place = "sessionStorage") {
  try {
    return JSON.parse(window[place].getItem(key));
  } catch {
    return null;
  }
}
