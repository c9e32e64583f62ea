// Prints, for each file, whether V8 compiles it, as a module or as CommonJS.
import fs from 'node:fs';
import vm from 'node:vm';

function compiles(compile) {
  try {
    compile();
    return true;
  } catch (error) {
    if (error.name !== 'SyntaxError') throw error;
    return false;
  }
}

for (const path of process.argv.slice(2)) {
  const text = fs.readFileSync(path, 'utf8');
  console.log(compiles(() => vm.compileFunction(text)) || compiles(() => new vm.SourceTextModule(text)));
}
