"use strict";
// The page is complete without this script, which adds the filter and the copy buttons.

for (const shell of document.querySelectorAll(".shell")) {
  const code = shell.querySelector("code");
  if (!/^[^#\n]/m.test(code.textContent)) continue;
  const button = shell.appendChild(document.createElement("button"));
  button.textContent = "Copy";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
  });
}

// The style sheet unfolds a printout too, in browsers that know ::details-content.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], #turns)");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => { for (const details of folded) details.open = false; }, { once: true });
});

// Going to a part of the page takes the keyboard along.
const visit = (target) => {
  for (let above = target.closest("details"); above; above = above.parentElement.closest("details")) above.open = true;
  target.tabIndex = -1;
  target.scrollIntoView();
  target.focus({ preventScroll: true });
};

const form = document.getElementById("filter");
if (form) {
  const findings = [...document.querySelectorAll(".finding")].map((element) => {
    const entry = element.closest(".entry");
    const fix = element.closest(".instance")?.querySelector(".shell code, .aside");
    const text = [entry.querySelector(".title"), element, fix].map((part) => part?.textContent).join(" ").toLowerCase();
    return { element, ...entry.dataset, ...element.dataset, text, about: element.dataset.about.toLowerCase().split(" ") };
  });
  const containers = document.querySelectorAll("#findings :is(.entry, .effects, .instance, details)");
  const nodes = new Set(form.dataset.nodes.toLowerCase().split(" "));
  const controls = [...form.elements];

  // A node's name matches only whole, and a number at a word's end too: worker-1 is not worker-10.
  const patternOf = (typed) => {
    const bare = typed.replace(/^(no|nodes?)\//, "");
    const word = nodes.has(bare) ? bare : typed;
    const literal = word.replace(/[^\w]/g, "\\$&");
    if (nodes.has(word)) return new RegExp(`(?<![\\w-])${literal}(?![\\w-])`);
    return new RegExp(/(^|[-.])\d+$/.test(word) ? `${literal}(?!\\d)` : literal);
  };

  const filter = () => {
    const wanted = new FormData(form);
    const patterns = wanted.get("text").toLowerCase().split(/\s+/).filter(Boolean).map(patternOf);
    const chosen = ["check", "history", "namespace", "team"].map((name) => [name, wanted.get(name)]).filter(([, value]) => value);
    const severities = wanted.getAll("severity");
    // A cause stays above a finding that matches, so that the chain is not lost.
    const kept = new Set();
    let shown = 0;
    for (const finding of findings) {
      // What the text does not name may be among the objects that the finding is about, and is then shown.
      const found = patterns.filter((pattern) => !pattern.test(finding.text)).map((pattern) => finding.about.find((name) => pattern.test(name)));
      const matches = (!finding.severity || severities.includes(finding.severity)) &&
        chosen.every(([name, value]) => finding[name] === value) && found.every(Boolean);
      finding.element.hidden = !matches;
      if (!matches) continue;
      if (found.length) finding.element.dataset.found = found.join(", ");
      else delete finding.element.dataset.found;
      shown++;
      for (let above = finding.element; above && !kept.has(above); above = above.parentElement) kept.add(above);
    }
    for (const container of containers) {
      container.hidden = !kept.has(container);
      if (container.tagName !== "DETAILS") continue;
      // "Likewise" and "3 more like these" would name what is hidden, or refer to it.
      const summary = container.firstElementChild;
      summary.hidden = !!container.closest(".own") && !!container.parentElement.querySelector(".finding[hidden]");
      container.open = summary.hidden || patterns.length > 0;
    }
    document.getElementById("shown").textContent = shown === findings.length ? "" : `${shown} of ${findings.length} shown`;
  };

  // Each entry of the history keeps its own filter. A link to a finding makes a new entry, which has none.
  const restore = () => {
    form.reset();
    history.state?.forEach((value, i) => { controls[i][controls[i].type === "checkbox" ? "checked" : "value"] = value; });
    filter();
    const target = document.getElementById(location.hash.slice(1));
    if (!history.state && target?.matches(".finding")) visit(target);
  };
  const remember = () => history.replaceState(controls.map((control) => control.type === "checkbox" ? control.checked : control.value), "");

  form.hidden = false;
  form.addEventListener("input", () => {
    filter();
    remember();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== form.elements.text && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      form.elements.text.focus();
    }
  });
  addEventListener("pageshow", restore);
  addEventListener("popstate", restore);
  // A link to a section keeps the filter. The browser would keep it too for a link to where it already is, and so show nothing.
  document.addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.getAttribute("href");
    const target = hash && document.getElementById(hash.slice(1));
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const toFinding = target.matches(".finding");
    history.pushState(toFinding ? null : history.state, "", hash);
    if (toFinding) restore();
    else visit(target);
  });
}
