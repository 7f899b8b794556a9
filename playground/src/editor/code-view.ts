// The panel of code: a demo's source to read, or a scene to edit.
import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascript, javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, codeFolding, foldEffect, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { part } from "../page/dom.js";

const shared = [
  lineNumbers(),
  syntaxHighlighting(classHighlighter),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
];

export const codeView = new EditorView({ parent: part("code") });

const labelled = (label: string): Extension => EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });

export function showSource(source: string): void {
  const readOnly = [EditorState.readOnly.of(true), EditorView.editable.of(false)];
  const extensions = [shared, readOnly, codeFolding(), javascript({ typescript: true }), labelled("The demo's source")];
  codeView.setState(EditorState.create({ doc: source, extensions }));
  // A long list of imports would push the demo itself out of sight.
  for (const { index, 0: names } of source.matchAll(/(?<=^import \{)\n[^}]*/gm)) {
    codeView.dispatch({ effects: foldEffect.of({ from: index, to: index + names.length }) });
  }
  codeView.scrollDOM.scrollTop = 0;
}

/** A scene's text with its history, as plain data. */
export interface EditorMemory {
  doc: string;
}

const remembered = { history: historyField };

export const memoryOf = (state: EditorState): EditorMemory => state.toJSON(remembered) as EditorMemory;
export const freshMemory = (doc: string): EditorMemory => memoryOf(EditorState.create({ doc, extensions: history() }));

/** One step of the history, which leaves alone what is the same at either end, and so keeps the user's place. */
function replacement(old: string, text: string): TransactionSpec {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  return { changes, annotations: isolateHistory.of("full") };
}

export function replaceText(text: string): void {
  codeView.dispatch(replacement(codeView.state.doc.toString(), text));
}

export function replacedIn(memory: EditorMemory, text: string): EditorMemory {
  const state = EditorState.fromJSON(memory, { extensions: history() }, remembered);
  return memoryOf(state.update(replacement(memory.doc, text)).state);
}

export function showScene(memory: EditorMemory, more: Extension): void {
  // Read as one expression, JavaScript is JSON with comments.
  const json = javascriptLanguage.configure({ top: "SingleExpression" });
  const editing = [
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    bracketMatching(),
    highlightActiveLine(),
  ];
  const extensions = [shared, json, editing, labelled("The scene"), more];
  codeView.setState(EditorState.fromJSON(memory, { extensions }, remembered));
  codeView.scrollDOM.scrollTop = 0;
}
