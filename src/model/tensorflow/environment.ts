/** TensorFlow reads these as it loads. Only the main thread's `process.env` reaches it. */
export function configureTensorFlow({ hidesGpus = false } = {}): void {
  // A second thread makes networks this small no faster.
  process.env.TF_NUM_INTRAOP_THREADS ??= "1";
  process.env.TF_NUM_INTEROP_THREADS ??= "1";
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // Otherwise the first member of an ensemble takes all of a GPU's memory.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= "true";
  if (hidesGpus) process.env.CUDA_VISIBLE_DEVICES = "-1";
}
