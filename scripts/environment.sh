# Sourced by the other scripts: goes to the checkout, and makes .venv hold what they need.

cd "$(dirname "$0")/.." || exit 1

find_python() {
  for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  echo "Queenstep needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
  return 1
}

install() {
  base=$(find_python)
  "$base" scripts/environment.py "$1"
}

python=$PWD/.venv/bin/python
