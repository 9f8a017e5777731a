// Command lines, and the one-line errors that a wrong one gets.
import { parseArgs } from 'node:util';

/** The options that `run` and `compare` share. */
export const RUN_DEFAULTS = {
  workload: 'roam', players: '1000', seconds: '15', warmup: '5',
  flush: '100', node: process.execPath, 'server-core': '0', 'bot-core': '1',
};

export function fail(message) {
  console.error(message);
  process.exit(1);
}

function parse(defaults, allowPositionals) {
  const options = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]));
  try {
    return parseArgs({ options, allowPositionals });
  } catch (error) {
    return fail(`${error.message.split(/\.\s/)[0]}. The options are: ${Object.keys(defaults).map((name) => `--${name}`).join(', ')}`);
  }
}

export function readOptions(defaults, { takesCommand = false } = {}) {
  const { values: args, positionals: command } = parse(defaults, takesCommand);

  function integer(name, min, max) {
    const value = Number(args[name]);
    return Number.isInteger(value) && value >= min && value <= max ? value : fail(`--${name} must be an integer from ${min} to ${max}`);
  }

  const choice = (name, table, value = args[name]) =>
    Object.hasOwn(table, value) ? table[value] : fail(`--${name} must be one of: ${Object.keys(table).join(', ')}`);

  return { args, command, integer, choice };
}
