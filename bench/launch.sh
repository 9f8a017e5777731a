# Sourced by `run` and `compare`: finds a Node that is new enough, installs the packages, and starts a script.
launch() {
  script=$1
  shift
  node=$(command -v "${NODE:-node}") || node=
  new_enough='const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2212 ? 0 : 1)'
  if ! "$node" -e "$new_enough" >/dev/null 2>&1; then
    echo "bench needs Node 22.12 or newer, which '${NODE:-node}' is not: get one (micromamba create -n bench -c conda-forge 'nodejs>=22.12') and put it on PATH or in \$NODE" >&2
    exit 1
  fi

  # npm writes this file last, so an interrupted install is repeated.
  installed=$bench/node_modules/.package-lock.json
  if [ ! -e "$installed" ] || [ "$bench/package-lock.json" -nt "$installed" ]; then
    node_dir=$(cd "$(dirname "$node")" && pwd)
    (cd "$bench" && PATH=$node_dir:$PATH npm ci --ignore-scripts --no-audit --no-fund >&2) || exit 1
  fi
  exec "$node" "$bench/$script" "$@"
}
