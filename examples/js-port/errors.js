// The three kinds of error that a reply can hold (specs/core/PROTOCOL.md).

class Refusal extends Error {
  constructor(error) {
    super(error.code);
    this.error = error;
  }
}

const illegal = (code, rule, details = {}) => new Refusal({ type: "illegal_action", code, rule, details });

const badSetup = (code, details) => new Refusal({ type: "setup_error", code, details });

/** `path` holds the field names and the list positions, from 1, that lead to the fault. */
const malformed = (code, path, details = {}) =>
  new Refusal({ type: "format_error", code, details: path.length ? { ...details, path } : details });

module.exports = { Refusal, illegal, badSetup, malformed };
