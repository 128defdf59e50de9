export function sigmoid(logits: Float32Array): Float32Array {
  const scores = new Float32Array(logits.length);
  for (let at = 0; at < logits.length; at++) scores[at] = 1 / (1 + Math.exp(-logits[at]));
  return scores;
}
