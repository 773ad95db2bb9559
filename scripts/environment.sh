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

# install NAME: installs the requirements on standard input, unless they are in .venv already.
install() {
  wanted=$(cat)
  if ! "$python" -m pip --version >/dev/null 2>&1; then
    base=$(find_python)
    "$base" -m venv --clear .venv
  fi
  if [ "$wanted" != "$(cat ".venv/installed-$1.txt" 2>/dev/null)" ]; then
    echo "Installing into .venv (once)" >&2
    echo "$wanted" >.venv/wanted.txt
    "$python" -m pip install --quiet --disable-pip-version-check -r .venv/wanted.txt >&2
    mv .venv/wanted.txt ".venv/installed-$1.txt"
  fi
}

python=$PWD/.venv/bin/python
