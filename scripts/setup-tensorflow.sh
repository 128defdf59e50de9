#!/usr/bin/env bash
# Installs the native TensorFlow.js backend, which trains many times faster than WebAssembly.
# By default its binding is built against conda-forge's libtensorflow for CPUs, which needs Linux, g++ and
# micromamba, mamba or conda. With --download, the package fetches TensorFlow's own build, for GPUs too.
set -euo pipefail
cd "$(dirname "$0")/.."

addons=$PWD/node_modules/.addons
package=$addons/node_modules/@tensorflow/tfjs-node-gpu
binding=$package/lib/napi-v8/tfjs_binding.node
prefix=${LITMILL_TENSORFLOW_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/litmill/libtensorflow}

if [ ! -e "$package/package.json" ]; then
  # Linked to litmill's own TensorFlow.js, since two copies would each register every kernel.
  tfjs=$(node -p 'path.dirname(require.resolve("@tensorflow/tfjs/package.json"))')
  npm install --prefix "$addons" --ignore-scripts --no-install-links --no-audit --no-fund --loglevel error \
    "$tfjs" @tensorflow/tfjs-node-gpu@4.22 >&2
fi

if [ "${1:-}" = --download ]; then
  rm -f "$binding"
  npm run --prefix "$package" install >&2
  exit
fi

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
