// The changes that can be made to a draft. Each returns a new one.

// newId does not use randomUUID, which a page served without TLS lacks.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

export const blankRun = (rows, id = newId()) => ({ id, fields: {}, rows });

export function runsOf(draft, offer) {
  return draft.runs ?? offer.form?.runs.map((rows, i) => blankRun(rows, `${offer.id}#${i}`)) ?? [];
}

const replacing = (items, changed) => items.map((item) => (item.id === changed.id ? changed : item));

export const withRun = (draft, offer, run) => ({ ...draft, runs: replacing(runsOf(draft, offer), run) });

export const withNewRun = (draft, offer) => ({
  ...draft,
  runs: [...runsOf(draft, offer), blankRun(offer.form.runs[0])],
});

// without takes out runs and files. With no run left, the blank ones come back.
export function without(draft, offer, ids) {
  const isKept = (item) => !ids.includes(item.id);
  const runs = runsOf(draft, offer);
  const files = draft.files.filter(isKept);
  if (runs.every(isKept)) return { ...draft, files };
  return { runs: runs.some(isKept) ? runs.filter(isKept) : null, files };
}

// withRuns adds runs from another problem's draft.
export function withRuns(draft, runs) {
  if (runs.length === 0) return draft;
  return { ...draft, runs: [...(draft.runs ?? []), ...runs.map((run) => ({ ...run, id: newId() }))] };
}

export function withFile(draft, file) {
  const [, stem, extension] = file.name.match(/^(.*?)(\.[^.]*)?$/s);
  let name = file.name;
  for (let n = 2; draft.files.some((other) => other.name === name); n++) name = `${stem} (${n})${extension ?? ""}`;
  return { ...draft, files: [...draft.files, { ...file, name }] };
}

// withMends sets cells of one sheet, by address. A text of undefined gives a cell back to the file.
export function withMends(draft, file, sheet, texts) {
  const all = Object.entries({ ...file.mends[sheet], ...texts });
  const mends = { ...file.mends, [sheet]: Object.fromEntries(all.filter(([, text]) => text !== undefined)) };
  if (Object.keys(mends[sheet]).length === 0) delete mends[sheet];
  return { ...draft, files: replacing(draft.files, { ...file, mends }) };
}

export function withField(run, name, box, text) {
  const values = Array.from({ length: box + 1 }, () => "");
  Object.assign(values, run.fields[name], { [box]: text });
  return { ...run, fields: { ...run.fields, [name]: values } };
}

export const widthOf = (run) => run.rows.reduce((most, row) => Math.max(most, row.length), 0);

function rowAfter(row, form) {
  const goesOn = form.counts && /^\d+$/.test(row[0] ?? "");
  return goesOn ? [String(Number(row[0]) + 1)] : [];
}

export const withNewRow = (run, form) => ({ ...run, rows: [...run.rows, rowAfter(run.rows.at(-1), form)] });

// withCells sets cells, each as [row, column, text], counted from 0 at the header. The table grows to hold them.
export function withCells(run, form, cells) {
  const rows = [...run.rows];
  for (const [row, column, text] of cells) {
    while (rows.length <= row) rows.push(rowAfter(rows.at(-1), form));
    rows[row] = Array.from({ length: Math.max(rows[row].length, column + 1) }, (_, k) => rows[row][k] ?? "");
    rows[row][column] = text;
  }
  return { ...run, rows };
}
