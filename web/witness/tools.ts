// Takes the place of the API's own in the witness, which has no tools.

export const toolSentences = {};
