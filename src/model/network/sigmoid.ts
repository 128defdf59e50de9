export function sigmoid(logits: Float32Array, shift = 0): Float32Array {
  const scores = new Float32Array(logits.length);
  for (let at = 0; at < logits.length; at++) scores[at] = 1 / (1 + Math.exp(-logits[at] - shift));
  return scores;
}
