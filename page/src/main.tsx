import { render } from "preact";
import { useRef } from "preact/hooks";
import { Check } from "./check/Check";
import { Icon } from "./parts/Icon";
import { linkTo, TABS, type Tab, usePlace } from "./place";
import { Play } from "./play/Play";
import { Solve } from "./solve/Solve";
import { Teach } from "./teach/Teach";

function App() {
  const { place, move, arrivals } = usePlace();
  // A tab that has been opened stays, hidden, so that its work goes on and nothing typed is lost.
  const opened = useRef(new Set<Tab>()).current.add(place.tab);
  const tabs = {
    play: <Play place={place} move={move} />,
    check: <Check place={place} move={move} />,
    solve: <Solve place={place} move={move} arrivals={arrivals} />,
    teach: <Teach place={place} move={move} />,
  };
  const names = Object.keys(TABS) as Tab[];
  return (
    <>
      <header class="top">
        <h1 class="brand">
          <Icon name="root" />
          <span>Tchisla</span>
        </h1>
        <nav aria-label="Parts">
          {names.map((tab) => (
            <a
              key={tab}
              href={linkTo({ ...place, tab })}
              aria-current={tab === place.tab ? "page" : undefined}
            >
              {TABS[tab]}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {names.map((tab) => (
          <section key={tab} class={tab} aria-label={TABS[tab]} hidden={tab !== place.tab}>
            {opened.has(tab) && tabs[tab]}
          </section>
        ))}
      </main>
      <footer class="quiet">Works offline. Nothing you type or open leaves this device.</footer>
    </>
  );
}

// A file dropped beside its mark would make the browser leave the page to show it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

render(<App />, document.getElementById("app") ?? document.body);
