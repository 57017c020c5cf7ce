package report

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestColourAndWidthComeFromTheTerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	require.NoError(t, unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	t.Setenv("COLUMNS", "")
	require.Equal(t, Style{Width: 80, Colour: true}, StyleOf(terminal))
	require.Equal(t, Style{}, StyleOf(&bytes.Buffer{}))

	t.Setenv("NO_COLOR", "1")
	require.Equal(t, Style{Width: 80}, StyleOf(terminal))
	t.Setenv("COLUMNS", "60")
	require.Equal(t, Style{Width: 60}, StyleOf(&bytes.Buffer{}))
}
