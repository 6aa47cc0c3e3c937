#!/bin/sh
# Double-click to start Unmerge. macOS.command runs this file too.

INSTALLER=https://astral.sh/uv/install.sh

# A file manager starts a script without a window, where nobody could answer or read it.
if [ ! -t 0 ] && [ -z "$UNMERGE_HAS_WINDOW" ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  export UNMERGE_HAS_WINDOW=1
  for terminal in gnome-terminal ptyxis kgx; do
    command -v "$terminal" >/dev/null && exec "$terminal" -- sh "$0" "$@"
  done
  for terminal in konsole x-terminal-emulator xterm; do
    command -v "$terminal" >/dev/null && exec "$terminal" -e sh "$0" "$@"
  done
fi

stop() {
  printf '\n%s\nPress Enter to close this window. ' "$1"
  read -r _
  exit 1
}

fetch() {
  if command -v curl >/dev/null; then curl -LsSf "$1"; else wget -qO- "$1"; fi
}

cd "$(dirname "$0")/.." && [ -f pyproject.toml ] ||
  stop "Unmerge's other files are missing. Unzip the whole download, and start this file from there."

PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin"
if ! command -v uv >/dev/null; then
  echo "Unmerge needs uv, a free program that fetches Python and the other parts it runs on."
  printf 'Get uv from its makers at astral.sh now? Type y and press Enter: '
  read -r answer
  case "$answer" in
    [yY]*) ;;
    *) stop "Nothing was installed. Start this file again when you want to go ahead." ;;
  esac
  echo "Getting uv..."
  installer=$(fetch "$INSTALLER") && printf '%s\n' "$installer" | sh
  command -v uv >/dev/null || stop "uv could not be installed. Check your internet connection, and try again."
fi

echo "Getting Unmerge ready. The first time, this takes a few minutes."
uv sync --no-dev --inexact ||
  stop "Unmerge could not get its parts; the lines above say why. Check your internet connection, and try again."

echo "Starting. Unmerge opens in your browser; close this window when you are done."
uv run --no-sync unmerge "$@" || stop "Unmerge stopped with an error; the lines above say why."
