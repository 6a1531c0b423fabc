// Passes a GLB through Khronos's validator, and fails on any error or warning.
// Usage: node validate.js FILE LABEL

const [file, label] = process.argv.slice(2);
const bytes = new Uint8Array(require("fs").readFileSync(file));
require("gltf-validator").validateBytes(bytes).then(({ issues }) => {
    console.log(label.padEnd(48), `${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    const faults = issues.messages.filter((issue) => issue.severity <= 1);
    for (const fault of faults.slice(0, 10)) console.log(`    ${fault.pointer}: ${fault.message}`);
    process.exitCode = issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
});
