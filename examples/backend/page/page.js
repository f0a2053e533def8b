// The page has three parts. Each keeps to its own section, and they hear of a write through the event "written".

import "./entry.js";
import "./review.js";
import "./stock.js";
import { report } from "./server.js";

// Whatever fails, wherever it does, is shown here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});

// The second click of a double click would land on whatever the first one brought up. Paging may be that quick.
addEventListener("click", (event) => {
  if (event.detail < 2 || event.target.closest("nav")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
