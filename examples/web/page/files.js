// Takes a strip and its .mcmeta, dropped on the page or chosen with its button.
import {notify, one} from './elements.js';

const MOST_MIB = 64;

/**
 * @param {File[]} files
 * @returns {Promise<[string, Map<string, Uint8Array>]>} the image's name, and the files to give the program
 */
async function read(files) {
  const timings = files.filter(file => /\.mcmeta$/i.test(file.name));
  const images = files.filter(file => !timings.includes(file));
  if (images.length !== 1 || timings.length > 1)
    throw new Error('Give one PNG strip, together with its .mcmeta if it has one.');
  const name = images[0].name;
  /** @type {Map<string, Uint8Array>} */
  const contents = new Map();
  for (const file of files) {
    if (file.size > MOST_MIB * 2 ** 20) throw new Error(`${file.name} is larger than ${MOST_MIB} MiB.`);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read as a file.`);
    });
    contents.set(file === images[0] ? name : `${name}.mcmeta`, new Uint8Array(bytes));
  }
  return [name, contents];
}

/** @param {(name: string, files: Map<string, Uint8Array>) => void} onStrip */
export function watchFiles(onStrip) {
  /** @param {FileList | null} list */
  const take = list => read([...list || []]).then(found => onStrip(...found), error => notify(error.message));

  const chooser = one(HTMLInputElement, '#files');
  chooser.addEventListener('change', () => {
    take(chooser.files);
    chooser.value = ''; // so that the same file can be chosen again, after an edit
  });
  window.addEventListener('dragover', event => event.preventDefault());
  window.addEventListener('drop', event => {
    event.preventDefault();
    take(event.dataTransfer && event.dataTransfer.files);
  });
}
