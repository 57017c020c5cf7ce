package report

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/flightgate/internal/atomicfile"
)

var (
	// sealPattern finds the last line of a notice: the format, the file's name, and a digest of the text above it.
	sealPattern     = regexp.MustCompile(`(?m)^<!-- flightgate notice v1 (\S+) [0-9a-f]+ -->`)
	unsafeInName    = regexp.MustCompile(`[^A-Za-z0-9@._-]+|\.\.+`)
	deviceOnWindows = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

func sealed(file, text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s<!-- flightgate notice v1 %s %x -->\n", text, file, sum[:8])
}

// WriteNotices makes these the only notices in a folder. An earlier notice is removed, or renamed to .old if somebody has
// edited it. Every other file stays, and no notice takes its name, or a reserved one.
func WriteNotices(dir string, notices []Notice, reserved []string, logf func(string, ...any)) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	// Names are compared in lower case, as some file systems do.
	taken := map[string]bool{}
	for _, name := range reserved {
		taken[strings.ToLower(name)] = true
	}
	// The old ones go first, so that a failure leaves too few notices and no wrong one.
	var failure error
	for _, entry := range entries {
		gone, err := retireNotice(dir, entry, logf)
		failure = errors.Join(failure, err)
		if !gone {
			taken[strings.ToLower(entry.Name())] = true
		}
	}
	for _, notice := range notices {
		file := noticeFile(notice.Team, taken)
		taken[strings.ToLower(file)] = true
		failure = errors.Join(failure, atomicfile.Write(filepath.Join(dir, file), 0o666, func(w io.Writer) error {
			_, err := io.WriteString(w, sealed(file, notice.Text))
			return err
		}))
	}
	return failure
}

// retireNotice reports whether the entry was a notice, and is gone. A copy under another name is the user's own file.
func retireNotice(dir string, entry fs.DirEntry, logf func(string, ...any)) (gone bool, err error) {
	if !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".md" {
		return false, nil
	}
	path := filepath.Join(dir, entry.Name())
	content, err := os.ReadFile(path)
	if err != nil {
		return false, fmt.Errorf("cannot tell whether it is an earlier notice: %w", err)
	}
	text := string(content)
	seal := sealPattern.FindStringSubmatchIndex(text)
	if seal == nil || text[seal[2]:seal[3]] != entry.Name() {
		return false, nil
	}
	if text == sealed(entry.Name(), text[:seal[0]]) {
		err = os.Remove(path)
		return err == nil, err
	}
	old := path + ".old"
	for i := 2; exists(old); i++ {
		old = fmt.Sprintf("%s.%d.old", path, i)
	}
	if err := os.Rename(path, old); err != nil {
		return false, err
	}
	logf("the earlier notice %s has been edited, and is kept as %s", path, filepath.Base(old))
	return true, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// noticeFile is "TEAM.md". A name that had to change, or that is taken, ends in a digest of the team's.
func noticeFile(team string, taken map[string]bool) string {
	const longest = 80
	stem := unsafeInName.ReplaceAllString(team, "_")
	stem = strings.Trim(stem[:min(len(stem), longest)], "._-")
	if deviceOnWindows.MatchString(stem) {
		stem = "team-" + stem
	}
	file := stem + ".md"
	if stem == team && !taken[strings.ToLower(file)] {
		return file
	}
	sum := sha256.Sum256([]byte(team))
	stem = fmt.Sprintf("%s-%x", cmp.Or(stem, "team"), sum[:3])
	file = stem + ".md"
	for i := 2; taken[strings.ToLower(file)]; i++ {
		file = fmt.Sprintf("%s-%d.md", stem, i)
	}
	return file
}
