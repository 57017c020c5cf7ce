package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"example.com/flightgate/checks"
)

// Log writes messages to standard error, and shows progress during long work. Goroutines can share it.
type Log struct {
	mu  sync.Mutex
	out io.Writer
	// width is that of the terminal on which progress is redrawn in place, or 0 when out is none.
	width int
	drawn bool
}

// NewLog returns a log that writes to out.
func NewLog(out io.Writer) *Log {
	log := &Log{out: out}
	if width, ok := terminalWidth(out); ok && understandsEscapes() {
		log.width = width
	}
	return log
}

// Printf writes one message, made Safe. Its later lines are indented, so that none can pass for a message of its own.
func (l *Log) Printf(format string, args ...any) {
	l.replaceProgress("flightgate: "+strings.Join(safeLines(fmt.Sprintf(format, args...)), "\n  ")+"\n", false)
}

// Progress shows what is being done and for how long, until done is called. Quick work shows nothing.
// On a terminal it is one line that vanishes; elsewhere it is a line every 15 seconds.
func (l *Log) Progress(doing string) (done func()) {
	every := 15 * time.Second
	if l.width > 0 {
		every = time.Second
	}
	started, ticker, stop := time.Now(), time.NewTicker(every), make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		defer ticker.Stop()
		for {
			select {
			case <-stop:
				l.replaceProgress("", false)
				return
			case <-ticker.C:
				l.tick(fmt.Sprintf("%s (%s)", doing, time.Since(started).Round(time.Second)))
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stop)
		ticking.Wait()
	})
}

func (l *Log) tick(text string) {
	if l.width == 0 {
		l.Printf("%s", text)
		return
	}
	// A line that wraps could not be erased.
	l.replaceProgress(shorten(Safe("flightgate: "+text), max(l.width-2, 0)), true)
}

func (l *Log) replaceProgress(text string, isProgress bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.drawn {
		text = "\r\x1b[K" + text
	}
	l.drawn = isProgress
	// There is nowhere left to report a failure.
	_, _ = io.WriteString(l.out, text)
}

// Blockers logs each blocking finding that is a root cause.
func (l *Log) Blockers(r *checks.Report) {
	for check, finding := range r.Findings() {
		if finding.Severity == checks.Block && finding.CausedBy == "" {
			l.Printf("%s blocks: %s", check, finding.Message)
		}
	}
}
