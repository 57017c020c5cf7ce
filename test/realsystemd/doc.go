// Package realsystemd tests flightgate's rules for units against `systemd-analyze verify`.
package realsystemd
