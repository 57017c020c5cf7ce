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

const form = document.getElementById("filter");
if (form) {
  const findings = [...document.querySelectorAll(".finding")].map((element) => {
    const entry = element.closest(".entry");
    return { element, ...entry.dataset, text: `${entry.querySelector(".title").textContent} ${element.textContent}`.toLowerCase() };
  });
  const containers = document.querySelectorAll("#findings :is(.entry, .effects, .instance, details)");

  const filter = () => {
    const wanted = new FormData(form);
    const words = wanted.get("text").toLowerCase().split(/\s+/).filter(Boolean);
    const [severities, check, history] = [wanted.getAll("severity"), wanted.get("check"), wanted.get("history")];
    // A cause stays above a finding that matches, so that the chain is not lost.
    const kept = new Set();
    let shown = 0;
    for (const finding of findings) {
      const matches = severities.includes(finding.severity) && (!check || finding.check === check) &&
        (!history || finding.history === history) && words.every((word) => finding.text.includes(word));
      finding.element.hidden = !matches;
      if (!matches) continue;
      shown++;
      for (let above = finding.element; above && !kept.has(above); above = above.parentElement) kept.add(above);
    }
    for (const container of containers) {
      container.hidden = !kept.has(container);
      if (container.tagName === "DETAILS") container.open = words.length > 0;
    }
    document.getElementById("shown").textContent = shown === findings.length ? "" : `${shown} of ${findings.length} shown`;
  };

  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== form.elements.text && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      form.elements.text.focus();
    }
  });
  document.getElementById("chains")?.addEventListener("click", () => {
    form.reset();
    filter();
  });
  filter();
}
