/** A message of the engine, in which backticks quote what the user wrote. */
export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}</>;
}

/** Why something could not be done. */
export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="notice problem" role="alert">
      <Message text={text} />
    </p>
  ) : null;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
