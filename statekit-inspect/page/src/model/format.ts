export function count(number: number): string {
  return number.toLocaleString("en");
}

/** A count in at most four characters or so. */
export function shortCount(number: number): string {
  return number.toLocaleString("en", { notation: "compact" });
}

export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function seconds(time: number): string {
  return time < 60 ? `${time.toFixed(1)} s` : clock(time, 0);
}

/** A time of the game, such as `12:03.25`. */
export function clock(time: number, decimals = 2): string {
  const rounded = Number(time.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals);
  return `${Math.floor(rounded / 60)}:${rounded % 60 < 10 ? "0" : ""}${rest}`;
}

/** One of the game's messages, which are clauses, as a sentence. One that opens with a path or a name keeps its case. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.?!\s])$/, ".");
}

export function includesText(text: string, part: string): boolean {
  return text.toLowerCase().includes(part.trim().toLowerCase());
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
