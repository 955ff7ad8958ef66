#!/bin/sh
# Installs the Qt libraries and the Japanese font that this machine lacks, or names the command that does.
command=$("$1" -m gui.system_check) || exit 1
[ -n "$command" ] || exit 0
if [ "$(id -u)" = 0 ]; then
    sh -c "$command"
elif [ -t 0 ] || sudo -n true 2>/dev/null; then
    echo "Installing what Qt needs: $command"
    sudo sh -c "$command"
else
    echo "Sentei needs some system packages. Run: sudo sh -c '$command'" >&2
    exit 1
fi
