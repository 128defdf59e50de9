#!/usr/bin/env bash
# Builds the native TensorFlow.js binding against conda-forge's libtensorflow, for machines on which
# the package's own install script cannot download it. Needs Linux, g++ and micromamba, mamba or conda.
set -euo pipefail
cd "$(dirname "$0")/.."

prefix=${LITMILL_TENSORFLOW_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/litmill/libtensorflow}
package=$(node -p 'path.dirname(require.resolve("@tensorflow/tfjs-node-gpu/package.json"))' 2>/dev/null) || {
  echo "The package is missing. First run: npm install --ignore-scripts @tensorflow/tfjs-node-gpu@4.22" >&2
  exit 2
}
binding=$package/lib/napi-v8/tfjs_binding.node
if node -e 'require(process.argv[1])' "$binding" 2>/dev/null; then
  echo "The native TensorFlow backend is ready." >&2
  exit 0
fi

if [ ! -e "$prefix/lib/libtensorflow.so" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs micromamba, mamba or conda on the PATH, to install libtensorflow." >&2
    exit 2
  }
  "$conda" create -q -y -p "$prefix" -c conda-forge 'libtensorflow=2.15.0=cpu*' >&2
fi

node_headers=$(node -p 'path.resolve(process.execPath, "../../include/node")')
mkdir -p "$(dirname "$binding")"
g++ -O2 -std=c++17 -shared -fPIC -DNAPI_VERSION=8 -DNODE_GYP_MODULE_NAME=tfjs_binding \
  -I"$node_headers" -I/usr/include/node -I"$prefix/include" \
  "$package/binding/tfjs_backend.cc" "$package/binding/tfjs_binding.cc" \
  -L"$prefix/lib" -ltensorflow -ltensorflow_framework -Wl,-rpath,"$prefix/lib" -o "$binding"
echo "Built the native TensorFlow backend." >&2
