import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Document } from "../engine/protocol";
import { save } from "../files";

/** Laying out a longer document would freeze the page. */
const MAX_SHOWN = 6_000_000;

interface Props {
  label: string;
  paper: Document;
  /** The same in other formats, each with its button's label. */
  also: [label: string, file: Document][];
  children?: ComponentChildren;
}

/** A worksheet, key or report to read, print or save. */
export function Paper({ label, paper, also, children }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const top = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<Document | undefined>(undefined);
  const fits = paper.text.length <= MAX_SHOWN;
  useLayoutEffect(() => {
    top.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, []);
  // The frame is under the page's security policy, so it too runs no script and makes no request.
  const prepare = () => {
    const font = document.getElementById("maths-font")?.cloneNode(true) ?? "";
    // Without a base of its own, a link within the document would load the page into the frame.
    const base = Object.assign(document.createElement("base"), { href: "about:srcdoc" });
    frame.current?.contentDocument?.head.append(base, font);
    setLoaded(paper);
  };
  return (
    <div class="stack paper" ref={top}>
      <div class="row spread">
        {children}
        <div class="row">
          {fits && (
            <button
              type="button"
              class="primary"
              disabled={loaded !== paper}
              onClick={() => frame.current?.contentWindow?.print()}
            >
              Print
            </button>
          )}
          {[["Save", paper] as const, ...also].map(([action, file]) => (
            <button key={action} type="button" onClick={() => save(file)}>
              {action}
            </button>
          ))}
        </div>
      </div>
      {fits ? (
        <iframe
          key={paper.name}
          ref={frame}
          title={label}
          srcdoc={paper.text}
          aria-busy={loaded !== paper}
          onLoad={prepare}
        />
      ) : (
        <p class="notice">This is too long to show here. Save it, and open the saved file.</p>
      )}
    </div>
  );
}
