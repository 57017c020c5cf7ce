package cmd

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/report"
)

// noticeFlags ask for a notice to each team.
type noticeFlags struct {
	dir, startText string
	start          time.Time
	flags          *pflag.FlagSet
}

func (n *noticeFlags) addFlags(flags *pflag.FlagSet) {
	n.flags = flags
	flags.StringVar(&n.dir, "notices", "", "Write a Markdown notice into this `folder` for each team that loses something, in place of earlier notices")
	flags.StringVar(&n.startText, "start", "", "When the rollout starts, for the notices' clock times: a `time` such as 2026-06-06T22:00+02:00")
}

func (n *noticeFlags) validate() error {
	switch {
	case n.flags == nil || !n.flags.Changed("notices") && !n.flags.Changed("start"):
		return nil
	case !n.flags.Changed("notices"):
		return errors.New("--start needs --notices")
	case n.dir == "":
		return errors.New("--notices is empty: name a folder, or leave it out")
	}
	if info, err := os.Stat(n.dir); err == nil && !info.IsDir() {
		return fmt.Errorf("--notices %s: it is a file, and a folder is wanted", n.dir)
	}
	if !n.flags.Changed("start") {
		return nil
	}
	var err error
	n.start, err = parseStart(n.startText)
	return err
}

// parseStart takes a time with no zone to be local.
func parseStart(text string) (time.Time, error) {
	for _, clock := range []string{"T15:04:05", "T15:04", " 15:04:05", " 15:04"} {
		for _, zone := range []string{"Z07:00", "Z0700", ""} {
			if start, err := time.ParseInLocation(time.DateOnly+clock+zone, text, time.Local); err == nil {
				return start, nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("--start %q: want a date and a time, such as 2026-06-06T22:00+02:00", text)
}

// writeNotices records a failure in the report too.
func (f *flight) writeNotices(r *checks.Report) error {
	n := f.notices
	if n.dir == "" {
		return nil
	}
	var reserved []string
	for _, file := range f.output.namedFiles() {
		reserved = append(reserved, filepath.Base(file.path))
	}
	notices := report.Notices(r, n.start)
	if err := report.WriteNotices(n.dir, notices, reserved, f.app.logf); err != nil {
		err = fmt.Errorf("--notices: %w", err)
		r.Fail(err)
		return incomplete(err)
	}
	f.app.logf("wrote %s to %s", checks.Count(len(notices), "notice"), n.dir)
	if doubt := report.NoticeDoubt(r); doubt != "" {
		r.Notes = append(r.Notes, "a team with no notice may still lose something, since "+doubt)
	}
	if !n.start.IsZero() && n.start.Before(r.CapturedAt.Add(-time.Hour)) {
		r.Notes = append(r.Notes, "the notices' --start "+n.startText+" is in the past")
	}
	return nil
}
