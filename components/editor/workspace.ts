import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, placeholder } from '@codemirror/view';
import { flushSync } from 'react-dom';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import type { Finding } from '@/lib/domain/finding';
import { applyFix } from './code/diagnostics';
import { FileBuffer } from './code/file-buffer';
import { pathField, setPath } from './code/language';
import { inTabOrder } from './files/paths';
import { sameFiles } from './files/same-files';
import { Store } from './store';

export const KEYBOARD_HINT_ID = 'editor-keyboard-hint';

interface WorkspaceOptions {
  readOnly?: boolean;
  /** What screen readers call the text. Defaults to its path. */
  label?: string;
  placeholder?: string;
}

interface WorkspaceState {
  /** The same object for as long as no file changes. */
  files: BlueprintFiles;
  shown: FileBuffer | undefined;
}

/** The files that are open, and the one that is shown. */
export class Workspace extends Store<WorkspaceState> {
  readonly readOnly: boolean;
  readonly #extensions: Extension;
  #buffers: FileBuffer[] = [];
  #inBatch = false;

  constructor(files: BlueprintFiles, options: WorkspaceOptions = {}) {
    super({ files: {}, shown: undefined });
    this.readOnly = options.readOnly ?? false;
    this.#extensions = [
      EditorState.readOnly.of(this.readOnly),
      options.placeholder ? placeholder(options.placeholder) : [],
      EditorView.contentAttributes.compute([pathField], (state) => ({
        'aria-label': options.label ?? `Text of ${state.field(pathField)}`,
        'aria-describedby': KEYBOARD_HINT_ID,
        tabindex: '0',
      })),
    ];
    this.setFiles(files);
  }

  /** Calls back when a file changes, and not when only the cursor moves. */
  onEdit(listener: () => void): () => void {
    let seen = this.state.files;
    return this.subscribe(() => {
      if (seen === this.state.files) return;
      seen = this.state.files;
      listener();
    });
  }

  show(path: string): void {
    this.set({ shown: this.#find(path) ?? this.state.shown });
  }

  focus(): void {
    this.state.shown?.focus();
  }

  /** Files that stay keep their undo history. */
  setFiles(files: BlueprintFiles): void {
    this.#inBatch = true;
    this.#buffers = Object.entries(files).map(([path, text]) => {
      const buffer =
        this.#find(path) ?? new FileBuffer(path, text, this.#extensions, () => this.#publish());
      buffer.replace(text);
      return buffer;
    });
    this.#inBatch = false;
    this.#publish();
  }

  /** Adds files or replaces those of the same path, and shows the first. */
  put(files: BlueprintFiles): void {
    this.setFiles({ ...this.state.files, ...files });
    this.show(inTabOrder(files)[0] ?? '');
  }

  rename(from: string, to: string): void {
    this.#find(from)?.dispatch({ effects: setPath.of(to) });
  }

  remove(path: string): void {
    const { [path]: removed, ...others } = this.state.files;
    this.setFiles(others);
  }

  /** The findings must be those of the files as they are now. */
  mark(findings: Finding[]): void {
    for (const buffer of this.#buffers)
      buffer.mark(findings.filter(({ file }) => file === buffer.path));
  }

  /** Selects a finding's token, or the first of a line, and scrolls to it. */
  reveal(place: Pick<Finding, 'file' | 'line' | 'column'>): FileBuffer | undefined {
    const buffer = this.#find(place.file);
    // The file must be on the page before it can scroll or take the focus.
    if (buffer) flushSync(() => this.show(buffer.path));
    buffer?.select(place);
    return buffer;
  }

  fix(finding: Finding): void {
    const buffer = this.reveal(finding);
    if (buffer) applyFix(buffer, finding);
    buffer?.focus();
  }

  #find(path: string | undefined): FileBuffer | undefined {
    return this.#buffers.find((buffer) => buffer.path === path);
  }

  #publish(): void {
    if (this.#inBatch) return;
    const { files: before, shown } = this.state;
    const files = Object.fromEntries(this.#buffers.map(({ path, text }) => [path, text]));
    this.set({
      files: sameFiles(before, files) ? before : files,
      shown: this.#find(shown?.path) ?? this.#find(inTabOrder(files)[0]),
    });
  }
}
