// The C program: its calls, its files and what it prints.

export class Demo {
  /**
   * @param {DemoModule} module
   * @param {string[]} printed where its warnings and errors arrive
   * @param {(cause: string) => void} onEnd
   */
  constructor(module, printed, onEnd) {
    this.module = module;
    this.printed = printed;
    this.onEnd = onEnd;
    this.hasEnded = false;
  }

  /**
   * @param {(cause: string) => void} onEnd told why, if a call fails and so ends the program
   * @returns {Promise<Demo>}
   */
  static async load(onEnd) {
    /** @type {string[]} */
    const printed = [];
    const module = await loadDemo({printErr: line => printed.push(line.replace(/^fireflame: (warning: )?/, ''))});
    module.FS.mkdir('dropped'); // empty, so that any name is free
    module.FS.chdir('dropped');
    return new Demo(module, printed, onEnd);
  }

  /**
   * @template {keyof DemoCalls} Name
   * @param {Name} name
   * @param {DemoCalls[Name]} values
   * @returns {number}
   */
  call(name, ...values) {
    try {
      return this.module.ccall(`demo_${name}`, 'number', [...values].map(value => typeof value), values);
    } catch (error) {
      this.hasEnded = true;
      const cause = this.takeMessage() || String(error);
      this.onEnd(cause);
      throw new Error(cause);
    }
  }

  /** @returns {string} what it has printed since the last time */
  takeMessage() {
    return [...new Set(this.printed.splice(0))].join(' ');
  }

  /**
   * Shows a strip. A bad one changes nothing, and leaves a message.
   * @param {string} name
   * @param {Map<string, Uint8Array>} files the strip, and any .mcmeta
   * @returns {boolean}
   */
  showStrip(name, files) {
    files.forEach((bytes, path) => this.module.FS.writeFile(path, bytes));
    const shown = this.call('show_strip', name) !== 0;
    files.forEach((_, path) => this.module.FS.unlink(path));
    return shown;
  }
}
