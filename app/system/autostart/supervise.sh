#!/bin/sh
# systemd runs this for The Bend. `the-bend autostart off` removes it.
cd "$RUNTIME_DIRECTORY" || exit 1

# Before a start: wait longer for each start in the last ten minutes, up to a minute.
if [ "$1" = back-off ]; then
  find . -name 'start.*' -mmin +10 -delete
  starts=$(find . -name 'start.*' | wc -l)
  mktemp start.XXXXXX >/dev/null
  exec sleep $((starts * starts > 60 ? 60 : starts * starts))
fi

# Chromium moves itself and its children out of the service's control group, where systemd would not hear them.
# So the show only touches a file, and this background loop, which stays in the group, tells systemd each time.
export THE_BEND_BEAT="$RUNTIME_DIRECTORY/beat" THE_BEND_SUPERVISED=1
(while sleep 2 && kill -0 $$; do rm "$THE_BEND_BEAT" && systemd-notify WATCHDOG=1; done 2>/dev/null &)
cd / && exec "$@"
