#!/bin/sh
# Double-click to start Unmerge.
exec sh "$(dirname "$0")/Linux.sh" "$@"
